// Everything that passes between the main process and a window. Types only.
import type { Problem } from '../../runtime/document/problem';
import type { OutFile } from '../../runtime/formats/export';
import type { Imported, NewFile } from '../../runtime/formats/import';
import type { ImportStep } from '../../runtime/formats/progress';

export type Theme = 'system' | 'light' | 'dark';

export interface ProjectName {
  /** The folder, as the operating system spells it. Every other path is relative to it. */
  readonly root: string;
  readonly name: string;
}

export interface Start {
  readonly version: string;
  readonly theme: Theme;
  readonly recent: readonly ProjectName[];
  readonly project?: ProjectName;
  /** A file of the project to show at once. */
  readonly file?: string;
}

/** A project file as it is on disk. */
export interface DiskFile {
  readonly path: string;
  /** Equal stamps mean equal bytes. */
  readonly stamp: string;
  /** Missing when `problems` says why the file cannot be read. */
  readonly text?: string;
  /** What can be made out of a file that is not sound text. For showing, never for saving. */
  readonly damaged?: string;
  readonly problems: readonly Problem[];
}

/** What happened on disk since the window last asked. */
export interface DiskChanges {
  readonly changed: readonly DiskFile[];
  readonly removed: readonly string[];
  readonly folders: readonly string[];
  /** Folders that are projects of their own, and so no part of this one. */
  readonly projects: readonly string[];
  /** Folders that were not searched: engines' caches, and those that git ignores. */
  readonly leftOut: readonly string[];
  /** The files that are read-only, as they are under Perforce until checked out. */
  readonly readOnly: readonly string[];
  /** The files of a project that is being opened which have yet to be read. */
  readonly unread: readonly string[];
  /** The project's folder is not there. Its files are not reported as removed. */
  readonly isGone?: boolean;
}

/** What a sync looks at: the whole folder, or only the paths at which a change was noticed. */
export type SyncScope = 'all' | 'touched';

/** Changes to several files, made wholly or not at all: first the writes, then the move. */
export interface Transaction {
  /** Each replaces the bytes that its `stamp` names, and no others. */
  readonly writes: readonly {
    readonly path: string;
    readonly contents: string | Uint8Array;
    readonly stamp: string;
  }[];
  readonly move?: { readonly from: string; readonly to: string };
  /** Folders to remove afterwards if they are empty, innermost first. */
  readonly spareFolders?: readonly string[];
}

/** The user's command that makes read-only files writable. */
export interface CheckOutSetting {
  /** This project's. */
  readonly command?: string;
  /** The command that was last set, for any project. */
  readonly latest?: string;
}

/** How a file compares with a fresh pack. A `foreign` one holds something that is no pack. */
export type PackState = 'current' | 'written' | 'stale' | 'missing' | 'foreign';

/** How far an update may go. Short of `checkOut`, a read-only pack is left as it is. */
export type PackAccess = 'compare' | 'write' | 'checkOut';

/** What an import would write, without the texts, which may be large. */
export interface ImportPlan extends Omit<Imported, 'files'> {
  readonly files: readonly Omit<NewFile, 'text'>[];
}

export interface Unmerged {
  /** Missing if both sides created the file. */
  readonly base?: string;
  readonly ours: string;
  readonly theirs: string;
}

export interface Backup {
  readonly path: string;
  readonly text: string;
  /** Of the file from which the edit began. */
  readonly stamp?: string;
  /** What that file held, for a merge if it has changed since. */
  readonly base?: string;
  readonly typing?: HalfTyped;
}

/** What was typed into a file's forms and had not reached the file. */
export interface HalfTyped {
  readonly selection: readonly string[];
  readonly fields: readonly {
    /** The accessible names of the field and of the groups around it, the outermost first. */
    readonly labels: readonly string[];
    /** Which of the fields with those labels it is. */
    readonly index: number;
    readonly text: string;
  }[];
}

