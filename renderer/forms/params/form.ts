import { defaultOf, isBinding, withDefaults } from '../../../runtime/document/signature';
import type { ParamSpec } from '../../../runtime/document/signature';
import type { KeyDeclaration, Params, TreeDocument } from '../../../runtime/document/tree';
import type { TreeNode } from '../../../runtime/document/tree';
import { fitsType, isNumberType, zeroOf } from '../../../runtime/expression/values';
import type { KeyType, Value } from '../../../runtime/expression/values';
import type { Guides, NodeGuide, ParamGuide } from '../../../runtime/nodes/guide';
import { paramGuide } from '../../../runtime/nodes/shared-params';
import { withParams } from '../../../runtime/project/edit/rewrite';
import { updateNodes } from '../../../runtime/project/edit/update';
import { convertValue } from '../../../runtime/project/keys/retype';

/** One parameter of the selected nodes. */
export interface ParamRow {
  readonly name: string;
  readonly spec: ParamSpec;
  readonly words: ParamGuide;
  /** With its default filled in. Nothing when the nodes disagree. */
  readonly value: unknown;
  readonly mixed: boolean;
  /** For a value or an expression that goes with a declared key, that key's type. */
  readonly keyType?: KeyType;
  /** The expression that may be given in place of this value. */
  readonly alternative?: ParamRow;
}

/** These speak of one node's own children or subtree, so they cannot be set on several. */
const PERSONAL = new Set<ParamSpec['type']>(['transitions', 'keyMap', 'keyValues']);

export function agree(values: readonly unknown[]): boolean {
  const first = JSON.stringify(values[0]);
  return values.every((value) => value === values[0] || JSON.stringify(value) === first);
}

function alternativeTo(spec: ParamSpec, guide: NodeGuide): string | undefined {
  if (spec.type !== 'value') return undefined;
  const fits = ([, other]: [string, ParamSpec]) =>
    other.type === 'expression' && other.of === spec.of;
  return Object.entries(guide.node.params).find(fits)?.[0];
}

const applies = (guide: NodeGuide, name: string, params: Params) =>
  paramGuide(guide, name).applies?.(params) ?? true;

const typeOfKey = (keys: readonly KeyDeclaration[], name: unknown) =>
  keys.find((key) => key.name === name)?.type;

/** The parameters that all these nodes have and that mean something on each, in order. */
export function paramRows(
  nodes: readonly TreeNode[],
  guides: Guides,
  keys: readonly KeyDeclaration[],
): ParamRow[] {
  const used = [...new Set(nodes.map((node) => guides.get(node.type)))];
  if (!used.every((guide) => guide !== undefined) || !used[0]) return [];
  const guide = used[0];
  const filled = nodes.map((node) => withDefaults(guides.get(node.type)!.node, node.params));

  function rowOf(name: string): ParamRow | undefined {
    const spec = guide.node.params[name]!;
    const shapes = used.map((each) => ({ ...each!.node.params[name], default: undefined }));
    if (!agree(shapes) || (nodes.length > 1 && PERSONAL.has(spec.type))) return undefined;
    const of = spec.type === 'value' || spec.type === 'expression' ? spec.of : undefined;
    const types = [...new Set(filled.map((params) => of && params[of]))].map((key) =>
      typeOfKey(keys, key),
    );
    if (!agree(types)) return undefined;
    const values = filled.map((params) => params[name]);
    const mixed = !agree(values);
    const value = mixed ? undefined : values[0];
    return { name, spec, words: paramGuide(guide, name), value, mixed, keyType: types[0] };
  }

  const folded = new Set<string>();
  const rows = Object.entries(guide.node.params).flatMap(([name, spec]): ParamRow[] => {
    const row = rowOf(name);
    const other = alternativeTo(spec, guide);
    const alternative = row && other !== undefined ? rowOf(other) : undefined;
    if (row && alternative) {
      folded.add(alternative.name);
      return [{ ...row, alternative }];
    }
    return row && nodes.every((node, i) => applies(guides.get(node.type)!, name, filled[i]!))
      ? [row]
      : [];
  });
  return rows.filter((row) => !folded.has(row.name));
}

/** What a new test or assignment of a key starts from. */
function firstValueOf(type: KeyType): Value {
  return type === 'bool' ? true : zeroOf(type);
}

/**
 * Sets a parameter on each node, and keeps those that depend on it sound: a value follows its key's
 * type, and a value and the expression that can stand for it exclude each other.
 */
export function setParam(
  tree: TreeDocument,
  ids: readonly string[],
  guides: Guides,
  name: string,
  value: unknown,
): TreeDocument {
  return updateNodes(tree, ids, (before) => {
    const guide = guides.get(before.type);
    const changed = guide?.node.params[name];
    if (!guide || !changed) return before;
    const given = agree([value, defaultOf(changed)]) ? undefined : value;
    if (agree([given, before.params?.[name]])) return before;
    const patch: Record<string, unknown> = { [name]: given };
    const params = withDefaults(guide.node, { ...before.params, ...patch });
    for (const [other, spec] of Object.entries(guide.node.params)) {
      if (spec.type !== 'value') continue;
      const expression = alternativeTo(spec, guide);
      if (name === other) {
        if (expression !== undefined) patch[expression] = undefined;
      } else if (expression !== undefined && params[expression] !== undefined) {
        patch[other] = undefined;
      } else if (!applies(guide, other, params)) {
        patch[other] = undefined;
      } else {
        const type = typeOfKey(tree.keys, params[spec.of]);
        if (!type || fitsType(params[other], type)) continue;
        if (isBinding(params[other]) && isNumberType(type)) continue;
        patch[other] = convertValue(params[other], type) ?? firstValueOf(type);
      }
    }
    return withParams(before, patch);
  });
}
