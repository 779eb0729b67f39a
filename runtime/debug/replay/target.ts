import type { TreeDocument } from '../../document/tree';
import type { Engine } from '../../engine/world';
import type { Guides } from '../../nodes/guide';
import type { FeedHost } from '../send/host';
import type { Simulation } from './history';
import type { AgentEntry, Intervention } from '../protocol';

/** What replay needs of a simulation. In the protocol, an agent goes by the number of its entity. */
export interface Target<Input> extends Simulation<Input> {
  readonly world: Engine;
  readonly host: FeedHost;
  /** The seconds of real time between two steps, at normal speed. */
  readonly dt: number;
  readonly guides: Guides;
  /** The trees now in play. The same object until they are reloaded. */
  trees(): Readonly<Record<string, TreeDocument>>;
  agents(): readonly AgentEntry[];
  /** The engine's id for an entity's agent; -1 with none. */
  agentOf(entity: number): number;
  inputFor(entity: number, intervention: Intervention): Input;
  /** A reload outlasts the part of the run that it was made in, since the edit is still there. */
  isReload(input: Input): boolean;
}