export interface NativeMenuItem {
  readonly label: string;
  readonly id?: string;
  readonly accelerator?: string;
  readonly enabled?: boolean;
  readonly checked?: boolean;
  /** A null is a separator. */
  readonly items?: readonly (NativeMenuItem | null)[];
}

/** A place in a project file. */
export interface Place {
  readonly node?: string;
  /** The way to a member, as in a problem: `['params', 'key']`, or `['keys', 2]` with no node. */
  readonly member?: readonly (string | number)[];
  readonly line?: number;
  readonly column?: number;
}

/** Whole messages of a linked game. With no bytes its connection has ended, perhaps over a fault. */
export interface Heard {
  readonly bytes?: Uint8Array;
  readonly fault?: string;
}

export type TextAction = 'undo' | 'redo' | 'cut' | 'copy' | 'paste' | 'delete' | 'selectAll';

/** What any window may ask. */
export interface WindowRequests {
  'window.setMenu'(menus: readonly NativeMenuItem[]): void;
  /** Acts on the text field that has the focus. */
  'window.editText'(action: TextAction): void;
  'window.zoom'(direction: 'in' | 'out' | 'reset'): void;
  'window.toggleFullScreen'(): void;
  'app.quit'(): void;
  /** A topic is a page of docs/, or a heading on it, as in `nodes#wait`. */
  'manual.open'(topic?: string): void;
  'manual.close'(): void;
}

/** What the editor window and its debugger may ask. */
export interface WorkspaceRequests {
  /** Closes at once. */
  'window.close'(): void;
  'debugger.open'(): void;
  /** Makes a new channel between the two windows. Each gets its end through `onDebugPort`. */
  'debugger.connect'(): void;
  /** Brings the editor window forward, showing this place if a file is given. */
  'editor.show'(path?: string, place?: Place): void;
  /** Asks where to save a recorded run. Answers the file's name, or nothing when cancelled. */
  'run.save'(suggestedName: string, text: string): string | undefined;
  'run.open'(): { readonly name: string; readonly text: string } | undefined;
  /** The same two for a game's recording. */
  'recording.save'(suggestedName: string, bytes: Uint8Array): string | undefined;
  'recording.open'(): { readonly name: string; readonly bytes: Uint8Array } | undefined;
}

/** What only the editor window may ask. */
export interface EditorRequests {
  'app.start'(): Start;
  'app.setTheme'(theme: Theme): void;
  /** From now on, closing the window only sends `window.closing`. */
  'window.guardClose'(): void;
  'window.cancelClose'(): void;
  'window.setEdited'(edited: boolean): void;
  'project.chooseFolder'(): void;
  'project.create'(): void;
  'project.openSample'(): void;
  'project.openRecent'(root: string): void;
  'project.openInner'(folder: string): void;
  'project.forgetRecent'(root: string): void;
  'project.close'(): void;
  /** These two ask where a project that has gone goes on. They answer nothing when cancelled. */
  'project.find'(): ProjectName | undefined;
  'project.saveElsewhere'(files: readonly OutFile[]): ProjectName | undefined;
  /**
   * The next batch of the files that are `unread`. It holds the node types, and the files in `first`
   * with all that they name, even in a folder that is left out.
   */
  'files.load'(first: string[]): DiskChanges;
  /** Holds every file that the window has not yet been told of. */
  'files.sync'(scope: SyncScope): DiskChanges;
  /** Writes only over the bytes that `stamp` names, or where there is no file. */
  'files.save'(path: string, text: string, stamp: string | undefined): DiskFile | 'changed';
  'files.create'(path: string, text: string): void;
  'files.createFolder'(path: string): void;
  /** Answers the transaction that undoes it, byte for byte. */
  'files.apply'(transaction: Transaction): Transaction;
  'files.copy'(from: string, to: string): void;
  /** Answers false if the system would not take it, as on a network drive. */
  'files.trash'(path: string): boolean;
  'files.deleteForGood'(path: string): void;
  'files.reveal'(path: string): void;
  /** Makes these files writable, as each write does by itself. It throws where that cannot be done. */
  'files.checkOut'(paths: readonly string[]): void;
  'checkOut.setting'(): CheckOutSetting;
  /** The user is asked first, and may decline. An empty command removes the project's. */
  'checkOut.set'(command: string): CheckOutSetting;
  'checkOut.stop'(): void;
  /** A file's text in git's HEAD; nothing if it is not there. */
  'git.committed'(path: string): string | undefined;
  /** All of the project's files in git's HEAD. */
  'git.head'(): Record<string, Uint8Array>;
  /** Nothing unless git is halfway through merging the file. */
  'git.unmerged'(path: string): Unmerged | undefined;
  /** As `espalier git-setup`. */
  'git.setUp'(): void;
  /** The project's files that hold other tools' trees. */
  'import.list'(): string[];
  /** These three say what the next `import.plan` reads. This one answers false when cancelled. */
  'import.choose'(): boolean;
  'import.pick'(path: string): void;
  /** Only the preload may ask this, so a page cannot name a file that the user did not drop. */
  'import.drop'(files: readonly string[]): void;
  /** Writes nothing. Without `keepBoth`, a tree is to replace its earlier import. Nothing if cancelled. */
  'import.plan'(folder: string, keepBoth: boolean): ImportPlan | undefined;
  /** These two end the latest plan. */
  'import.write'(): void;
  'import.cancel'(): void;
  /** Asks where to write. Answers the name of the file or folder, or nothing when cancelled. */
  'export.save'(files: readonly OutFile[]): string | undefined;
  /** The same for a picture or an outline. `name` is the one to suggest, without its ending. */
  'export.saveRendered'(
    name: string,
    ending: 'svg' | 'png' | 'md',
    bytes: Uint8Array,
  ): string | undefined;
  'backups.list'(): Backup[];
  'backups.put'(backup: Backup): void;
  'backups.drop'(path: string): void;

