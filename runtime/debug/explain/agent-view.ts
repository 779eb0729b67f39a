import type { NodeInfo } from '../../engine/template';
import type { Happening } from '../../engine/trace';
import { intervalText } from '../record/population';
import { entitiesIn, typedOf } from '../../expression/values';
import { callsOf, placeOf, refOf, topOf } from '../record/node-index';
import type {
  AgentView,
  CandidatesView,
  NodeStatus,
  RefusalView,
  Scope,
  ScoreView,
  TimestampView,
  TransitionView,
} from '../protocol';
import { TIME_SLACK } from '../record/step-times';
import { lastVisited, pathDownTo } from './active-path';
import { refusalAt, tokenCount } from './refusals';
import { candidatesAt, childScoresAt } from './score-views';
import type { Snapshot } from './snapshot';
import { isToken } from './tokens';
import { transitionAt } from './transition-views';

/** A result is shown for at least this many seconds, or the last task of a loop would never show one. */
const LINGER = 1;

interface OpenScope extends Pick<Scope, 'tree' | 'calls'> {
  running: boolean;
  readonly statuses: Map<string, NodeStatus>;
  readonly secondsLeft: [string, number][];
  readonly since: [string, number][];
  readonly refusals: [string, RefusalView][];
  readonly reasons: [string, string][];
  readonly tokens: [string, number][];
  readonly scores: [string, ScoreView][];
  readonly candidates: [string, CandidatesView][];
  readonly transitions: [string, TransitionView][];
}

export function agentViewOf(snapshot: Snapshot, id: number, others: readonly number[]): AgentView {
  const { nodes, record, latest, clock, times, pace } = snapshot;
  const tasks = [...snapshot.running.values()].filter((info) => info.kind === 'task');
  const keys = snapshot.keys.filter((key) => key.role === 'key');
  const entities = keys.flatMap((key) => entitiesIn(key, key.value));
  const shared = new Set(
    snapshot.template.keys.flatMap((key) => (key.squad && key.role === 'key' ? key.name : [])),
  );
  const current = currentNode(snapshot) ?? mainTask(snapshot, tasks) ?? lastVisited(snapshot);
  return {
    id,
    name: snapshot.nameOfAgent(snapshot.agent),
    ...(pace?.paused
      ? { pace: 'Paused' }
      : pace?.interval
        ? { pace: `Every ${intervalText(pace)}` }
        : {}),
    scopes: scopesOf(snapshot),
    current: current && refOf(current),
    path: pathDownTo(snapshot, current),
    tasks: tasks.map((info) => ({ node: refOf(info), title: nodes.titleOf(info) })),
    keys: keys.map((key) => {
      const { name, ownName, value } = key;
      const written = latest.written.get(name);
      const moment = written === undefined ? undefined : record.momentOf(written);
      const changed = moment && { ...moment, time: times.timeOf(moment.at) };
      const marks = {
        ...(ownName && { ownName }),
        ...(shared.has(name) && { squad: true as const }),
      };
      return { name, ...marks, ...typedOf(key), value, changed };
    }),
    timestamps: snapshot.keys.flatMap(({ name, role, value }): TimestampView[] => {
      if (role !== 'timestamp') return [];
      if (typeof value !== 'number') return [{ name, age: 'never' }];
      return [{ name, age: Number.isNaN(value) ? 'cleared' : clock - value }];
    }),
    events: nodes.eventsOf(snapshot.template, 'named').toSorted(),
    entities: [...new Set([...others, ...entities])].map((entity) => [
      entity,
      snapshot.nameOf(entity),
    ]),
  };
}

/**
 * The first running task that does work itself. A dynamic subtree counts only while no task runs
 * inside it.
 */
function mainTask({ nodes }: Snapshot, tasks: readonly NodeInfo[]): NodeInfo | undefined {
  return tasks.find((info) => nodes.isWork(info)) ?? tasks.at(-1);
}

/** The node of the event on show. */
function currentNode({ moment, record, count, agent }: Snapshot): NodeInfo | undefined {
  const is = moment.event === undefined ? undefined : record.entries[count - 1]?.is;
  if (is?.event === 'write' || is?.event === 'event')
    return is.byAgent === agent ? is.by : undefined;
  return is?.node;
}

/** A task that only tests something, as Check does, refuses as a condition would. */
function statusAfter({ nodes }: Snapshot, is: Happening): NodeStatus {
  if (is.event !== 'exit') return 'refused';
  const saidNo = is.status === 'failure' && nodes.traitsOf(is.node).tests === 'once';
  return saidNo ? 'refused' : is.status;
}

