import { defineStore } from 'pinia';
import { computed, shallowRef } from 'vue';
import type { Declaring } from '../../runtime/document/key-set';
import { treeOrSetAt } from '../forms/declaring';
import { useDocuments } from '../shell/documents';
import { useLayout } from '../shell/layout';
import { useTabs } from '../shell/tabs';

const ROOMY_HEIGHT = 300;

/** An edit of one file that was made while another was on show. */
interface Step {
  readonly shown: string;
  readonly shownValue: unknown;
  readonly path: string;
  readonly before: unknown;
  readonly after: unknown;
}

export const useTuning = defineStore('tuning', () => {
  const [documents, tabs] = [useDocuments(), useTabs()];
  const steps = { undo: shallowRef<readonly Step[]>([]), redo: shallowRef<readonly Step[]>([]) };
  /** The tree or key set that was on show last. */
  const lastShown = shallowRef('');
  const historyOf = (path: string) => documents.opened(path)?.history;

  /** Lets Undo reach the last step in `path` from the file on show. */
  function noteStep(path: string): void {
    const [shown, history] = [tabs.active, historyOf(path)];
    if (!shown || shown === path || !history) return;
    const [before, after] = [history.peek('undo'), history.value];
    const step = { shown, shownValue: historyOf(shown)?.value, path, before, after };
    steps.undo.value = [...steps.undo.value, step];
    steps.redo.value = [];
  }

  return {
    lastShown,
    /** The file in the table. */
    subject: computed(() => (treeOrSetAt(lastShown.value) ? lastShown.value : undefined)),
    filter: shallowRef(''),
    onlyChanged: shallowRef(false),
    noteStep,
    edit(path: string, label: string, change: (document: Declaring) => Declaring): void {
      const before = documents.documentAt(path);
      documents.edit(path, label, change);
      if (documents.documentAt(path) !== before) noteStep(path);
    },
    /** The unsaved files whose latest change was made, or taken back, while `shown` was on show. */
    editedFrom(shown: string): string[] {
      const leftBy = (side: 'before' | 'after') => (step: Step) =>
        step.shown === shown && historyOf(step.path)?.value === step[side];
      const latest = [
        ...steps.undo.value.filter(leftBy('after')),
        ...steps.redo.value.filter(leftBy('before')),
      ];
      return [...new Set(latest.map(({ path }) => path))].filter(documents.isDirty);
    },
    /** The way to take back, or make again, a step in another file, if that is the next one. */
    widerStep(direction: 'undo' | 'redo'): (() => void) | undefined {
      const [from, to] = direction === 'undo' ? [steps.undo, steps.redo] : [steps.redo, steps.undo];
      const step = from.value.at(-1);
      if (!step || tabs.active !== step.shown) return undefined;
      const history = historyOf(step.path);
      const [now, next] =
        direction === 'undo' ? [step.after, step.before] : [step.before, step.after];
      if (historyOf(step.shown)?.value !== step.shownValue) return undefined;
      if (!history || history.value !== now || history.peek(direction) !== next) return undefined;
      return () => {
        history[direction]();
        from.value = from.value.slice(0, -1);
        to.value = [...to.value, step];
      };
    },
  };
});

export function showTuning(): void {
  const layout = useLayout();
  layout.bottomHeight = Math.max(layout.bottomHeight, ROOMY_HEIGHT);
  layout.showBottomPanel('tuning');
}
