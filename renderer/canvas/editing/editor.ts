import type { Signatures } from '../../../runtime/document/signature';
import type { TreeDocument } from '../../../runtime/document/tree';
import type { Guides } from '../../../runtime/nodes/guide';
import type { Consequences, EditSurroundings } from '../../../runtime/project/edit/edited';
import type { Box, Vector } from '../../../runtime/project/layout/cards';
import type { Scene } from '../../../runtime/project/layout/scene';
import type { Choice } from '../../forms/node-menu/choices';
import type { ViewKind } from '../../tree-view/view-choice';
import type { Cues } from '../../tree-view/view/cues';

/** One open tree, as its gestures and commands see it. Every member is read live. */
export interface Editor {
  readonly tree: TreeDocument;
  readonly scene: Scene;
  readonly guides: Guides;
  /** Those that the create menu lists. */
  readonly offered: Guides;
  readonly types: Signatures;
  readonly surroundings: EditSurroundings;
  readonly selection: readonly string[];
  /** The selected link, by the id of the node at its lower end. */
  readonly link: string | undefined;
  readonly zoom: number;
  /** Whether a node's branch is folded away in the view on show. */
  isFolded(id: string): boolean;
  /** One undo step. */
  commit(label: string, tree: TreeDocument, selection?: readonly string[]): void;
  /** What an edit would change for the trees that call this one, and for scenarios. */
  caveatsElsewhere(edit: Consequences): Promise<readonly string[]>;
  /** Asks whether to make an edit that changes behaviour in these ways. */
  confirm(label: string, caveats: readonly string[]): Promise<boolean>;
  select(ids: readonly string[]): void;
  /** Tells the designer why nothing happened. */
  refuse(reason: string): void;
  show(cues: Cues | undefined): void;
  /** Opens a searchable menu at a point of the tree, or else beside the selection. */
  choose<T extends Choice>(
    label: string,
    choices: readonly T[],
    at?: Vector,
  ): Promise<T | undefined>;
  /** Where something new goes when nothing else says. */
  spot(): Vector;
}

/** An editor in a tab, with its view. */
export interface OpenEditor extends Editor {
  readonly path: string;
  /** Setting it is the user's choice. */
  view: ViewKind;
  /** Brings a node into view, close enough to read. */
  reveal(id: string): void;
  /** Types over the name of a node or the text of a note. */
  rename(id: string): void;
  /** Types a new note at a point. */
  writeNote(at: Vector): void;
  /** Those of the selected nodes that can be folded. */
  foldable(): readonly { readonly id: string; readonly folded: boolean }[];
  hasFolds(): boolean;
  /** Folds or unfolds these cards. */
  fold(ids: readonly string[], folded: boolean): void;
  /** Folding leaves the top node open. */
  foldAll(folded: boolean): void;
  /** Shows a part of the tree, or all of it. */
  fit(box?: Box): void;
  zoomTo(zoom: number): void;
}
