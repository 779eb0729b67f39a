import type { Component } from 'vue';
import type { FileKind } from '../../runtime/document/paths';
import type { Problem } from '../../runtime/document/problem';
import type { Command } from './commands/command';

/**
 * What a folder of renderer/ adds to the editor window, as the default export of its `feature.ts`.
 * Every function in it may use stores, and is tracked like a computed value.
 */
export interface Feature {
  readonly commands?: readonly Command[];
  readonly editors?: readonly Editor[];
  readonly covers?: readonly Cover[];
  /** The column at the left, which one feature fills. */
  readonly explorer?: Component;
  /** Stacked at the right. A side panel draws its own heading, with `PanelSection`. */
  readonly sidePanels?: readonly Panel[];
  /** Tabs under the editor. */
  readonly bottomPanels?: readonly BottomPanel[];
  /** Beside the editor, or under it. */
  readonly panes?: readonly Panel[];
  readonly toolbar?: readonly ToolbarItem[];
  /** Always mounted. Each shows itself when it is wanted. */
  readonly dialogs?: readonly Component[];
  /** The way to undo or redo a step that spans files, if that comes before the open file's own. */
  widerStep?(direction: 'undo' | 'redo'): (() => unknown) | undefined;
  /** The other files that were edited from this one's tab, which Save therefore takes too. */
  editedFrom?(path: string): readonly string[];
  /** A file or folder has moved. `follow` gives the new path for any old one. */
  onMove?(follow: (path: string) => string): void;
  /** The window or the project is closing, and the files are saved. It waits for this, which must not fail. */
  beforeClose?(): Promise<void>;
  /** Runs once, when the project's files are known. Watchers made here last as long as the window. */
  setup?(): void;
}

export interface Editor<D = unknown> {
  readonly kind: FileKind;
  /**
   * Takes the props `path` and `active`, and fills its parent. There is one for each tab, made when
   * the tab is first shown and kept, at full size, until it closes. Its document is always readable.
   */
  readonly component: Component;
  readonly codec: Codec<D>;
  /** Entries under Create New. */
  readonly templates?: readonly Template<D>[];
}

/** Another view of a file, which takes the place of its tab's editor for a while. */
export interface Cover {
  /** Takes the prop `path`, and fills its parent. The editor under it is kept, and is not `active`. */
  readonly component: Component;
  when(path: string): boolean;
}

export interface Codec<D = unknown> {
  /** With no document, the file opens as text at the first problem. */
  read(text: string, path: string): { document?: D; problems: readonly Problem[] };
  write(document: D): string;
}

export interface Template<D = unknown> {
  /** Such as "Behaviour tree". */
  readonly title: string;
  create(path: string): D;
}

export interface Panel {
  readonly id: string;
  readonly title: string;
  readonly component: Component;
  /** Lower comes first. */
  readonly order?: number;
  when?(): boolean;
}

export interface BottomPanel extends Panel {
  badge?(): number | string | undefined;
  /** Buttons at the right of the row of tabs, while this one is chosen. */
  readonly actions?: Component;
}

export interface ToolbarItem {
  readonly id: string;
  readonly component: Component;
  readonly side: 'centre' | 'right';
  readonly order?: number;
}

export function defineFeature(feature: Feature): Feature {
  return feature;
}

/** For a document that is its own text. */
export const TEXT_CODEC: Codec<string> = {
  read: (text) => ({ document: text, problems: [] }),
  write: (text) => text,
};
