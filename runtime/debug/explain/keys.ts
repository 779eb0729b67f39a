import type { NodeInfo } from '../../engine/template';
import type { Happening } from '../../engine/trace';
import { sameValue } from '../../document/same-value';
import { stepName, type KeyStory, type Sentence } from '../protocol';
import { placeOf } from '../record/node-index';
import type { AgentEvent } from '../wire/events';
import { numbersWords } from './numbers';
import { keyIn, valueAt, type Snapshot } from './snapshot';
import { testOf } from './tests';
import { authorWords, capitalised, HOSTS, joined, keyWords, listed, nodeWords } from './words';
import { say, stepWords, valueWords, writeWords } from './words';

// Who writes a key, and what they have written.

const MOST_KEYS = 3;
const MOST_NODES = 6;
const MOST_WRITES = 12;
/** A history looks no further back than this many writes. */
const FURTHEST = 2000;

type Write = Extract<AgentEvent, { event: 'write' }>;

const isWriteTo = (key: string) => (is: Happening) =>
  is.event === 'write' && is.role === 'key' && is.key === key;

function nodesThat({ nodes, template }: Snapshot, uses: (info: NodeInfo) => boolean): Sentence[] {
  const all = [template, ...template.nested].flatMap((it) => it.nodes.map(({ info }) => info));
  return all.filter(uses).map((info) => {
    const name = nodeWords(nodes, info);
    return info.via ? say`${name} in ${nodeWords(nodes, info.via)}` : name;
  });
}

function few(parts: readonly Sentence[]): Sentence {
  const more = parts.length - MOST_NODES;
  return listed(more > 1 ? [...parts.slice(0, MOST_NODES), say`${more} more`] : parts);
}

/** The nodes and events that give a key a value, and with `clears` those that only unset it. */
function writersOf(snapshot: Snapshot, key: string, clears: boolean): Sentence[] {
  const { nodes, template } = snapshot;
  const writes = (info: NodeInfo) =>
    nodes.keysWrittenBy(info).includes(key) && Boolean(nodes.traitsOf(info).unsets) === clears;
  const events = [...template.events].filter(([, it]) => it.writes.some((w) => w.key.name === key));
  return [
    ...nodesThat(snapshot, writes),
    ...(clears ? [] : events.map(([name]) => say`the event ${name}`)),
  ];
}

function unchangedWords(snapshot: Snapshot, key: string): Sentence {
  const { nodes, record } = snapshot;
  const name = keyWords(nodes, key);
  if (record.from > 0) return say`Nothing has changed ${name} since ${stepName(record.from)}.`;
  const writers = writersOf(snapshot, key, false);
  // Writing the value that a key already has leaves no event in the record.
  if (writers.length === 0) return say`Nothing has written ${name}.`;
  return say`Nothing has changed ${name}, which ${few(writers)} can write.`;
}

/** "Sight last wrote target, at step 66.", for each key that a test reads. */
export function lastWritersWords(snapshot: Snapshot, info: NodeInfo): Sentence {
  const told = testOf(snapshot, info)
    .keys.slice(0, MOST_KEYS)
    .map((key) => {
      const index = snapshot.latest.written.get(key);
      if (index === undefined) return unchangedWords(snapshot, key);
      const { value, during } = snapshot.record.entries[index]!.is as Write;
      const author = during ? [`the event ${during}`] : authorWords(snapshot, index);
      const verb = value === undefined ? 'cleared' : 'wrote';
      return capitalised(
        say`${author} last ${verb} ${keyWords(snapshot.nodes, key)}, at ${stepWords(snapshot, index)}.`,
      );
    });
  return joined(told);
}

