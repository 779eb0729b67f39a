import { analyseTree } from '../../compiler/analyse';
import type { Scope } from '../../compiler/scope';
import type { Problem } from '../../document/problem';
import { sameValue } from '../../document/same-value';
import { seenBy } from '../../document/seen';
import type { KeyDeclaration, TreeDocument } from '../../document/tree';
import type { Slot } from '../../engine/key-table';
import type { NodeInfo } from '../../engine/template';
import { typedOf, typeLabel, type Key, type Typed } from '../../expression/values';
import { indexUses } from '../keys/uses';
import type { EditSurroundings, NewNames } from './edited';

/**
 * What the keys and events of a tree and its subtrees come to once they are joined. The compiler
 * works that out, so comparing the plans from before and after an edit finds whatever it changes.
 */
export interface BlackboardPlan {
  /** By a label that an edit does not change: a shared key's name, or a private key's call and name. */
  readonly keys: ReadonlyMap<string, PlannedKey>;
  readonly events: ReadonlyMap<string, readonly Effect[]>;
  /** By name: what each gives or multiplies, in order, under the keys' labels. */
  readonly presets: ReadonlyMap<string, readonly (readonly [label: string, value: unknown])[]>;
  readonly errors: readonly Problem[];
}

export interface PlannedKey extends Partial<Typed>, Pick<KeyDeclaration, 'value' | 'squad'> {
  readonly name: string;
  readonly isDeclared: boolean;
  readonly isPrivate?: boolean;
  /** A node, a script or an event names it. */
  readonly isUsed: boolean;
}

/** One thing that an event does. Keys and timestamps are given by their labels. */
interface Effect {
  /** Equal for two effects that do the same. */
  readonly identity: string;
  readonly writes: readonly string[];
  readonly reads: readonly string[];
  readonly draws?: boolean;
}

const EDITED_TREE = 'this tree';

