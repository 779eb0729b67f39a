import { seenBy, type KeySetAt } from '../../../runtime/document/seen';
import { defaultOf, isBinding, withDefaults } from '../../../runtime/document/signature';
import type { ExpressionSpec, ParamSpec } from '../../../runtime/document/signature';
import type { Params, TreeDocument } from '../../../runtime/document/tree';
import type { TreeNode } from '../../../runtime/document/tree';
import { optionText } from '../../../runtime/expression/tokens';
import {
  wordsForType,
  fitsType,
  isNumberType,
  itemTypeOf,
  typedOf,
  zeroOf,
} from '../../../runtime/expression/values';
import type { Typed, Value } from '../../../runtime/expression/values';
import type { Guides, NodeGuide, ParamGuide } from '../../../runtime/nodes/guide';
import { paramGuide } from '../../../runtime/nodes/shared-params';
import { withParams } from '../../../runtime/project/edit/rewrite';
import { updateNodes } from '../../../runtime/project/edit/update';
import { convertValue } from '../../../runtime/project/keys/retype';
import { withItem, type Vocabulary } from '../expression/assist';

/** One parameter of the selected nodes. */
export interface ParamRow {
  readonly name: string;
  readonly spec: ParamSpec;
  readonly words: ParamGuide;
  /** With its default filled in. Nothing when the nodes disagree. */
  readonly value: unknown;
  readonly mixed: boolean;
  /** For what goes with a declared key: that key's type, or that of its items. */
  readonly keyType?: Typed;
  /** For an expression that is worked out for each item of a list: that list's name. */
  readonly list?: string;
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

type Keys = readonly (Typed & { readonly name: string })[];

/** The type that a parameter takes from the key which another names, if that is declared. */
function typeFor(spec: ParamSpec, params: Params, keys: Keys): Typed | undefined {
  const keyIn = (param?: string) => param && keys.find(({ name }) => name === params[param]);
  const list = 'itemOf' in spec && keyIn(spec.itemOf);
  if (list) return list.item && itemTypeOf(list);
  const key = 'of' in spec && keyIn(spec.of);
  return key ? typedOf(key) : undefined;
}

/** The parameters that all these nodes have and that mean something on each, in order. */
export function paramRows(nodes: readonly TreeNode[], guides: Guides, keys: Keys): ParamRow[] {
  const used = [...new Set(nodes.map((node) => guides.get(node.type)))];
  if (!used.every((guide) => guide !== undefined) || !used[0]) return [];
  const guide = used[0];
  const filled = nodes.map((node) => withDefaults(guides.get(node.type)!.node, node.params));

  function rowOf(name: string): ParamRow | undefined {
    const spec = guide.node.params[name]!;
    const shapes = used.map((each) => ({ ...each!.node.params[name], default: undefined }));
    if (!agree(shapes) || (nodes.length > 1 && PERSONAL.has(spec.type))) return undefined;
    const types = filled.map((params) => typeFor(spec, params, keys));
    if (!agree(types)) return undefined;
    const values = filled.map((params) => params[name]);
    const mixed = !agree(values);
    const value = mixed ? undefined : values[0];
    const perItem = 'perItem' in spec ? spec.perItem : undefined;
    const list = perItem && (filled[0]![perItem] as string | undefined);
    return { name, spec, words: paramGuide(guide, name), value, mixed, keyType: types[0], list };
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

/** Whether an expression gives a value for a key or a list, rather than true or false. */
export const givesValue = ({ of, itemOf }: ExpressionSpec) => (of ?? itemOf) !== undefined;

/** What the expression in this row may name. */
export function vocabularyFor({ spec, list }: ParamRow, vocabulary: Vocabulary): Vocabulary {
  if (spec.type !== 'expression') return vocabulary;
  const names = spec.perItem === undefined ? vocabulary : withItem(vocabulary, list ?? '');
  return { ...names, draws: spec.draws };
}

/** An expression that gives this type. A list has none. */
export function exampleOf({ type, enum: options }: Typed): string {
  return type === 'enum' && options ? optionText(options) : wordsForType(type).example;
}

/** What an empty expression field shows. */
export function hintFor({ spec, keyType }: ParamRow): string {
  if (spec.type !== 'expression') return '';
  if (spec.perItem !== undefined) return 'Like distance(self, item) < 10';
  if (!givesValue(spec)) return 'Like health < 30';
  if (!keyType || isNumberType(keyType.type)) return 'Like health - 10';
  return keyType.item ? 'Another list' : `Like ${exampleOf(keyType)}`;
}

/** What a new test or assignment of a key starts from. */
function firstValueOf(type: Typed): Value {
  return type.type === 'bool' ? true : zeroOf(type);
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
  keySetAt?: KeySetAt,
): TreeDocument {
  const { keys } = seenBy(tree, keySetAt);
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
        const type = typeFor(spec, params, keys);
        if (!type || fitsType(params[other], type)) continue;
        if (isBinding(params[other]) && isNumberType(type.type)) continue;
        patch[other] = convertValue(params[other], type) ?? firstValueOf(type);
      }
    }
    return withParams(before, patch);
  });
}
