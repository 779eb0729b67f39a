import { defineStore } from 'pinia';
import { ref, watch } from 'vue';
import type { Problem } from '../../runtime/document/problem';
import { sameValue } from '../../runtime/document/same-value';
import type { AnswerTo, ArgumentsOf, Question } from '../../runtime/project/index/service';
import { useDocuments } from '../shell/documents';
import { useProblems } from '../shell/problems';
import { useProject } from '../shell/project';
import { useTabs } from '../shell/tabs';
import { toastError } from '../ui/toasts';
import { startWorker } from '../workers/workers';
import type { CheckWorker } from './check.worker';
import { SentFiles } from './sent-files';

/** An edit is checked once this many milliseconds have passed without another. */
const PAUSE_MS = 120;

/**
 * Keeps the worker's copy of the project in step, unsaved edits included, and with it the problems.
 * The file on show is checked first, and the rest in turns, whose problems show as they are found.
 */
export const useChecking = defineStore('checking', () => {
  const [project, documents, problems, tabs] = [
    useProject(),
    useDocuments(),
    useProblems(),
    useTabs(),
  ];
  const { call: worker } = startWorker<CheckWorker>(
    new Worker(new URL('./check.worker.ts', import.meta.url), { type: 'module' }),
  );
  const sent = new SentFiles();
  const found = new Map<string, readonly Problem[]>();
  /** The files that were sent since problems were last shown. */
  const unshown = new Set<string>();
  /** Counts the changes to the whole project that the worker has been told of. */
  const version = ref(0);
  let isVersionStale = true;
  let isWhole = false;
  let hasWork = false;
  let isWorking = false;
  let typingTimer: ReturnType<typeof setTimeout> | undefined;

  /** Answers whether the worker has all that the window has. The worker takes calls in order. */
  function send(first?: ReadonlySet<string>, holdEdits?: boolean): boolean {
    const { files, isAll } = sent.take(first, holdEdits);
    if (files.size > 0) worker.set(files).catch(toastError);
    for (const path of files.keys()) unshown.add(path);
    isWhole = isAll && project.isLoaded;
    isVersionStale ||= files.size > 0;
    if (isWhole && isVersionStale) version.value++;
    isVersionStale &&= !isWhole;
    return isAll;
  }

  /** Answers whether another turn is needed. */
  async function takeTurn(): Promise<boolean> {
    const { active } = tabs;
    const needed = isWhole || !active ? undefined : sent.neededBy(active);
    const isAll = send(needed, typingTimer !== undefined);
    const wasWhole = isWhole;
    const first = active && (wasWhole || needed) ? [active] : [];
    const { changed, left } = await worker.check(first, wasWhole);
    for (const [path, list] of changed) found.set(path, list);
    for (const path of new Set([...changed.keys(), ...unshown])) {
      const list = problemsOf(path);
      if (!sameValue(list, problems.of(path))) problems.set(path, list);
    }
    unshown.clear();
    problems.left = left + project.unread.size;
    problems.checked ||= wasWhole && left === 0;
    return !isAll || (wasWhole && left > 0);
  }

  async function work(): Promise<void> {
    hasWork = problems.checking = true;
    if (isWorking) return;
    isWorking = true;
    while (hasWork) {
      hasWork = false;
      const isUnfinished = await takeTurn().catch(({ message }: Error) => {
        toastError(`The check failed, so the list of problems may be out of date. ${message}`);
        [problems.checked, problems.left] = [true, 0];
        return false;
      });
      hasWork ||= isUnfinished;
      project.readRest();
    }
    isWorking = false;
    problems.checking = typingTimer !== undefined || !problems.checked;
  }

  function problemsOf(path: string): readonly Problem[] {
    const [file, source, checked = []] = [
      project.onDisk(path),
      sent.sourceOf(path),
      found.get(path),
    ];
    if (!file) return [];
    if (source === file) return file.text === undefined ? checked : [...file.problems, ...checked];
    // The lines of a document's draft are not those of any file.
    return typeof source === 'string' ? checked : checked.map(({ line, column, ...rest }) => rest);
  }

  function workAfterPause(): void {
    problems.checking = true;
    clearTimeout(typingTimer);
    typingTimer = setTimeout(() => {
      typingTimer = undefined;
      void work();
    }, PAUSE_MS);
  }

  /** Asks the index about the project as it is at the moment of the call. */
  async function ask<Q extends Question>(
    question: Q,
    ...args: ArgumentsOf<Q>
  ): Promise<AnswerTo<Q>> {
    if (!project.isLoaded) await project.loaded();
    while (!send());
    return worker.ask(question, args) as Promise<AnswerTo<Q>>;
  }

  watch(() => [project.isLoaded, ...project.files.map(project.onDisk)], work, { immediate: true });
  watch(() => !problems.checked && tabs.active, work);
  watch(
    () => documents.unsaved.map((path) => documents.opened(path)?.history.value),
    workAfterPause,
  );
  return { version, ask };
});
