import type { NodeInfo, Template } from '../../engine/template';
import type { KeyRole } from '../../pack/format';
import type { AgentEvent } from '../wire/events';
import type { KeyState } from '../wire/messages';

/** An agent at one moment, but for its clock. */
export interface AgentState {
  readonly template: Template;
  /** Its top node finished, and the tree says to stop. */
  stopped: boolean;
  /** Without services. */
  readonly running: Set<NodeInfo>;
  /** The agent's clock at which each is due. */
  readonly timers: Map<NodeInfo, number>;
  /** By `keyId`. */
  readonly keys: Map<string, KeyState>;
}

/** What changes an agent's state with no event. A keyframe with no state says that the agent is gone. */
export type StateChange =
  | { readonly kind: 'keyframe'; readonly state: AgentState | undefined }
  | { readonly kind: 'key'; readonly id: string; readonly key: KeyState | undefined }
  | { readonly kind: 'timer'; readonly node: NodeInfo; readonly due: number | undefined }
  | { readonly kind: 'stop' };

export const keyId = (name: string, role: KeyRole) => `${role} ${name}`;

export function copyOf({ template, stopped, running, timers, keys }: AgentState): AgentState {
  return {
    template,
    stopped,
    running: new Set(running),
    timers: new Map(timers),
    keys: new Map(keys),
  };
}

export function applyEvent(state: AgentState, event: AgentEvent): void {
  if (event.event === 'enter') state.running.add(event.node);
  else if (event.event === 'exit') state.running.delete(event.node);
  else if (event.event === 'write') {
    const id = keyId(event.key, event.role);
    const key = state.keys.get(id);
    if (key) state.keys.set(id, { ...key, value: event.value });
  }
}

export function applyChange(state: AgentState, change: StateChange): void {
  if (change.kind === 'stop') state.stopped = true;
  else if (change.kind === 'key') put(state.keys, change.id, change.key);
  else if (change.kind === 'timer') put(state.timers, change.node, change.due);
}

function put<Key, Item>(map: Map<Key, Item>, key: Key, item: Item | undefined): void {
  if (item === undefined) map.delete(key);
  else map.set(key, item);
}
