import type { Run } from './run';
import { adoptKeys } from './squad-keys';
import { moveHolds } from './tokens';

/** Moves the agent in hand to a squad, or with no name out of its own. */
export function changeSquad(run: Run, name: string | undefined): void {
  const { squads } = run.world;
  const old = squads.of(run.id)?.name;
  if (old === name) return;
  if (old !== undefined) {
    moveHolds(run, -1);
    squads.remove(run.id);
  }
  if (name === undefined) return;
  squads.add(run.id, name);
  moveHolds(run, 1);
  adoptKeys(run);
}
