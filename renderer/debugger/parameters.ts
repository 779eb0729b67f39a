import { isObject } from '../../runtime/document/json/shape';
import { isBinding, withDefaults, type ParamSpec } from '../../runtime/document/signature';
import type { TreeNode } from '../../runtime/document/tree';
import type { Guides } from '../../runtime/nodes/guide';
import { paramGuide } from '../../runtime/nodes/shared-params';
import { counted, literal } from '../../runtime/nodes/wording';

export interface ParameterLine {
  readonly title: string;
  readonly help?: string;
  readonly text: string;
  readonly isDefault?: boolean;
  /** The key that it names, or is bound to. */
  readonly key?: string;
}

function textOf(value: unknown, spec: ParamSpec | undefined): string {
  if (value === undefined || value === '') return 'none';
  if (typeof value === 'boolean' && spec?.type !== 'value') return value ? 'yes' : 'no';
  if (typeof value === 'string') return value;
  if (Array.isArray(value) && spec?.type === 'transitions')
    return counted(value.length, 'transition');
  if (Array.isArray(value) && spec?.type === 'scores') return counted(value.length, 'factor');
  if (!isObject(value) || isBinding(value)) return literal(value);
  const entries = Object.entries(value).map(([name, it]) => `${name}: ${textOf(it, undefined)}`);
  return entries.join(', ') || 'none';
}

function keyOf(value: unknown, spec?: ParamSpec): string | undefined {
  if (isBinding(value)) return value.key;
  return spec?.type === 'key' && typeof value === 'string' ? value : undefined;
}

/** A node's parameters that mean something, in words, and then its weight and its comment. */
export function parametersOf(node: TreeNode, guides: Guides): ParameterLine[] {
  const guide = guides.get(node.type);
  const written = node.params ?? {};
  const params = guide ? withDefaults(guide.node, written) : written;
  const lines = Object.keys(guide?.node.params ?? written).flatMap((name): ParameterLine[] => {
    const [value, spec] = [params[name], guide?.node.params[name]];
    const words = guide && paramGuide(guide, name);
    if (words?.applies?.(params) === false) return [];
    const option = typeof value === 'string' ? words?.options?.[value] : undefined;
    const unit = typeof value === 'number' && words?.unit ? ` ${words.unit}` : '';
    return [
      {
        title: words?.title ?? name,
        help: words?.help,
        text: option ?? textOf(value, spec) + unit,
        isDefault: written[name] === undefined,
        key: keyOf(value, spec),
      },
    ];
  });
  const { weight, comment } = node;
  if (weight !== undefined)
    lines.push({ title: 'Weight', text: literal(weight), key: keyOf(weight) });
  if (comment) lines.push({ title: 'Comment', text: comment });
  return lines;
}
