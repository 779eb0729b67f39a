import type { Transaction } from '../../main/ipc/contract';
import { BUILT_IN, catalogueOf } from '../../runtime/catalogue';
import { readNodeTypes } from '../../runtime/document/node-types-file';
import { fileKind, fileName, isWithin, movedPath } from '../../runtime/document/paths';
import { sameValue } from '../../runtime/document/same-value';
import type { TreeDocument } from '../../runtime/document/tree';
import type { FileEdit, Plan } from '../../runtime/project/refactor/plan';
import { writeTreeUnder } from '../../runtime/project/refactor/unsaved-defaults';
import { useCatalogue } from '../shell/catalogue';
import { useDocuments } from '../shell/documents';
import type { OpenDocument } from '../shell/documents/open-document';
import { useFeatures } from '../shell/features';
import { request } from '../shell/host';
import { useProject } from '../shell/project';
import { useTabs } from '../shell/tabs';

export type Direction = 'do' | 'undo' | 'redo';

/** What a step does to an open tab. */
interface TabChange {
  readonly tab: OpenDocument;
  readonly from: unknown;
  readonly to: unknown;
  /** Of the file that the tab stood on when this was worked out. */
  readonly stamp: string | undefined;
  /** What the file on disk will hold, if it is written. */
  readonly saved: unknown;
}

/** A refactoring or its undoing, ready to be taken: on disk, and in the open tabs. */
export interface Step {
  readonly title: string;
  readonly transaction: Transaction;
  readonly tabs: readonly TabChange[];
}

/**
 * The version of each unsaved file that the index does not hold: the text on disk or, where the
 * file has been deleted, the tab's.
 */
export function otherVersions(): Map<string, string> {
  const [project, documents] = [useProject(), useDocuments()];
  return new Map(
    documents.unsaved.flatMap((path) => {
      const file = project.onDisk(path);
      const text = file ? file.text : documents.opened(path)!.draft();
      return text === undefined ? [] : [[path, text] as const];
    }),
  );
}

/** An unsaved tab takes the change and stays unsaved. Its file takes the same change, and no other. */
export function stepOf({ title, move, edits, otherEdits }: Plan): Step {
  const [project, documents] = [useProject(), useDocuments()];
  const [seen, others] = [edits, otherEdits].map(
    (list) => new Map(list.map((it) => [it.path, it])),
  );
  const writes: Transaction['writes'][number][] = [];
  const tabs: TabChange[] = [];
  for (const path of new Set([...seen!.keys(), ...others!.keys()])) {
    const [file, tab, isDirty] = [
      project.onDisk(path),
      documents.opened(path),
      documents.isDirty(path),
    ];
    const onDisk = file && (isDirty ? others : seen)!.get(path);
    const inTab = (file ? seen : others)!.get(path);
    if (
      (onDisk && onDisk.before !== file.text) ||
      (isDirty && inTab && inTab.before !== tab!.draft())
    ) {
      throw new Error(`${path} has changed in the meantime, so nothing was done. Try again.`);
    }
    if (onDisk) writes.push({ path, contents: onDisk.after, stamp: file.stamp });
    if (!tab) continue;
    const read = (edit: FileEdit) => edit.document ?? tab.codec.read(edit.after, path).document;
    const from = tab.history.value;
    const to = inTab ? read(inTab) : from;
    const saved = isDirty && onDisk ? read(onDisk) : to;
    tabs.push({ tab, from, to, stamp: tab.base.value.stamp, saved });
  }
  return { title, transaction: { writes, move }, tabs };
}

/** A tab's text after a step. What a tree leaves out depends on the node types that there will then be. */
function textAfter({ transaction, tabs }: Step, path: string, { tab, to }: TabChange): string {
  if (fileKind(path) !== 'tree' || tab.form !== 'document') return tab.codec.write(to);
  const [documents, catalogue] = [useDocuments(), useCatalogue()];
  const [shown, saved] = [new Map(catalogue.files), new Map(catalogue.savedFiles)];
  for (const home of shown.keys()) {
    const text = transaction.writes.find((write) => write.path === home)?.contents;
    const written =
      typeof text === 'string' ? readNodeTypes(home, text, BUILT_IN.types).document : undefined;
    const inTab = tabs.find((it) => it.tab === documents.opened(home))?.to as typeof written;
    shown.set(home, inTab ?? written ?? shown.get(home)!);
    if (written) saved.set(home, written);
  }
  return writeTreeUnder(to as TreeDocument, catalogueOf(shown).types, catalogueOf(saved).types);
}

/** Takes a step wholly, or throws and changes nothing. Answers the step that takes it back. */
export async function take(step: Step, direction: Direction): Promise<Step> {
  const [project, documents, strip] = [useProject(), useDocuments(), useTabs()];
  const { title } = step;
  const { move } = step.transaction;
  const writes = new Map(step.transaction.writes.map((write) => [write.path, write]));
  const open = documents.paths.flatMap((path) => {
    const tab = documents.opened(path)!;
    const change = step.tabs.find((it) => it.tab === tab);
    if (change ? !sameValue(tab.history.value, change.from) : writes.has(path) && tab.dirty.value) {
      throw new Error(`${fileName(path)} has been edited since. Undo those edits first.`);
    }
    if (!change) return [];
    const { stamp } = tab.base.value;
    if (stamp === undefined || stamp === change.stamp || tab.dirty.value)
      return { ...change, path };
    // It has been saved since, so the file now follows the tab.
    writes.set(path, { path, contents: textAfter(step, path, change), stamp });
    return { ...change, path, saved: change.to };
  });
  const orphan =
    move && documents.paths.find((path) => isWithin(path, move.to) && !project.onDisk(path));
  if (orphan)
    throw new Error(`The tab of the deleted ${orphan} is in the way. Save or close it first.`);

  let undoing!: Transaction;
  const tabs: TabChange[] = [];
  await project.change(
    async () =>
      (undoing = await request('files.apply', {
        ...step.transaction,
        writes: [...writes.values()],
      })),
    () => {
      const stamps = new Map(
        [...writes.keys()].map((path, at) => [path, undoing.writes[at]!.stamp]),
      );
      for (const { tab, path, from, to, saved } of open) {
        // Typed into while the disk was busy: it is left to meet the new file as any change on disk.
        if (!sameValue(tab.history.value, from)) continue;
        const { history, base } = tab;
        const before = base.value;
        if (direction !== 'do' && from !== to && history[`${direction}Label`].value === title)
          history[direction]();
        history.edit(title, () => to);
        if (writes.has(path) && writes.get(path)!.stamp === before.stamp) {
          base.value = { value: saved, stamp: stamps.get(path) };
        }
        tabs.push({
          tab,
          from: history.value,
          to: from === to ? history.value : from,
          stamp: base.value.stamp,
          saved: before.value,
        });
      }
      for (const path of move ? strip.paths : []) {
        if (isWithin(path, move!.from)) strip.move(path, movedPath(path, move!));
      }
    },
  );
  if (move)
    for (const feature of useFeatures().all) feature.onMove?.((path) => movedPath(path, move));
  return { title, transaction: undoing, tabs };
}
