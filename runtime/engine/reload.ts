import { ProblemError, type Problem } from '../document/problem';
import type { Reloaded, TreeSource } from './api';
import { Edition } from './edition';
import { runningNodes } from './inspect';
import { addressOf, type NodeInfo, type Template } from './template';
import type { Engine } from './world';

// Moves a whole world to new trees and scripts. Everything that can fail is checked before anything
// is changed.

/** What a world's latest reload brought. */
export interface Reload {
  readonly edition: Edition;
  /** A template of an edition up to this serial is out of date. */
  readonly serial: number;
}

/** The extension that runs scripts, as a reload sees it. */
export interface ScriptHost {
  /**
   * Works out which scripts a reload would change, and changes nothing yet. `earlier` are the
   * scripts of the source that is being replaced.
   */
  planScripts(scripts: ReadonlyMap<string, string>, earlier?: TreeSource['scripts']): ScriptPlan;
  /**
   * Called when a reload is refused. The host must keep its old scripts, even if it was reading
   * them from this very map.
   */
  refuseScripts(scripts: ReadonlyMap<string, string>): void;
}

export interface ScriptPlan {
  readonly problems: Problem[];
  /** The scripts that are new or changed. */
  readonly paths: string[];
  /** By agent: its nodes whose scripts will begin afresh. */
  readonly nodes: ReadonlyMap<number, readonly NodeInfo[]>;
  apply(): void;
}

/** The template that an agent gets in place of one that the game kept from before a reload. */
export function upToDate({ reloaded }: Engine, template: Template): Template {
  const { edition, path } = template;
  const isOld = reloaded && edition && edition.serial <= reloaded.serial;
  return isOld && reloaded.edition.has(path) ? reloaded.edition.tree(path) : template;
}

export function reloadWorld(world: Engine, given: TreeSource | Uint8Array | ArrayBuffer): Reloaded {
  const isBytes = ArrayBuffer.isView(given) || given instanceof ArrayBuffer;
  const source = isBytes ? world.source : given;
  if (typeof source?.edition !== 'function' || (isBytes && !source.read)) {
    throw new TypeError(
      isBytes
        ? "This world's trees did not come from a Pack. Reload it with new Pack(bytes, library)."
        : "Reload a world with a Library, a Pack or a pack's bytes.",
    );
  }
  const host = world.extensions.get('lua') as Partial<ScriptHost> | undefined;
  let edition: Edition, scripts: ScriptPlan | undefined;
  try {
    edition = isBytes ? source.read!(given) : source.edition();
    // Where possible Lua gets the library's own map and not a copy, so that it also finds scripts
    // that are loaded later.
    const texts = (isBytes ? edition : source).scripts;
    scripts = host?.planScripts?.(texts, (world.source ?? source).scripts);
    const problems = [...problemsOf(world, edition), ...(scripts?.problems ?? [])];
    if (problems.length > 0) throw new ProblemError(problems);
  } catch (error) {
    host?.refuseScripts?.(source.scripts);
    throw error;
  }
  source.adopt?.(edition);
  world.source = source;
  world.reloaded = { edition, serial: Edition.latest() };
  scripts?.apply();
  const report: Reloaded = { tuned: [], swapped: [], missing: [], scripts: scripts?.paths ?? [] };
  const thrown: unknown[] = [];
  for (const agent of world.agents()) {
    try {
      // An earlier agent's exit may have despawned it.
      const outcome = world.has(agent) && move(world, agent, edition, scripts?.nodes.get(agent));
      if (outcome) report[outcome].push(agent);
    } catch (fromListener) {
      thrown.push(fromListener);
    }
  }
  if (thrown.length > 0) throw thrown[0];
  return report;
}

/**
 * The problems that the new edition has in each tree that an agent runs or the game has asked for,
 * and in the dynamic subtrees met so far.
 */
function problemsOf(world: Engine, edition: Edition): Problem[] {
  const inUse = [...world.users.keys()];
  const problems: Problem[] = [];
  for (const path of new Set([...inUse.map(({ path }) => path), ...edition.source.handedOut])) {
    try {
      const top = edition.has(path) && edition.tree(path);
      for (const inner of inUse.flatMap((old) => (old.path === path ? old.nested : []))) {
        const next = top && edition.has(inner.path) && successor(inner, top);
        if (next && 'code' in next && next.code !== 'missing-tree') problems.push(next);
      }
    } catch (error) {
      if (!(error instanceof ProblemError)) throw error;
      problems.push(...error.problems);
    }
  }
  // A subtree's error comes once for each of its callers.
  return [...new Map(problems.map((each) => [JSON.stringify(each), each])).values()];
}

/** The new version of a template under the new top one. Nothing if the node that ran it has gone. */
function successor({ host, path }: Template, top: Template): Template | Problem | undefined {
  if (!host) return top;
  const above = successor(host.template, top);
  if (!above || 'code' in above) return above;
  const address = addressOf(host.caller.info);
  const caller = above.nodes.find((node) => node.nests && addressOf(node.info) === address);
  const index = caller && above.nest(caller, path);
  return typeof index === 'number' ? top.nested[index] : index;
}

/**
 * Moves one agent to the new template, and says how. Undefined if nothing that the agent runs has
 * changed, though it still gets the new template.
 */
function move(
  world: Engine,
  agent: number,
  edition: Edition,
  rescripted: readonly NodeInfo[] = [],
) {
  const [old, running] = world.visit(agent, (run) => [run.template, runningNodes(run)] as const);
  const entered = world.entered.get(agent) ?? [];
  const runsLostTree = entered.some(
    ({ path, nodes }) => !edition.has(path) && running.includes(nodes[0]!.info),
  );
  if (runsLostTree || !edition.has(old.path)) return 'missing';
  const top = edition.tree(old.path);
  // A running task keeps its old script until it ends, which may be never. So the agent is swapped.
  if (rescripted.some((node) => node.kind === 'task' && running.includes(node))) {
    world.swap(agent, top);
    return 'swapped';
  }
  const differs = (before: Template) =>
    (successor(before, top) as Partial<Template> | undefined)?.packed?.hash !== before.packed.hash;
  const outcome = world.reloadAgent(agent, top);
  const isConcerned = rescripted.length > 0 || [old, ...entered].some(differs);
  return outcome === 'swapped' || isConcerned ? outcome : undefined;
}
