// What `espalier/runtime` and `espalier/pack` both export. Every export is a promise to games.
export { createWorld } from './create-world';
export { ProblemError, type Problem } from './document/problem';
export type {
  Agent,
  Checkpoint,
  CompiledTree,
  KeyInfo,
  Reloaded,
  RunningNode,
  LoadReport,
  TreeChange,
  TreeSource,
  World,
  WorldOptions,
} from './engine/api';
export type { Ending, Status } from './engine/behaviour';
export type { WorldEvents } from './engine/listeners';
export type { EventName, KeyName, SignalName, TreePath } from './engine/names';
export type { NodeInfo } from './engine/template';
export type { AbortReason, Fault, LogEntry, LogLevel, Signal, TraceEvent } from './engine/trace';
export type { Value } from './expression/values';
export { checkNeeds } from './needs/check';
export { describeCode } from './needs/describe';
export type { NodeCode } from './node-code';
export type {
  Action,
  ActionContext,
  AsyncAction,
  Condition,
  NodeContext,
  Service,
  ServiceContext,
  TaskEntry,
} from './nodes/custom';
