import { fileName } from '../../runtime/document/paths';
import type { Problem } from '../../runtime/document/problem';
import { nodeLabel } from '../../runtime/nodes/guide';
import { findNode } from '../../runtime/project/edit/places';
import { useCatalogue } from '../shell/catalogue';
import { useDocuments } from '../shell/documents';

/** A node goes by the name on its card, since its id means nothing to a designer. */
export function whereOf({ file, node: id, line }: Problem): string {
  const tree = id === undefined ? undefined : useDocuments().get('tree', file);
  const node = tree && findNode(tree, id!);
  const name = node && nodeLabel(node, useCatalogue().guides);
  return name ? `${fileName(file)} › ${name}` : `${fileName(file)}${line ? `:${line}` : ''}`;
}
