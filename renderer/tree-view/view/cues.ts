import type { Vector } from '../../../runtime/project/layout/cards';
import type { Scene } from '../../../runtime/project/layout/scene';

/** What a drag shows before it is dropped. The document does not change until then. */
export interface Cues {
  /** The tree as the drop would leave it. */
  readonly scene?: Scene;
  /** An SVG path: the link being drawn, or the place where a row would go. */
  readonly line?: string;
  /** The link that the drop would go into, by the id of the node at its lower end. */
  readonly link?: string;
  readonly target?: { readonly id: string; readonly answer: 'accepts' | 'refuses' };
  /** Words beside the pointer. */
  readonly hint?: { readonly text: string; readonly at: Vector };
}

/** `x` and `y` are in the window, and `at` is the same point in the tree. */
export interface MenuRequest extends Vector {
  readonly at: Vector;
  /** The node, row or note, or else the link; neither on the background. */
  readonly id: string | undefined;
  readonly link: string | undefined;
}
