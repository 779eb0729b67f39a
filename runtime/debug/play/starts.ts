import type { Arena } from '../../arena/arena';
import { componentOf } from '../../arena/scene';
import { own } from '../../document/json/shape';
import { isTimes } from '../../document/key-set';
import { fileKind } from '../../document/paths';
import { seenBy, type Seen, type SeenKey } from '../../document/seen';
import type { Value } from '../../expression/values';

/** One of the things that give a key its starting value. */
export type StartSource =
  /** A declaration, or a file's own value for the key of a set. With no `value` it starts unset. */
  | { readonly from: 'tree' | 'set'; readonly file: string; readonly value?: Value }
  /** It has one of `value` and `times`. */
  | {
      readonly from: 'preset';
      readonly file: string;
      readonly preset: string;
      readonly value?: Value;
      readonly times?: number;
    }
  /** The entity's starting values, where an entity goes by its name, or its Health component. */
  | { readonly from: 'scene'; readonly value: unknown; readonly isHealth?: true };

export interface KeyStart {
  readonly name: string;
  readonly group?: string;
  readonly comment?: string;
  /** The last source that gave a value, and then each preset that multiplied it. */
  readonly sources: readonly StartSource[];
}

/** What an agent of the arena started with. */
export interface AgentStarts {
  readonly entity: number;
  readonly squad?: string;
  /** In the order in which they applied. */
  readonly presets: readonly string[];
  /** A key that a script made, or that is private to a subtree's call, is not among them. */
  readonly keys: readonly KeyStart[];
}

function declarationOf({ file: home, valueFrom, value }: SeenKey): StartSource {
  const file = valueFrom ?? home;
  return { from: fileKind(file) === 'keySet' ? 'set' : 'tree', file, value };
}

/**
 * The declarations that the agent's own tree sees, and then those of each tree that it has called.
 */
function seenByAgent({ world, sources }: Arena, agent: number): Seen[] {
  const template = world.visit(agent, (run) => run.template);
  const nodes = [template, ...template.nested].flatMap((each) => each.nodes);
  const paths = new Set([template.path, ...nodes.map(({ info }) => info.tree)]);
  return [...paths].flatMap((path) => {
    const tree = sources.trees[path];
    return tree ? [seenBy(tree, (set) => sources.keySets?.[set], path)] : [];
  });
}

/** Follows the order in which the arena gives a new agent its values. Null for an entity with no tree. */
export function startsOf(arena: Arena, entity: number): AgentStarts | null {
  const agent = arena.agentOf(entity);
  if (agent < 0) return null;
  const seen = seenByAgent(arena, agent);
  const known = seen[0]?.presets ?? [];
  const { entity: source, maxHealth, healthKey } = arena.field.kindOf(entity);
  const { presets, values } = componentOf(source, 'behaviourTree');
  const keys = new Map<string, KeyStart>();

  function give(name: string, start: StartSource): void {
    const key = keys.get(name) ?? { name, sources: [] };
    const multiplies = start.from === 'preset' && start.times !== undefined;
    if (multiplies && key.sources[0]?.value === undefined) return;
    keys.set(name, { ...key, sources: multiplies ? [...key.sources, start] : [start] });
  }

  function givePreset(preset: string): void {
    for (const { file, values: written } of known.filter(({ name }) => name === preset)) {
      for (const name of Object.keys(written)) {
        const given = own(written, name);
        const change = isTimes(given) ? { times: given.times } : { value: given as Value };
        give(name, { from: 'preset', file, preset, ...change });
      }
    }
  }

  for (const [depth, each] of seen.entries()) {
    for (const key of each.keys) {
      const { name, group, comment, local } = key;
      if (keys.has(name) || (local && depth > 0)) continue;
      keys.set(name, { name, group, comment, sources: [declarationOf(key)] });
    }
  }
  if (maxHealth > 0 && healthKey) {
    give(healthKey, { from: 'scene', value: maxHealth, isHealth: true });
  }
  presets.forEach(givePreset);
  for (const [name, value] of Object.entries(values)) give(name, { from: 'scene', value });
  arena.presets.forEach(givePreset);

  return {
    entity,
    squad: arena.world.squadOf(agent) ?? undefined,
    presets: [...presets, ...arena.presets].filter((it) => known.some(({ name }) => name === it)),
    keys: [...keys.values()],
  };
}