/** Nothing for a tree that is past one of the compiler's limits. */
export function planOf(
  tree: TreeDocument,
  surroundings: EditSurroundings,
  coming?: NewNames,
): BlackboardPlan | undefined {
  const sources = {
    tree: (path: string) => (path === EDITED_TREE ? tree : surroundings.treeAt?.(path)),
    keySet: (path: string) => surroundings.keySetAt?.(path),
    script: () => '',
  };
  const { findings, report } = analyseTree(EDITED_TREE, sources, surroundings.signatures);
  if (!findings) return undefined;
  const privateLabels = labelPrivateKeys(findings.outline.scopes, coming);
  const sharedLabel = (name: string) => `key ${(!coming?.call && coming?.names.get(name)) || name}`;
  const labelOf = (key: Key): string => {
    const { role, name } = key as Slot;
    return (
      privateLabels.get(key as Slot)?.label ??
      (role === 'key' ? sharedLabel(name) : `${role} ${name}`)
    );
  };

  const uses = indexUses({ ...tree, detached: [] }, surroundings);
  const inEvents = new Set(
    [...findings.events.values()].flatMap(({ writes }) =>
      writes.flatMap(({ key, expression }) => [key, ...expression.reads]),
    ),
  );
  const keys = new Map<string, PlannedKey>();
  // A script may use a key that the compiler never meets.
  for (const name of uses.key.keys()) {
    keys.set(sharedLabel(name), { name, isDeclared: false, isUsed: true });
  }
  for (const slot of findings.keys.slots) {
    if (slot.role === 'cooldown' || slot.role === 'token') continue;
    keys.set(labelOf(slot), {
      name: privateLabels.get(slot)?.name ?? slot.name,
      ...(slot.type && typedOf(slot as Typed)),
      squad: slot.squad,
      value: slot.start,
      isDeclared: findings.keys.declared.has(slot),
      isPrivate: slot.private,
      isUsed: slot.private || inEvents.has(slot) || uses[slot.role].has(slot.name),
    });
  }

  const events = new Map<string, Effect[]>();
  for (const [event, { writes, stamps }] of findings.events) {
    // A timestamp that waits for no event is set by the declaration in another tree.
    if (event === '') continue;
    events.set(event, [
      ...writes.map(({ key, expression }) => {
        const code = expression.code.map((it) => [
          it.op,
          it.number,
          it.text,
          it.key && labelOf(it.key),
        ]);
        const identity = JSON.stringify([labelOf(key), code]);
        const draws = /\brandom\s*\(/.test(expression.source);
        return { identity, writes: [labelOf(key)], reads: expression.reads.map(labelOf), draws };
      }),
      ...stamps.map(({ timestamp, clears }) => {
        const labels = (clears ? [timestamp, clears] : [timestamp]).map(labelOf);
        return { identity: JSON.stringify(labels), writes: labels, reads: [] };
      }),
    ]);
  }
  const presets = new Map<string, [string, unknown][]>();
  for (const { name, values } of seenBy(tree, surroundings.keySetAt).presets) {
    const given = Object.entries(values).map(([key, it]): [string, unknown] => [
      sharedLabel(key),
      it,
    ]);
    presets.set(name, [...(presets.get(name) ?? []), ...given]);
  }
  const errors = report.problems.filter(({ severity }) => severity === 'error');
  return { keys, events, presets, errors };
}

/**
 * Calls are numbered in order, since their ids change. One that is inlined takes the number of the
 * call above it, whose keys its own are about to become.
 */
function labelPrivateKeys(scopes: readonly Scope[], coming: NewNames | undefined) {
  const labels = new Map<Slot, { label: string; name: string }>();
  const numbers = new Map<NodeInfo | undefined, number>();
  for (const { via, aliases = [] } of scopes) {
    const isInlined = via?.tree === (coming?.file ?? EDITED_TREE) && via.id === coming?.call;
    if (!isInlined) numbers.set(via, numbers.size);
    const owner = numbers.get(isInlined ? via.via : via) || 'key';
    for (const [name, slot] of aliases) {
      if (!slot.private || labels.has(slot)) continue;
      const coined = isInlined ? coming.names.get(name) : undefined;
      labels.set(slot, { label: `${owner} ${coined ?? name}`, name });
    }
  }
  return labels;
}

/** What the nodes that run under one plan would meet differently under another, as sentences. */
export function changesBetween(
  before: BlackboardPlan | undefined,
  after: BlackboardPlan | undefined,
): string[] {
  if (!before) return [];
  if (!after) return ['With its subtrees the tree would be too large to run.'];
  const events = new Set([...before.events.keys(), ...after.events.keys()]);
  const changes = [
    ...[...before.keys].flatMap(([label, key]) => keyChanges(key, after.keys.get(label))),
    ...[...events].flatMap((event) => eventChanges(event, before, after)),
    ...presetChanges(before, after),
    ...without(after.errors, before.errors, ({ code }) => code).map(
      ({ message }) => `The tree would have an error: ${message}`,
    ),
  ];
  return [...new Set(changes)];
}

function keyChanges(before: PlannedKey, after: PlannedKey | undefined): string[] {
  if (!after && before.isPrivate) return [`The key "${before.name}" would no longer be private.`];
  if (!after || !before.isUsed) return [];
  const start = ({ value }: PlannedKey) =>
    value === undefined ? 'unset' : `as ${JSON.stringify(value)}`;
  const shapeOf = (key: PlannedKey) => [key.type, key.item, key.enum?.options];
  if (before.type && after.type && !sameValue(shapeOf(before), shapeOf(after))) {
    const [was, will] = [before, after].map((key) => typeLabel(key as Typed));
    const change = was === will ? 'have other options' : `be ${will}, and not ${was}`;
    return [`The key "${before.name}" would ${change}.`];
  }
  if (Boolean(before.squad) !== Boolean(after.squad))
    return [
      `The key "${before.name}" would ${after.squad ? 'become' : 'no longer be'} a squad key.`,
    ];
  if (start(before) === start(after)) return [];
  return [`The key "${before.name}" would start ${start(after)}, and not ${start(before)}.`];
}

/** Only the presets of the top tree and of its sets count, so a set that moves up brings its own into play. */
function presetChanges(before: BlackboardPlan, after: BlackboardPlan): string[] {
  return [...new Set([...before.presets.keys(), ...after.presets.keys()])].flatMap((preset) => {
    const [old, next] = [before, after].map(({ presets }) => presets.get(preset) ?? []);
    const names = [...new Set([...old!, ...next!].map(([label]) => label))].flatMap((label) => {
      const key = before.keys.get(label);
      const [was, will] = [old!, next!].map((given) => given.filter(([it]) => it === label));
      return key?.isUsed && !sameValue(was, will) ? `"${key.name}"` : [];
    });
    if (names.length === 0) return [];
    return `The preset "${preset}" would have another effect on ${names.join(', ')}.`;
  });
}

function eventChanges(event: string, before: BlackboardPlan, after: BlackboardPlan): string[] {
  const isUsed = (label: string) => before.keys.get(label)?.isUsed;
  const effectsIn = ({ events }: BlackboardPlan) =>
    (events.get(event) ?? []).filter(({ writes }) => writes.some(isUsed));
  const [old, next] = [effectsIn(before), effectsIn(after)];
  const targetOf = ({ writes }: Effect) => writes.findLast(isUsed)!;
  const nameOf = (effect: Effect) => `"${before.keys.get(targetOf(effect))!.name}"`;
  const countIn = (effects: readonly Effect[], like: Effect) =>
    effects.filter((effect) => targetOf(effect) === targetOf(like)).length;
  const times = (count: number) => ['once', 'twice'][count - 1] ?? `${count} times`;
  const identityOf = ({ identity }: Effect) => identity;

  const differing = [...without(old, next, identityOf), ...without(next, old, identityOf)];
  const changes = differing.map((effect) => {
    const [was, will, name] = [countIn(old, effect), countIn(next, effect), nameOf(effect)];
    if (will === 0) return `would no longer set ${name}`;
    if (was === 0) return `would also set ${name}`;
    if (was === will) return `would set ${name} in another way`;
    return `would set ${name} ${times(will)}, and not ${times(was)}`;
  });
  const swapped = differing.length === 0 ? swappedPair(old, next) : undefined;
  if (swapped) {
    const [first, second] = swapped.map(nameOf);
    changes.push(
      first === second
        ? `would make its writes to ${first} in another order`
        : `would set ${second} before ${first}, and not after it`,
    );
  }
  return changes.map((change) => `The event "${event}" ${change}.`);
}

/** Two effects that have changed places, where one writes what the other reads or writes. */
function swappedPair(old: readonly Effect[], next: readonly Effect[]): Effect[] | undefined {
  const touches = (a: Effect, b: Effect) =>
    (a.draws && b.draws) ||
    a.writes.some((label) => b.writes.includes(label) || b.reads.includes(label));
  const waiting = [...old];
  for (const effect of next) {
    const at = waiting.findIndex(({ identity }) => identity === effect.identity);
    const passed = waiting.slice(0, at).find((it) => touches(it, effect) || touches(effect, it));
    if (passed) return [passed, effect];
    waiting.splice(at, 1);
  }
  return undefined;
}

/** `items`, less one equal item for each of `others`. */
function without<T>(items: readonly T[], others: readonly T[], kindOf: (item: T) => string): T[] {
  const counts = new Map<string, number>();
  for (const other of others) counts.set(kindOf(other), (counts.get(kindOf(other)) ?? 0) + 1);
  return items.filter((item) => {
    const left = counts.get(kindOf(item)) ?? 0;
    counts.set(kindOf(item), left - 1);
    return left <= 0;
  });
}