  /** Compares a file with a fresh pack, and brings it up to date if it may. It replaces only a pack. */
  'pack.update'(path: string, bytes: Uint8Array, may: PackAccess): PackState;
  /** In milliseconds since 1970. Nothing if there is no such file. */
  'pack.writtenAt'(path: string): number | undefined;

  /** Listens for games on this port of the loopback address, or with none stops. */
  'link.listen'(port?: number): void;
  /** Waits until a game has something to tell. */
  'link.read'(line: number): Heard;
  'link.send'(line: number, bytes: Uint8Array): void;
  'link.hangUp'(line: number): void;
}

export type Requests = WindowRequests & WorkspaceRequests & EditorRequests;

export interface Events {
  /** A native menu item was chosen. `byKeyboard` is with its shortcut, or with Enter in the open menu. */
  command: [id: string, byKeyboard: boolean];
  /** A hint to ask for `files.sync`. */
  'files.touched': [scope: SyncScope];
  'checkOut.began': [paths: readonly string[]];
  /** No `output` means that the check-out failed. The request that needed it then gives the reason. */
  'checkOut.ended': [paths: readonly string[], output?: string];
  'editor.show': [path: string, place: Place];
  'import.progress': [step: ImportStep];
  'debugger.closed': [];
  /** A game has said hello. Ask for `link.read` until it has ended. */
  'link.game': [line: number];
  'link.refused': [reason: string];
  'manual.show': [topic: string];
  /** Answer with `window.close` or `window.cancelClose`. */
  'window.closing': [];
  'app.theme': [theme: Theme];
  'app.error': [message: string];
}

/** A failure travels as data, since Electron would wrap a thrown error's message in its own. */
export type Reply<T> = { readonly value: T } | { readonly error: string };

/** What the preload gives a page, as `window.espalier`. */
export interface Bridge {
  readonly platform: string;
  /** The factor that View > Interface size has set. */
  zoomFactor(): number;
  request(name: keyof Requests, args: unknown[]): Promise<Reply<unknown>>;
  /** Makes dropped files the sources of the next import. */
  drop(files: readonly File[]): Promise<Reply<unknown>>;
  listen(listener: (name: keyof Events, args: unknown[]) => void): void;
}
