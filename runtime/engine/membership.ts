import type { Run } from './run';
import { adoptKeys } from './squad-keys';
import { moveHolds } from './tokens';

/**
 * Moves the run's current agent to the squad of this name. With no name, the agent leaves its
 * squad.
 */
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
