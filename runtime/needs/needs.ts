// The node types that a pack's or a library's trees leave to the game.
import type { TreeSource } from '../engine/api';
import { reachedFrom } from '../document/reach';
import type { ParamSpecs } from '../document/signature';
import type { TreeNode } from '../document/tree';
import type { Library } from '../library';
import type { Pack } from '../loaded-pack';
import { BUILT_IN_TYPES } from '../nodes/built-in';
import { isReserved } from '../nodes/reserved';
import { playsAsBuiltIn, specsOf } from '../nodes/team/specs';
import type { PackedType } from '../pack/format';
import { packedNodes } from '../pack/walk';

export type CodeKind = PackedType['kind'];

/** What a nodes file, or the pack, says of a type. */
export interface Description {
  readonly file: string;
  readonly kind: CodeKind;
  readonly params: ParamSpecs;
  readonly script?: string;
}

/** A node that is no built-in operation. */
export interface Use {
  readonly type: string;
  /** As its place in the tree implies. */
  readonly kind: CodeKind;
  readonly file: string;
  readonly node: string;
  /** The names of the parameters that it gives. */
  readonly given: readonly string[];
}

export interface Needs {
  readonly descriptions: ReadonlyMap<string, Description>;
  /** By tree. */
  readonly uses: ReadonlyMap<string, readonly Use[]>;
  /** These trees, and all that they call or name. */
  reach(trees: readonly string[]): Set<string>;
}

/** By its members and not by its class, so that a game with a pack ships no library. */
export function registryOf(source: TreeSource): Library | Pack {
  if (typeof source?.edition === 'function') return source as Library | Pack;
  throw new TypeError('Give a Library or a Pack.');
}

export function needsOf(source: Library | Pack): Needs {
  return 'index' in source ? needsOfPack(source) : needsOfLibrary(source);
}

function needsOfPack({ index: { pack } }: Pack): Needs {
  const trees = new Map(pack.trees.map((tree) => [tree.path, tree]));
  const descriptions = pack.types.map(({ name, kind, params, script }) => {
    const specs = Object.fromEntries(params.map((param) => [param.name, param]));
    return [name, { file: 'pack', kind, params: specs, script }] as const;
  });
  const uses = [...trees.values()].map(({ path, root, calls }) => {
    const supplied = packedNodes(root).filter(({ op }) => op === undefined);
    const found = supplied.map(({ type, kind, id, call }) => {
      const file = call === undefined ? path : calls[call]!.tree;
      return { type, kind: kind as CodeKind, file, node: id, given: [] };
    });
    return [path, found] as const;
  });
  return {
    descriptions: new Map(descriptions),
    uses: new Map(uses),
    reach: (paths) => reachedFrom(paths, (path) => trees.get(path)),
  };
}

function needsOfLibrary({ trees, keySets, nodeFiles, code }: Library): Needs {
  const descriptions = new Map<string, Description>();
  const builtIn = new Set(BUILT_IN_TYPES.map(({ type }) => type));
  for (const type of code.keys()) if (!isReserved(type)) builtIn.delete(type);
  for (const [file, { nodes }] of nodeFiles) {
    for (const { type, kind, params, script } of nodes) {
      if (playsAsBuiltIn(kind)) builtIn.add(type);
      else if (!isReserved(type)) {
        builtIn.delete(type);
        descriptions.set(type, { file, kind, params: specsOf(params), script });
      }
    }
  }

  function usesIn(file: string, root: TreeNode | undefined): Use[] {
    const waiting: [TreeNode, CodeKind][] = root ? [[root, 'task']] : [];
    return [...walk(waiting)].flatMap(([{ type, id, params = {} }, kind]) =>
      builtIn.has(type) ? [] : { type, kind, file, node: id, given: Object.keys(params) },
    );
  }
  return {
    descriptions,
    uses: new Map([...trees].map(([path, { root }]) => [path, usesIn(path, root)])),
    reach: (paths) =>
      reachedFrom(paths, (path) => {
        const tree = trees.get(path);
        return tree ? { ...tree, detached: [] } : keySets.get(path);
      }),
  };
}

/** The nodes that are not disabled, each with the kind of code that its place asks for. */
function* walk(waiting: [TreeNode, CodeKind][]): Generator<[TreeNode, CodeKind]> {
  for (const [node, kind] of waiting) {
    if (node.disabled) continue;
    yield [node, kind];
    for (const each of node.decorators ?? []) waiting.push([each, 'condition']);
    for (const each of node.services ?? []) waiting.push([each, 'service']);
    for (const each of node.children ?? []) waiting.push([each, 'task']);
  }
}
