import { MAIN, type Run } from './case';
import { engineRun } from './engine-run';
import { declaredBy } from './oracle/sets';
import { walkRun } from './oracle/walk';

/** The first step in which the engine and the plain walk differ, in their traces or their keys. */
export function disagreement(run: Run) {
  const names = declaredBy(run.trees, run.trees[MAIN]).keys.map(({ name }) => name);
  const keys = (valueOf) => [names.map((name) => `${name}=${valueOf(name)}`).join(' ')];
  const engine = engineRun(run, (world, agent) =>
    keys((name) => (world.isSet(agent, name) ? world.get(agent, name) : undefined)),
  );
  const walk = walkRun(run, run.seed ?? 0, ({ board }) => keys((name) => board.scope(name).value));
  const step = engine.findIndex((lines, at) => lines.join() !== walk[at].join());
  return step < 0 ? undefined : { step, engine: engine[step], walk: walk[step] };
}