/** Where a key's starting value came from, if that is not its declaration. */
function startWords(snapshot: Snapshot, key: string): Sentence {
  const { template, record, host, nodes, count } = snapshot;
  const slot = template.keys.find((it) => it.name === key && it.role === 'key');
  if (!slot || record.from > 0) return [];
  const first = record.entries[record.findFrom(0, isWriteTo(key), count)]?.is as Write | undefined;
  const start = first ? first.previous : keyIn(snapshot, key)?.value;
  const [text, declared] = [start, slot.start].map((it) => valueWords(snapshot, key, it));
  if (text === declared) return [];
  const presets = [...template.presetWrites].flatMap(([name, writes]) => {
    const write = writes.find((it) => it.key === slot);
    return write &&
      (write.times !== undefined || sameValue(valueWords(snapshot, key, write.value), text))
      ? name
      : [];
  });
  const source = presets.length > 0 ? `a preset or ${HOSTS[host]}` : HOSTS[host];
  return say`${keyWords(nodes, key)} started as ${text!}, from ${source}, where the tree declares ${slot.start === undefined ? 'no value' : declared!}.`;
}

/** The numbers that a node took from keys at this entry, and where an unusual one came from. */
export function boundWords(snapshot: Snapshot, info: NodeInfo, index: number): Sentence {
  const { nodes, latest } = snapshot;
  const values = { get: (key: string) => valueAt(snapshot, key, index) };
  const numbers = numbersWords(nodes, info, values, 'bound');
  if (numbers.length === 0) return [];
  const keys = new Set(nodes.nodeOf(info)?.bound.flatMap(({ key }) => key?.name ?? []));
  const starts = [...keys]
    .filter((key) => !latest.written.has(key))
    .map((key) => startWords(snapshot, key));
  return joined([say`It runs with ${numbers}.`, ...starts]);
}

/** A key's value, who may write and read it, and its latest changes. Nothing for a key that the agent lacks. */
export function storyOf(snapshot: Snapshot, key: string): KeyStory | undefined {
  const { nodes, record, count, times } = snapshot;
  const state = keyIn(snapshot, key);
  if (!state) return undefined;
  const runs: { index: number; author: string; count: number }[] = [];
  const authors = new Map<string, Sentence>();
  for (let [index, left] = [count, FURTHEST]; left > 0; left--) {
    index = record.findBefore(index, isWriteTo(key));
    if (index < 0) break;
    const { by, byAgent, during, script, value, previous } = record.entries[index]!.is as Write;
    const who = JSON.stringify([
      by && placeOf(by),
      byAgent,
      script,
      record.entries[index]!.between,
    ]);
    const isListed =
      during !== undefined ||
      (by && byAgent === snapshot.agent && nodes.keysWrittenBy(by).includes(key));
    if (!isListed && !authors.has(who)) authors.set(who, authorWords(snapshot, index));
    // To set or unset a key is never a mere repeat.
    const author = value === undefined || previous === undefined ? `${index}` : who + during;
    if (runs.at(-1)?.author === author) runs.at(-1)!.count++;
    else if (runs.length < MOST_WRITES) runs.push({ index, author, count: 1 });
    else break;
  }
  const writers = [...writersOf(snapshot, key, false), ...authors.values()];
  const clearers = writersOf(snapshot, key, true);
  const reads = (info: NodeInfo) =>
    nodes.keysReadBy(info).includes(key) ||
    nodes.nodeOf(info)!.bound.some((it) => it.key?.name === key);
  const readers = nodesThat(snapshot, reads);
  const sentence = joined([
    say`${keyWords(nodes, key)} is ${valueWords(snapshot, key, state.value)}.`,
    startWords(snapshot, key),
    writers.length > 0 ? say`Written by ${few(writers)}.` : ['No node or event writes it.'],
    clearers.length > 0 ? say`Cleared by ${few(clearers)}.` : [],
    readers.length > 0 ? say`Read by ${few(readers)}.` : [],
    runs.length > 0 ? [] : say`It has not changed since ${stepName(record.from)}.`,
  ]);
  const history = runs.map(({ index, count }) => {
    const { at } = record.entries[index]!;
    const sentence = capitalised(say`${writeWords(snapshot, index)}.`);
    return { moment: record.momentOf(index), time: times.timeOf(at), sentence, count };
  });
  return { sentence, history };
}
