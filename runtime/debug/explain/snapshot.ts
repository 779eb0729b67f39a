import type { NodeInfo, Template } from '../../engine/template';
import type { Happening } from '../../engine/trace';
import type { Value } from '../../expression/values';
import type { KeyRole } from '../../pack/format';
import type { Moment } from '../protocol';
import { noteId, type AgentRecord, type Latest } from '../record/agent-record';
import { keyId, type AgentState } from '../record/agent-state';
import { placeOf, type NodeIndex } from '../record/node-index';
import { paceAt, type Pace } from '../record/population';
import type { Recording } from '../record/recording';
import type { StepTimes } from '../record/step-times';
import type { Hello, KeyState } from '../wire/messages';

/** A watched agent at one moment. All that a debugger says of it is read from this. */
export interface Snapshot {
  readonly nodes: NodeIndex;
  readonly times: StepTimes;
  readonly host: Hello['host'];
  readonly record: AgentRecord;
  readonly moment: Moment;
  /** How many of the record's entries have happened. */
  readonly count: number;
  readonly latest: Latest;
  readonly agent: number;
  readonly template: Template;
  /** By place, outermost first, without services. */
  readonly running: ReadonlyMap<string, NodeInfo>;
  readonly keys: readonly KeyState[];
  /** Left out for one that has always had a turn in every step. */
  readonly pace: Pace | undefined;
  // These three are as at the end of the moment's step.
  readonly clock: number;
  readonly stopped: boolean;
  /** Seconds left on running timers, on services, and on cooldowns that are not due. */
  readonly timers: readonly { readonly node: NodeInfo; readonly left: number }[];
  nameOf(entity: number): string;
  nameOfAgent(agent: number): string;
}

/** Nothing where the agent does not exist, or the record does not reach. */
export function snapshotOf(
  { recording, record }: { readonly recording: Recording; readonly record?: AgentRecord },
  moment: Moment,
): Snapshot | undefined {
  const state = record?.stateAt(moment);
  if (!record || !state) return undefined;
  const { nodes, times, population } = recording;
  const inOrder = (infos: Iterable<NodeInfo>) =>
    [...infos].sort((a, b) => nodes.order(nodes.nodeOf(a)!, nodes.nodeOf(b)!));
  const count = record.countAt(moment);
  const clock = record.clockAt(moment.at);
  return {
    nodes,
    times,
    host: recording.hello!.host,
    record,
    moment,
    count,
    latest: record.latest(count),
    agent: record.agent,
    template: state.template,
    running: new Map(inOrder(state.running).map((info) => [placeOf(info), info])),
    keys: keysInOrder(state),
    pace: paceAt(population.ofAgent(record.agent), moment.at),
    clock,
    stopped: state.stopped,
    timers: inOrder(state.timers.keys())
      .map((node) => ({ node, left: state.timers.get(node)! - clock }))
      .filter(({ left }) => left > 0),
    nameOf: (entity) => population.nameOf(entity),
    nameOfAgent: (agent) => population.ofAgent(agent)?.name ?? 'another agent',
  };
}

/** The keys of the agent's own tree as it has them, and then the others by name. */
function keysInOrder({ template, keys }: AgentState): KeyState[] {
  const places = new Map(template.keys.map(({ name, role }, i) => [keyId(name, role), i]));
  const rank = (id: string) => places.get(id) ?? places.size;
  return [...keys]
    .sort(([a, { name: first }], [b, { name: second }]) => {
      return rank(a) - rank(b) || ((first === second ? a < b : first < second) ? -1 : 1);
    })
    .map(([, key]) => key);
}

/** The entry of a node's latest event of this kind; else -1. */
export function latestNote({ latest }: Snapshot, ...note: Parameters<typeof noteId>): number {
  return latest.noted.get(noteId(...note)) ?? -1;
}

export function keyIn({ keys }: Snapshot, name: string, role: KeyRole = 'key') {
  return keys.find((key) => key.name === name && key.role === role);
}

/** The first write to a key after this entry, up to the snapshot's moment; else -1. */
export function nextWrite(
  { record, count, latest }: Snapshot,
  key: string,
  index: number,
  role: KeyRole = 'key',
): number {
  if (role === 'key' && (latest.written.get(key) ?? -1) <= index) return -1;
  for (let next = index + 1; next < count; next++) {
    const { is } = record.entries[next]!;
    if (is.event === 'write' && is.role === role && is.key === key) return next;
  }
  return -1;
}

/** What a key held when this entry happened. */
export function valueAt(
  snapshot: Snapshot,
  key: string,
  index: number,
  role: KeyRole = 'key',
): Value | undefined {
  const { record, count } = snapshot;
  const isWrite = (is: Happening) => is.event === 'write' && is.role === role && is.key === key;
  // An abort on show is told to the end of its step, which lies past the moment.
  const ahead = record.entries[record.findBefore(index, isWrite, count)]?.is;
  if (ahead?.event === 'write') return ahead.value;
  const write = record.entries[nextWrite(snapshot, key, index, role)]?.is;
  return write?.event === 'write' ? write.previous : keyIn(snapshot, key, role)?.value;
}
