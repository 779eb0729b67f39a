import { MAX_LEVELS } from '../document/limits';
import { normalisePath } from '../document/paths';
import { isDecoratorKind } from '../document/signature';
import { traitsOf } from '../document/traits';
import type { TreeNode } from '../document/tree';
import type { Compilation } from './compilation';

/** Counts each file once, so that a tree that would splice to too many nodes is refused unspliced. */
export class Sizes {
  private readonly known = new Map<string, number>();

  constructor(private readonly compilation: Compilation) {}

  /** At least this many nodes. NaN for a tree with a cycle or too many levels, which say more. */
  of(file: string, level = 0): number {
    if (!this.known.has(file)) {
      this.known.set(file, NaN);
      const root = this.compilation.sources.tree(file)?.root;
      this.known.set(file, root ? this.branch(root, level) : 0);
    }
    return this.known.get(file)!;
  }

  private branch(node: TreeNode, level: number): number {
    if (level > 2 * MAX_LEVELS) return NaN;
    const type = this.compilation.types.get(node.type);
    if (node.disabled && !(type && isDecoratorKind(type.kind))) return 0;
    const rows = [...(node.decorators ?? []), ...(node.services ?? [])];
    let size = rows.filter((row) => !row.disabled).length;
    if (traitsOf(type).calls === 'spliced') {
      const written = node.params?.tree;
      const file = typeof written === 'string' ? normalisePath(written) : undefined;
      size += Math.max(1, file === undefined ? 0 : this.of(file, level + 1));
    } else if (!node.disabled) size++;
    for (const child of node.children ?? []) size += this.branch(child, level + 1);
    return size;
  }
}
