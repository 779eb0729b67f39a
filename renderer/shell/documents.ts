import { defineStore } from 'pinia';
import { computed, shallowReactive, watch } from 'vue';
import type { Backup, DiskFile } from '../../main/ipc/contract';
import { fileKind } from '../../runtime/document/paths';
import type { Documents } from '../../runtime/project/check/project-files';
import { commitDrafts } from '../ui/drafts';
import { TypedEdit } from '../ui/typed-edit';
import type { Gesture, History } from './documents/history';
import { contentsOf, OpenDocument, type Contents } from './documents/open-document';
import { useFeatures } from './features';
import { request } from './host';
import { useProject } from './project';

/** The project's own file is edited as text. */
type DocumentKind = Exclude<keyof Documents, 'project'>;

/** Every file as the user sees it. Documents are immutable, and change only through this store. */
export const useDocuments = defineStore('documents', () => {
  const project = useProject();
  const features = useFeatures();
  const opened = shallowReactive(new Map<string, OpenDocument>());
  const parsed = new WeakMap<DiskFile, Contents>();

  const codecFor = (path: string) => features.editorFor(path)?.codec;

  function parse(file: DiskFile): Contents {
    if (!parsed.has(file)) parsed.set(file, contentsOf(file, codecFor(file.path)));
    return parsed.get(file)!;
  }

  function fromDisk(file: DiskFile): OpenDocument {
    return new OpenDocument(parse(file), codecFor(file.path), file.stamp);
  }

  function open(path: string): OpenDocument {
    if (!opened.has(path)) {
      const file = project.onDisk(path);
      if (!file) throw new Error(`There is no file named "${path}" in this project.`);
      opened.set(path, fromDisk(file));
    }
    return opened.get(path)!;
  }

  function historyOf<D>(path: string): History<D> {
    const { form, history } = open(path);
    if (form !== 'document') throw new Error(`"${path}" cannot be read. Mend its text first.`);
    return history as History<D>;
  }

  /** A file's document of whatever kind, open or closed. Nothing if it is missing or cannot be read. */
  function documentAt(path: string): unknown {
    const tab = opened.get(path);
    if (tab) return tab.form === 'document' ? tab.history.value : undefined;
    return savedAt(path);
  }

  function savedAt(path: string): unknown {
    const file = project.onDisk(path);
    const contents = file && parse(file);
    return contents?.form === 'document' ? contents.value : undefined;
  }

  /** As `documentAt`, but also nothing for a file of another kind. */
  function get<Kind extends DocumentKind>(kind: Kind, path: string): Documents[Kind] | undefined {
    return fileKind(path) === kind ? (documentAt(path) as Documents[Kind]) : undefined;
  }

  /** As `get`, but as it is on disk, whatever its tab holds. */
  function saved<Kind extends DocumentKind>(kind: Kind, path: string): Documents[Kind] | undefined {
    return fileKind(path) === kind ? (savedAt(path) as Documents[Kind]) : undefined;
  }

  /** A file's text, open or closed, as it would be saved. */
  function textOf(path: string): string | undefined {
    const tab = opened.get(path);
    return tab?.dirty.value ? tab.codec.write(tab.history.value) : project.onDisk(path)?.text;
  }

  /** Takes what is on disk. Where the form allows, that is a step that can be undone. */
  function reload(path: string): void {
    const [tab, file] = [opened.get(path), project.onDisk(path)];
    if (!tab || !file) return;
    const { form, value, fault } = parse(file);
    if (form !== tab.form) return void opened.set(path, fromDisk(file));
    tab.history.edit('Reload from disk', () => value);
    tab.base.value = { value: tab.history.value, stamp: file.stamp };
    tab.fault.value = fault;
    tab.conflict.value = false;
  }

  /** Keeps the edits, so that saving replaces what is now on disk. */
  function keepEdits(path: string): void {
    const [tab, file] = [opened.get(path), project.onDisk(path)];
    if (!tab) return;
    const contents = file && parse(file);
    const value = contents?.form === tab.form ? contents.value : undefined;
    tab.base.value = { value, stamp: file?.stamp };
    tab.conflict.value = false;
  }

  /** What a merge with the disk needs. */
  function versionsOf(path: string) {
    const [tab, file] = [opened.get(path), project.onDisk(path)];
    const disk = file && parse(file);
    const base = tab?.base.value.value;
    if (tab?.form !== 'document' || disk?.form !== 'document') return undefined;
    return base === undefined ? undefined : { base, ours: tab.history.value, theirs: disk.value };
  }

  function followDisk(path: string, tab: OpenDocument): void {
    const file = project.onDisk(path);
    // A branch switch removes a file and brings it back, so the base is kept meanwhile.
    tab.isMissing.value = !file;
    if (!file || file.stamp === tab.base.value.stamp) return void (tab.conflict.value = false);
    tab.settle();
    const disk = parse(file);
    const onDisk = disk.form === tab.form ? tab.codec.write(disk.value) : file.text;
    const matches = (value: unknown) => value !== undefined && tab.codec.write(value) === onDisk;
    if (!tab.isEdited.value || tab.form === 'unreadable' || matches(tab.history.value))
      reload(path);
    // Other line ends or another encoding are no change to merge.
    else if (disk.form === tab.form && matches(tab.base.value.value)) keepEdits(path);
    else tab.conflict.value = true;
  }

  watch(
    () => [...opened].map(([path, tab]) => [path, tab, project.onDisk(path)] as const),
    (tabs) => tabs.forEach(([path, tab]) => followDisk(path, tab)),
  );

  /** Answers false, and writes nothing, if the file on disk is not the one that was edited. */
  async function write(path: string): Promise<boolean> {
    const done = await project.inTurn(async () => {
      const tab = opened.get(path);
      tab?.settle();
      if (!tab?.dirty.value) return true;
      tab.history.endStep();
      const { value } = tab.history;
      const file = await request('files.save', path, tab.codec.write(value), tab.base.value.stamp);
      if (file === 'changed') return false;
      tab.base.value = { value, stamp: file.stamp };
      tab.isMissing.value = false;
      project.wrote(file);
      // Mended text goes back to its own editor.
      if (tab.form === 'text' && !tab.dirty.value) reload(path);
      return true;
    });
    if (!done) await project.sync();
    return done;
  }

  /** Opens a file with the unsaved work of an earlier session on top. */
  function restore({ path, text, stamp, base }: Backup): void {
    const codec = codecFor(path);
    const contents = contentsOf({ path, text, problems: [] }, codec);
    const file = project.onDisk(path);
    const sameForm = file && parse(file).form === contents.form;
    const tab = sameForm ? fromDisk(file) : new OpenDocument(contents, codec, undefined);
    tab.history.edit('Restore unsaved changes', () => contents.value);
    tab.isMissing.value = !file;
    if (tab.dirty.value && stamp !== tab.base.value.stamp) {
      const began =
        base === undefined ? base : contentsOf({ path, text: base, problems: [] }, codec);
      tab.base.value = { value: began?.form === contents.form ? began.value : undefined, stamp };
    }
    opened.set(path, tab);
  }

  return {
    get,
    documentAt,
    saved,
    textOf,
    /** One undo step, or one for a run of edits with the same `mergeKey` or `TypedEdit`. A closed file gets a tab. */
    edit<D>(path: string, label: string, change: (document: D) => D, mergeKey?: string): void {
      const [history, typing] = [historyOf<D>(path), TypedEdit.running];
      if (typing) typing.join(history, () => history.begin(label)).update(change);
      else history.edit(label, change, mergeKey);
    },
    begin: <D>(path: string, label: string): Gesture<D> => historyOf<D>(path).begin(label),
    undo: (path: string) => opened.get(path)?.history.undo(),
    redo: (path: string) => opened.get(path)?.history.redo(),
    isDirty: (path: string) => opened.get(path)?.dirty.value ?? false,
    /** Commits what is half typed into a field. Call it before acting on the documents as a whole. */
    flush: commitDrafts,

    paths: computed(() => [...opened.keys()]),
    unsaved: computed(() => [...opened].filter(([, tab]) => tab.dirty.value).map(([path]) => path)),
    opened: (path: string) => opened.get(path),
    open,
    /** Drops any unsaved edits. */
    close: (path: string) => void opened.delete(path),
    move(from: string, to: string): void {
      const tab = opened.get(from);
      opened.delete(from);
      if (tab) opened.set(to, tab);
    },
    write,
    reload,
    keepEdits,
    versionsOf,
    restore,
  };
});
