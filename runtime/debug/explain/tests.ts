import type { NodeInfo } from '../../engine/template';
import type { Happening } from '../../engine/trace';
import { namesIn } from '../../expression/uses';
import { placeOf } from '../record/node-index';
import type { Sentence } from '../protocol';
import { keyIn, valueAt, type Snapshot } from './snapshot';
import { holdersWords, isToken, tokenRefusal } from './tokens';
import { joined, listed, readKeyWords, say, shortNumber, stepWords } from './words';
import { valueWords, writeWords } from './words';

// What a test read, and what changed its answer.

const MOST_WRITES = 4;
const NODE_EVENTS = new Set(['enter', 'exit', 'refuse']);

/** A condition, a task such as Check, or one of a state machine's `when`s. */
export interface Test {
  readonly info: NodeInfo;
  readonly keys: readonly string[];
  readonly timestamps: readonly string[];
  readonly seesPositions: boolean;
}

export function testOf(snapshot: Snapshot, info: NodeInfo, when?: string): Test {
  const { nodes } = snapshot;
  const expression = when ?? nodes.expressionOf(info);
  const keys = when === undefined ? nodes.keysReadBy(info) : nodes.keysIn(when, info);
  const names = namesIn(expression);
  const isEntity = (key: string) => keyIn(snapshot, key)?.type === 'entity';
  const measures =
    /\b(distance|visible)\s*\(/.test(expression) &&
    (/\bself\b/.test(expression) || keys.some(isEntity));
  return {
    info,
    keys: keys.filter((key) => key !== 'self' || keyIn(snapshot, key)),
    timestamps: [...new Set(names.flatMap(({ of, name }) => (of === 'timestamp' ? name : [])))],
    seesPositions: measures || nodes.seesPositions(info, isEntity),
  };
}

/** "LastHit was 0.4 s ago", at this entry, for each timestamp that the tests read. */
function agesOf(snapshot: Snapshot, tests: readonly Test[], index: number): Sentence[] {
  const { record } = snapshot;
  const clock = record.clockAt(record.entries[index]!.at);
  return [...new Set(tests.flatMap((test) => test.timestamps))].map((name) => {
    const set = valueAt(snapshot, name, index, 'timestamp');
    if (typeof set !== 'number') return say`${name} had never been set`;
    if (Number.isNaN(set)) return say`${name} was cleared`;
    return say`${name} was ${shortNumber(Math.round((clock - set) * 1000) / 1000)} s ago`;
  });
}

/** ", when health was 80", or nothing for a node that reads nothing. */
export function valuesWords(snapshot: Snapshot, info: NodeInfo, index: number): Sentence {
  const test = testOf(snapshot, info);
  const values = test.keys.map((key) => {
    const value = valueWords(snapshot, key, valueAt(snapshot, key, index));
    return say`${readKeyWords(snapshot, key, info)} was ${value}`;
  });
  values.push(...agesOf(snapshot, [test], index));
  const { is, at } = snapshot.record.entries[index]!;
  if (isToken(snapshot, info) && is.event !== 'enter') {
    const refusal = tokenRefusal(snapshot, info, index, snapshot.record.startOf(at));
    values.push(holdersWords(snapshot, refusal, 'then'));
  }
  return values.flat().length > 0 ? say`, when ${listed(values)}` : [];
}

const isWriteTo = (keys: readonly string[]) => (is: Happening) =>
  is.event === 'write' && is.role === 'key' && keys.includes(is.key);

/** The latest write to each of these keys before an entry, as far as the record has them. */
export function latestWrites({ record }: Snapshot, keys: readonly string[], index: number) {
  return keys.map((key) => record.findBefore(index, isWriteTo([key]))).filter((it) => it >= 0);
}

/** The entry of a node's latest answer on record before this one, from the step `from` on. */
function lastAnswer({ record }: Snapshot, info: NodeInfo, index: number, from: number): number {
  const answers = (is: Happening) =>
    (is.event === 'enter' || is.event === 'refuse') && placeOf(is.node) === placeOf(info);
  return record.findBefore(index, answers, record.startOf(from));
}

/**
 * The writes to these keys since the node last answered, from the step before `since` up to this entry.
 * `since` is the entry's own step, unless a hold has put the node's test off from an earlier one.
 */
export function recentWrites(
  snapshot: Snapshot,
  { info, keys }: Pick<Test, 'info' | 'keys'>,
  index: number,
  since: number,
  answered = lastAnswer(snapshot, info, index, since - 1),
): number[] {
  const { record } = snapshot;
  const start = Math.max(answered + 1, record.startOf(since - 1));
  const isRead = isWriteTo(keys);
  return record.entries.slice(start, index).flatMap(({ is }, i) => (isRead(is) ? start + i : []));
}

/**
 * For a node that is tested on every step: the writes that the test at this entry was the first to
 * see. A test whose answer stays the same leaves no event, so when it ran in the step before is
 * worked out from its place in the tree.
 */
export function unseenWrites(
  snapshot: Snapshot,
  test: Test,
  index: number,
  since: number,
): number[] {
  const { record, nodes, agent } = snapshot;
  const own = nodes.nodeOf(test.info);
  const start = record.startOf(since);
  const earlier = lastAnswer(
    snapshot,
    test.info,
    record.startOf(record.entries[index]!.at),
    since - 1,
  );
  return recentWrites(snapshot, test, index, since, earlier).filter((write) => {
    const { is, between } = record.entries[write]!;
    if (write >= start || earlier >= 0 || between || !own) return true;
    const author = is.event === 'write' && is.byAgent === agent && is.by && nodes.nodeOf(is.by);
    if (!author) return true;
    if (author.info.kind !== 'service') return nodes.order(author, own) >= 0;
    // A service runs before the walk, except as its node is entered.
    const next = record.findFrom(write, (it) => NODE_EVENTS.has(it.event), start);
    const entry = record.entries[next]?.is;
    const isFirstRun = entry?.event === 'enter' && entry.node === author.parent?.info;
    return isFirstRun && nodes.order(author, own) >= 0;
  });
}

/** ": " and these writes in order, then what else the tests read: time and positions. */
export function causeWords(
  snapshot: Snapshot,
  tests: readonly Test[],
  writes: readonly number[],
  index: number,
): Sentence {
  const all = [...new Set(writes)].sort((a, b) => a - b);
  const told = all.slice(-MOST_WRITES).map((write) => {
    const { key } = snapshot.record.entries[write]!.is as { key: string };
    const reader = tests.find((test) => test.keys.includes(key))?.info;
    return say`${writeWords(snapshot, write, reader)}, at ${stepWords(snapshot, write)}`;
  });
  if (all.length > told.length) told.unshift(say`${all.length - told.length} earlier writes`);
  told.push(...agesOf(snapshot, tests, index));
  if (tests.some((test) => test.seesPositions)) {
    told.push([told.length > 0 ? 'it also depends on where things stand' : 'something moved']);
  }
  return told.length > 0 ? say`: ${joined(told, '; ')}` : [];
}
