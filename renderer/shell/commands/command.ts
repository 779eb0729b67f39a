import type { Component } from 'vue';
import type { TextAction } from '../../../main/ipc/contract';
import type { FileKind } from '../../../runtime/document/paths';

export const MENUS = ['File', 'Edit', 'View', 'Tree', 'Play', 'Debug', 'Help'] as const;

/** One entry feeds the native menu, the shortcut, context menus and the palette. */
export interface Command {
  readonly id: string;
  /** In sentence case, such as "Zoom to content". */
  readonly title: string;
  readonly icon?: Component;
  /**
   * Such as "Mod+Shift+P", "F5" or "Delete"; Mod is Cmd on macOS and Ctrl elsewhere. The first is
   * the one shown. A key that types or moves works only outside fields, menus and dialogs.
   */
  readonly shortcut?: string | readonly string[];
  /** Replaces `shortcut` on macOS. */
  readonly macShortcut?: string | readonly string[];
  /** Groups are sorted, with a line between them. */
  readonly menu?: readonly [name: (typeof MENUS)[number], group: number, submenu?: string];
  /**
   * Only while an editor of this kind is on show. It then stands in for a general command with the
   * same id, whose shortcut and menu it takes: `edit.cut`, `edit.copy`, `edit.paste`, `edit.delete`,
   * `edit.duplicate`, `edit.selectAll`, `edit.undo` and `edit.redo`.
   */
  readonly editor?: FileKind;
  /** What the command means while a text field has the focus. */
  readonly inText?: TextAction;
  enabled?(): boolean;
  checked?(): boolean;
  /** What it throws is shown to the user. */
  run(): unknown;
}
