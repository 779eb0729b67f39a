import { defineStore } from 'pinia';
import { ref, shallowRef } from 'vue';
import type { ImportPlan } from '../../main/ipc/contract';
import { fileKind, folderOf } from '../../runtime/document/paths';
import type { ImportStep } from '../../runtime/formats/progress';
import { useDocuments } from '../shell/documents';
import { onHost, request } from '../shell/host';
import { useLayout } from '../shell/layout';
import { useProject } from '../shell/project';
import { useTabs } from '../shell/tabs';
import { toast } from '../ui/toasts';

/** An import that is done within this time shows no progress. */
const QUIET_MS = 600;

export type ClashAnswer = 'replace' | 'cancel' | { readonly keepBothIn: string };

/** The question of what to do with an import whose files the project has already. */
export interface Clash {
  readonly paths: readonly string[];
  /** Where the import was meant to go. */
  readonly folder: string;
  answer(answer: ClashAnswer): void;
}

export const useImports = defineStore('imports', () => {
  const project = useProject();
  const documents = useDocuments();
  /** The project's files that hold other tools' trees. */
  const importable = shallowRef<ReadonlySet<string>>(new Set());
  /** The latest import, for as long as its report is on show. */
  const latest = shallowRef<ImportPlan>();
  /** Tells one import's report from the next. */
  const count = ref(0);
  const progress = shallowRef<ImportStep>();
  const clash = shallowRef<Clash>();
  let isBusy = false;

  /** An equal file needs no question, unless it has unsaved edits or is a tree in another folder. */
  function isClash({ path, state, format }: ImportPlan['files'][number], folder: string): boolean {
    if (state !== 'unchanged') return state === 'replaces';
    return documents.isDirty(path) || (format !== undefined && folderOf(path) !== folder);
  }

  async function refresh(): Promise<void> {
    const paths = await request('import.list');
    if (paths.join('\n') !== [...importable.value].join('\n')) importable.value = new Set(paths);
  }

  /** Nothing if it is cancelled. */
  async function plan(folder: string, keepBoth: boolean): Promise<ImportPlan | undefined> {
    let step: ImportStep = { doing: 'Starting', share: 0 };
    const timer = setTimeout(() => (progress.value = step), QUIET_MS);
    const stopListening = onHost('import.progress', (next) => {
      step = next;
      if (progress.value) progress.value = next;
    });
    try {
      return await request('import.plan', folder, keepBoth);
    } finally {
      clearTimeout(timer);
      stopListening();
      progress.value = undefined;
    }
  }

  const cancel = () => request('import.cancel');

  /** The plan to write, once the user has said what becomes of the files that the project has. */
  async function settle(
    folder: string,
  ): Promise<(ImportPlan & { replaced?: string[] }) | undefined> {
    const first = await plan(folder, false);
    const paths = first?.files.filter((file) => isClash(file, folder)).map(({ path }) => path);
    if (!first || !paths?.length) return first;
    const answer = await new Promise<ClashAnswer>(
      (resolve) => (clash.value = { paths, folder, answer: resolve }),
    );
    clash.value = undefined;
    if (answer === 'replace') return { ...first, replaced: paths };
    if (answer === 'cancel') return void (await cancel());
    return plan(answer.keepBothIn, true);
  }

  /** Answers what was written, or nothing if the import was cancelled. */
  async function write(folder: string): Promise<ImportPlan | undefined> {
    const done = await settle(folder);
    if (!done) return undefined;
    await project.change(() => request('import.write'));
    // Replace gives up unsaved edits too. The reload is a step that can be undone.
    for (const path of done.replaced ?? []) if (documents.isDirty(path)) documents.reload(path);
    return done;
  }

  /** Imports the files that the main process was last given. */
  async function run(folder: string): Promise<void> {
    if (isBusy) return toast('Another import is under way. Finish or cancel it first.');
    isBusy = true;
    const done = await write(folder).finally(() => (isBusy = false));
    if (!done) return;
    const { files, report, problems } = done;
    latest.value = report.length + problems.length > 0 ? done : undefined;
    count.value++;
    if (latest.value) useLayout().showBottomPanel('import');
    if (files[0]) useTabs().open(files[0].path);
    const trees = files.filter(({ path }) => fileKind(path) === 'tree').length;
    if (files.length > 0 && files.every(({ state }) => state === 'unchanged'))
      toast('That is in the project already.');
    else if (trees > 0) toast(`Imported ${trees === 1 ? 'the tree' : `${trees} trees`}.`);
    else if (files.length > 0) toast('Imported the node types.');
    else if (!latest.value) toast('That holds no tree or node type.');
  }

  async function fromProject(path: string): Promise<void> {
    await request('import.pick', path);
    await run(folderOf(path));
  }

  async function choose(folder: string): Promise<void> {
    if (await request('import.choose')) await run(folder);
  }

  return { importable, latest, count, progress, clash, refresh, run, cancel, choose, fromProject };
});
