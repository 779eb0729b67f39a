import { MAX_DYNAMIC_DEPTH } from '../document/limits';
import { normalisePath } from '../document/paths';
import type { Problem } from '../document/problem';
import { KeyTable, MAX_KEY_FORMS, MAX_KEYS } from '../engine/key-table';
import type { EventRule, Node, NodeInfo, Template } from '../engine/template';
import type { NodeType } from '../nodes/node-type';
import { DamageError } from '../pack/cbor';
import type { PackedEvent, PackedTree } from '../pack/format';
import { linkExpression } from './args';
import { Builder } from './build';
import { hostKeysOf, LinkedKeys, type Host, type HostKeys } from './keys';
import { layOut } from './layout';
import { letSettle } from './settle';

/**
 * What the linker must ask of its caller, because a packed tree does not hold it. The answers must
 * never change.
 */
export interface Linkage {
  /** The game's own node type of this name. Nothing if it has no code for it. */
  gameType(name: string): NodeType | undefined;
  /** The form of the tree at a normalised path that can run under this host, or why none can. */
  dynamicTree(path: string, host: HostKeys): PackedTree | Problem;
}

/** Bounds the engine's recursion over a tree and the dynamic subtrees under it together. */
const MAX_TOTAL_DEPTH = 2048;

/** A dynamic subtree's place in the tree that runs it. */
interface Nest extends Host {
  readonly template: Template;
  readonly nested: Template[];
  readonly holders: { any: boolean };
  readonly depth: number;
  readonly nesting: number;
}

/** Makes the template of a tree that has been baked or verified, or says why it cannot run. */
export function linkTree(packed: PackedTree, linkage: Linkage): Template | Problem {
  return link(packed, linkage, undefined);
}

export function isTemplate(linked: Template | Problem): linked is Template {
  return 'nodes' in linked;
}

function link(packed: PackedTree, linkage: Linkage, nest: Nest | undefined): Template | Problem {
  const { path } = packed;
  const keys = new LinkedKeys(packed, nest);
  let builder: Builder;
  try {
    builder = new Builder(packed, nest?.caller.info, keys, linkage.gameType);
  } catch (error) {
    if (!(error instanceof DamageError)) throw error;
    return refusal(path, 'damaged-pack', error.message, 'Bake the pack again.');
  }
  const { nodes, needs, gameTypes, lacking } = builder;
  if (lacking.size > 0) {
    const names = [...lacking].map(([name, kind]) => `the ${kind} "${name}"`).join(', ');
    const remedy =
      'Register a task with action, a condition with condition and a service with service. For scripts, use luaNodes.';
    return refusal(path, 'no-code', `The game has no code for ${names}.`, remedy);
  }
  const events = new Map(packed.events.map((event) => [event.name, ruleOf(event, keys)]));
  if (keys.clash)
    return refusal(path, 'key-type', keys.clash, 'Give the two keys one type, or use another key.');
  const table = nest?.table ?? new KeyTable();
  const depth = builder.depth + (nest?.depth ?? 0);
  if (depth > MAX_TOTAL_DEPTH || table.slots.length + keys.slots.length > MAX_KEYS) {
    const limit =
      depth > MAX_TOTAL_DEPTH ? `${MAX_TOTAL_DEPTH} nodes on one path` : `${MAX_KEYS} keys`;
    return refusal(path, 'too-large', `The tree passes the limit of ${limit}.`, 'Make it smaller.');
  }
  if (nest) {
    const crowded = keys.slots.find((slot) => !table.adopt(slot));
    const message = `Key "${crowded?.name}" passes the limit of ${MAX_KEY_FORMS} types over all dynamic subtrees.`;
    if (crowded) return refusal(path, 'too-large', message, 'Give some of them another name.');
  } else {
    table.observesAll = nodes.some((node) => node.nests);
    table.fix(keys.slots);
  }
  const nested = nest?.nested ?? [];
  const holders = nest?.holders ?? { any: false };
  holders.any ||= nodes.some((node) => node.decideHold);
  const known = new Map<Node, Map<string, number | Problem>>();
  const template: Template = {
    path,
    packed,
    gameTypes,
    nodes,
    blockBytes: layOut(nodes, needs),
    restarts: packed.restarts,
    // A dynamic subtree may be ticked after a write in the same step, which no alarm would tell it of.
    polls: !nest && nodes.length > 0 && letSettle(nodes[0]!),
    table,
    keys: keys.slots,
    presets: (packed.presets ?? []).map(({ name }) => name),
    presetWrites: new Map(
      packed.presets?.map(({ name, writes }) => [
        name,
        writes.map(({ key, value, times }) => ({ key: keys.at(key), value, times })),
      ]),
    ),
    events,
    releasing: nodes.filter((node) => node.release),
    nested,
    holders,
    host: nest,
    nest(caller, name) {
      const file = normalisePath(name);
      if (file === undefined) return missingTree(name);
      if (!known.has(caller)) known.set(caller, new Map());
      const byFile = known.get(caller)!;
      const nesting = (nest?.nesting ?? 0) + 1;
      const inner = { template, caller, table, nested, holders, depth, nesting };
      const answer = byFile.get(file) ?? linkNested(file, linkage, inner);
      // A key may hold any text, so remembering every name that is no tree's could fill the memory.
      if (typeof answer === 'number' || answer.code !== 'missing-tree') byFile.set(file, answer);
      return answer;
    },
  };
  return template;
}

function ruleOf({ writes, stamps }: PackedEvent, keys: LinkedKeys): EventRule {
  return {
    writes: writes.map(({ key, expression, set }) => {
      const names = set === undefined ? keys : keys.unmapped;
      return { key: names.at(key), expression: linkExpression(expression, names), set };
    }),
    stamps: stamps.map(({ timestamp, clears }) => ({
      timestamp: keys.at(timestamp),
      clears: clears === undefined ? undefined : keys.at(clears),
    })),
  };
}

/** Gives the tree's index among the nested templates. */
function linkNested(file: string, linkage: Linkage, nest: Nest): number | Problem {
  for (let above: NodeInfo | undefined = nest.caller.info; above; above = above.via) {
    if (above.tree !== file) continue;
    const message = `${file} is already running above this node.`;
    return refusal(file, 'subtree-cycle', message, 'Name another tree.');
  }
  if (nest.nesting > MAX_DYNAMIC_DEPTH) {
    const message = `${file} would pass the limit of ${MAX_DYNAMIC_DEPTH} nested dynamic subtrees.`;
    return refusal(file, 'too-deep', message, 'Call some of them with a Subtree.');
  }
  const packed = linkage.dynamicTree(file, hostKeysOf(nest));
  if (!('keys' in packed)) return packed;
  if (!packed.root) {
    const message = `${file} has nothing under its Root.`;
    return refusal(file, 'no-children', message, 'Link a node to its Root.');
  }
  const linked = link(packed, linkage, nest);
  return isTemplate(linked) ? nest.nested.push(linked) - 1 : cannotRunHere(file, linked);
}

export function cannotRunHere(file: string, why: Pick<Problem, 'message' | 'remedy'>): Problem {
  return refusal(file, 'cannot-run', `${file} cannot run here. ${why.message}`, why.remedy);
}

export function missingTree(file: string): Problem {
  return refusal(
    file,
    'missing-tree',
    `The tree "${file}" is missing or cannot be read.`,
    'Check its path, which starts at the project folder.',
  );
}

export function refusal(file: string, code: string, message: string, remedy: string): Problem {
  return { severity: 'error', code, file, message, remedy };
}
