import { claimsOf, type NodeRef, type ScenarioDocument } from '../../arena/scenarios/scenario';
import { normalisePath } from '../../document/paths';
import type { TreeDocument } from '../../document/tree';
import { changesForCallers } from '../edit/callers';
import type { Consequences, Departure } from '../edit/edited';
import type { ProjectIndex } from './project-index';

/** What an edit to the tree at a path would change for its callers and its scenarios, as sentences. */
export function caveatsElsewhere(
  index: ProjectIndex,
  path: string,
  { joined, departures = [], ifCalled = [] }: Consequences,
): string[] {
  const { files } = index;
  const callers = new Map<string, TreeDocument>();
  const caveats: string[] = [];
  for (const user of [...index.filesUsing([path])].slice(1)) {
    const [tree, scenario] = [files.get('tree', user), files.get('scenario', user)];
    if (tree) callers.set(user, tree);
    if (!scenario) continue;
    for (const departure of departures) {
      const named = namedIn(index, scenario, { tree: path, ...departure });
      caveats.push(...named.map((id) => `${user} names the node "${id}", ${departure.fate}.`));
    }
  }
  if (callers.size > 0) caveats.unshift(...ifCalled);
  if (!joined) return caveats;
  return [...changesForCallers({ ...joined, path }, callers, index.surroundings), ...caveats];
}

/** The ids of those departing nodes that a scenario expects, measures or forces. */
function namedIn(index: ProjectIndex, scenario: ScenarioDocument, { tree, ids }: Departure) {
  const scene = index.files.get('scene', normalisePath(scenario.scene ?? '') ?? '');
  const tops = scene?.entities.map(({ behaviourTree }) => behaviourTree?.tree) ?? [];
  const forced = scenario.inputs.filter((it) => it.type === 'force');
  const refs = [...forced, ...claimsOf(scenario).map(([claim]) => claim)];
  const isInTree = (ref: Partial<NodeRef>) =>
    (ref.tree ? [ref.tree] : tops).some((path) => path && normalisePath(path) === tree);
  const named = new Set(refs.filter(isInTree).map(({ node }) => node));
  return ids.filter((id) => named.has(id));
}
