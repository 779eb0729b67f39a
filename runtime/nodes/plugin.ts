import type { Problem } from '../document/problem';
import type { NodeSignature } from '../document/signature';
import type { NodeType } from './node-type';

/** More node types for a library: `luaNodes` of `espalier/lua`. A game makes none of its own. */
export interface Plugin {
  readonly name: 'lua';
  /** @internal */
  readonly nodes: readonly NodeType[];
  /** @internal */
  readonly scripted: (signature: NodeSignature, script?: string) => NodeType;
  /** @internal */
  readonly checkScript: (path: string, text: string) => Problem[];
}
