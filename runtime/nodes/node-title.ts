import { fileName, fileStem } from '../document/paths';
import { withDefaults } from '../document/signature';
import { traitsOf } from '../document/traits';
import type { Params } from '../document/tree';
import type { NodeGuide } from './guide';

const LONGEST_SUMMARY = 28;

/** What a sentence calls a node: its name, or else what tells it best from its neighbours. */
export function nodeTitle(
  { name, type }: { readonly name?: string; readonly type: string },
  written: Params | undefined,
  guide: NodeGuide | undefined,
): string {
  if (name) return name;
  if (!guide) return type;
  const { node, title } = guide;
  const params = withDefaults(node, written);
  if (node.kind === 'condition' || traitsOf(node).tests === 'once') {
    const test = guide.summary?.(params) || title;
    return `“${params.invert === true ? `not (${test})` : test}”`;
  }
  if (typeof params.script === 'string') return fileName(params.script);
  if (typeof params.tree === 'string') return fileStem(params.tree);
  // As on its card: "Wait 2 s" says all that "Wait" does.
  const summary = node.kind === 'task' ? guide.summary?.(params) : undefined;
  const saysMore = summary?.toLowerCase().startsWith(title.toLowerCase());
  return saysMore && summary!.length <= LONGEST_SUMMARY ? summary! : title;
}