/** Whether the result at this entry is from a pass that is over: a composite above has begun anew. */
function isOutdated(
  { nodes, record, latest, moment, times }: Snapshot,
  info: NodeInfo,
  index: number,
) {
  const age = times.timeOf(moment.at) - times.timeOf(record.entries[index]!.at);
  if (age < LINGER - TIME_SLACK) return false;
  for (let node = nodes.nodeOf(info); node;) {
    node = nodes.above(topOf(node));
    if (node && (latest.entered.get(placeOf(node.info)) ?? -1) > index) return true;
  }
  return false;
}

function scopesOf(snapshot: Snapshot): Scope[] {
  const { nodes, record, latest, running, template, timers } = snapshot;
  const scopes = new Map<string, OpenScope>();
  function scopeFor(tree: string, calls: readonly string[]): OpenScope {
    const key = calls.length === 0 ? tree : JSON.stringify([tree, calls]);
    if (!scopes.has(key)) {
      scopes.set(key, {
        tree,
        calls,
        running: false,
        statuses: new Map(),
        secondsLeft: [],
        since: [],
        refusals: [],
        reasons: [],
        tokens: [],
        scores: [],
        candidates: [],
        transitions: [],
      });
    }
    return scopes.get(key)!;
  }
  const scopeOf = (info: NodeInfo) => scopeFor(info.tree, callsOf(info));
  scopeFor(template.path, []);

  for (const index of [...latest.ended.values()].sort((a, b) => a - b)) {
    const { is } = record.entries[index]!;
    if (is.event !== 'exit' && is.event !== 'refuse') continue;
    const outdated = isOutdated(snapshot, is.node, index);
    for (const info of [is.node, ...nodes.callsHeadedBy(is.node)]) {
      const { statuses } = scopeOf(info);
      if (!outdated) statuses.set(info.id, statusAfter(snapshot, is));
    }
    if (outdated || running.has(placeOf(is.node))) continue;
    const refusal = statusAfter(snapshot, is) === 'refused' && refusalAt(snapshot, is.node, index);
    if (refusal) scopeOf(is.node).refusals.push([is.node.id, refusal]);
    if (is.event === 'exit' && is.because) scopeOf(is.node).reasons.push([is.node.id, is.because]);
  }
  for (const info of running.values()) {
    const services = nodes.nodeOf(info)?.services.map((service) => service.info) ?? [];
    for (const each of [info, ...services, ...nodes.callsHeadedBy(info)]) {
      const scope = scopeOf(each);
      scope.running = true;
      scope.statuses.set(each.id, each.kind === 'task' ? 'running' : 'path');
    }
    if (isToken(snapshot, info)) scopeOf(info).tokens.push([info.id, tokenCount(snapshot, info)]);
    const entry = record.entries[latest.entered.get(placeOf(info)) ?? -1];
    const timed = info.kind === 'composite' || info.kind === 'task' ? [info] : [];
    for (const each of entry ? [...timed, ...nodes.callsHeadedBy(info)] : []) {
      scopeOf(each).since.push([each.id, snapshot.times.timeOf(entry!.at)]);
    }
  }
  for (const { node, left } of timers) {
    // A countdown that starts again several times a second is only a flicker.
    if (node.kind === 'service' && Number(nodes.paramsOf(node).interval) < 1) continue;
    const owner = node.kind === 'service' ? nodes.nodeOf(node)?.parent?.info : node;
    if (node.kind !== 'condition' && !(owner && running.has(placeOf(owner)))) continue;
    scopeOf(node).secondsLeft.push([node.id, Math.ceil(left * 10 - 1e-3) / 10]);
  }
  for (const index of latest.noted.values()) {
    const { is } = record.entries[index]!;
    const taken = transitionAt(snapshot, index);
    if (taken && is.event === 'transition') scopeOf(is.node).transitions.push([is.node.id, taken]);
    if (is.event !== 'scores') continue;
    const scope = scopeOf(is.node);
    const candidates = candidatesAt(snapshot, index);
    if (candidates) scope.candidates.push([is.node.id, candidates]);
    else scope.scores.push(...childScoresAt(snapshot, index));
    // A Utility Selector tests each child's conditions as it scores, and such a refusal is recorded
    // only in the scores.
    for (const { refusedBy: test } of is.children) {
      const isFresh = test && !isOutdated(snapshot, test, index);
      const refusal = isFresh && refusalAt(snapshot, test, index);
      if (refusal) scopeOf(test).refusals.push([test.id, refusal]);
    }
  }
  return [...scopes.values()].map((scope) => ({ ...scope, statuses: [...scope.statuses] }));
}
