import type { Node } from '../engine/template';

/** One script as one node of one agent, or as one entity's own, has it. Checkpoints copy these. */
export interface Instance {
  id: number;
  readonly path: string;
  readonly entity: number;
  /** Both are missing in an entity's own script. */
  readonly agent: number | undefined;
  node: Node | undefined;
  /** Its globals, as a kept Lua table; 0 while the script has not been run from the top. */
  environment: number;
  /** The text that it began with. */
  text: string | undefined;
  /** What `require` gave it, as kept values by path. Replaced, never changed. */
  modules: ReadonlyMap<string, { readonly ref: number; readonly text: string }> | undefined;
  /** It is new or its text has changed, so it begins afresh at its next entry. */
  stale: boolean;
  /** The generator's state in an entity's own script. A node draws from its agent's. */
  random: number;
}

export type Owner = Pick<Instance, 'path' | 'entity' | 'agent' | 'node'>;
