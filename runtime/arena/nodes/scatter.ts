import type { Result } from '../../engine/behaviour';
import type { Slot } from '../../engine/key-table';
import type { Run } from '../../engine/run';
import type { Field } from '../field';
import { Spot } from '../space/segment';
import { canReach } from '../walking';
import { aimAt, aimless, errand, failWith, rounded, spotWords } from './shared';

const TRIES = 16;

const spot = new Spot();

const noSpot = () =>
  `it found no spot that it could reach within ${rounded(errand.within)} m of ${spotWords()}`;

/**
 * Moves the errand's spot to a random one no further than its `within` from there, or from the place
 * in `centre`, on which the agent can stand and to which it can walk. A failure is the task's own.
 */
export function scatter(run: Run, field: Field, centre: Slot | undefined): Result {
  if (centre && !aimAt(run, field, centre)) return aimless(run, centre);
  for (let tries = 0; tries < TRIES; tries++) {
    const across = run.random() * 2 - 1;
    const down = run.random() * 2 - 1;
    if (across * across + down * down > 1) continue;
    spot.x = errand.x + across * errand.within;
    spot.y = errand.y + down * errand.within;
    if (!canReach(field, run.entity, spot)) continue;
    errand.x = spot.x;
    errand.y = spot.y;
    return 'success';
  }
  return failWith(run, field, noSpot);
}
