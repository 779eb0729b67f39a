import { versionToSave } from './json/format';
import type { Loaded } from './json/load';
import { locateProblems } from './json/locate';
import { readJson } from './json/read';
import { isObject, object, type JsonObject, type JsonPath, type Shape } from './json/shape';
import { writeJson } from './json/write';
import { loadTree } from './load-tree';
import { declaredValueShape, paramsShape, typeShape } from './param-shapes';
import type { Problem } from './problem';
import type { Signatures } from './signature';
import type { TreeDocument, TreeNode } from './tree';
import { treeFormat } from './tree-format';

/** Reads a `*.bt.json` file as people really save it. Every problem has a line and a column. */
export function readTree(
  file: string,
  source: string | Uint8Array,
  signatures: Signatures,
): Loaded<TreeDocument> {
  return readJson(file, source, formatWith(signatures), loadTree);
}

/** The canonical text of a tree. */
export function writeTree(tree: TreeDocument, signatures: Signatures): string {
  // JSON cannot spell NaN, and a lost position must not cost the file.
  const places = Object.entries(tree.layout).filter(([, point]) => point.every(Number.isFinite));
  return writeJson({ ...tree, layout: Object.fromEntries(places) }, formatWith(signatures));
}

/** The version at which `writeTree` saves it. */
export function treeVersion(tree: TreeDocument, signatures: Signatures): number {
  return versionToSave(formatWith(signatures), tree);
}

/** Gives problems their line and column in `text`, from which `tree` was read. */
export function locateTreeProblems(
  text: string,
  tree: TreeDocument,
  problems: readonly Problem[],
): Problem[] {
  const wanted = new Set(problems.map((problem) => problem.node));
  const paths = new Map<string | undefined, JsonPath[]>();
  const path: (string | number)[] = [];

  function search(node: TreeNode, ...steps: JsonPath): void {
    path.push(...steps);
    if (wanted.has(node.id) && !paths.get(node.id)?.[1]) {
      paths.set(node.id, [...(paths.get(node.id) ?? []), [...path]]);
    }
    for (const member of ['decorators', 'services', 'children'] as const) {
      node[member]?.forEach((inner, index) => search(inner, member, index));
    }
    path.length -= steps.length;
  }

  if (problems.length === 0) return [];
  if (tree.root) search(tree.root, 'root');
  tree.detached.forEach((branch, index) => search(branch, 'detached', index));
  return locateProblems(text, problems, (problem) => {
    const [first = [], second = first] = paths.get(problem.node) ?? [];
    return [...(problem.code === 'duplicate-id' ? second : first), ...(problem.path ?? [])];
  });
}

/** An object with no known members, so that all in it is kept as written. */
const UNKNOWN_PARAMS = object({});

function formatWith(signatures: Signatures) {
  const types = typeShape(signatures);
  const shapes = new Map<string, Shape>();
  let byName: Map<unknown, JsonObject> | undefined;

  // Keys come before nodes in the format, so they are mended by the time this is asked.
  function keyNamed(name: unknown, top: JsonObject): JsonObject | undefined {
    const keys = Array.isArray(top.keys) ? top.keys : [];
    byName ??= new Map(keys.filter(isObject).map((key) => [key.name, key]));
    return byName.get(name);
  }

  return treeFormat({
    type: () => types,
    params(node) {
      const signature = signatures.get(node.type as string);
      if (!signature) return UNKNOWN_PARAMS;
      const shape =
        shapes.get(signature.type) ?? paramsShape(signature.params, keyNamed, signature.teamParams);
      shapes.set(signature.type, shape);
      return shape;
    },
    keyValue: declaredValueShape,
  });
}
