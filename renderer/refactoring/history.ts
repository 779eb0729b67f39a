import { defineStore } from 'pinia';
import { shallowRef } from 'vue';
import type { Plan, Refactoring } from '../../runtime/project/refactor/plan';
import { tally } from '../project-index/hits';
import { useDocuments } from '../shell/documents';
import type { OpenDocument } from '../shell/documents/open-document';
import { useProject } from '../shell/project';
import { useTabs } from '../shell/tabs';
import { ask } from '../ui/ask';
import { dismissToast, toast, toasts } from '../ui/toasts';
import { plan, preview } from './preview';
import { showReview } from './review';
import { stepOf, take, type Step } from './steps';

const MOST_STEPS = 20;

const WORDS = {
  undo: { verb: 'Undo', done: 'Undone', afresh: 'Change it back…', opposite: 'redo' },
  redo: { verb: 'Redo', done: 'Redone', afresh: 'Do it afresh…', opposite: 'undo' },
} as const;

type Way = keyof typeof WORDS;

interface Entry extends Step {
  /** The refactoring that would do the same to the project as it then is, if there is one. */
  readonly afresh: Refactoring | undefined;
  /** The nodes that the designer was shown when agreeing to it. */
  readonly agreed: ReadonlySet<string>;
  /** The tab that was on show when this was made, and its value then. */
  readonly shown: OpenDocument | undefined;
  readonly value: unknown;
}

class LeftBehind extends Error {
  constructor(
    readonly paths: readonly string[],
    refactoring: Refactoring | undefined,
  ) {
    super(
      refactoring?.kind === 'editTypes'
        ? 'Nodes in these files have come to rely on the type as it is, and would change.'
        : 'These files use the name too, and would be left pointing at nothing.',
    );
  }
}

/** The nodes that a plan names, each with its file. */
const nodesIn = ({ edits, affected, review }: Plan) =>
  [...edits, ...affected, ...review].flatMap(({ path, hits }) =>
    hits.flatMap(({ node }) => (node === undefined ? [] : { path, place: `${path}\n${node}` })),
  );

/** A replacement has none, since it cannot be told from what was there before. Nor has a change of declarations. */
function reverseOf(it: Refactoring | undefined): Refactoring | undefined {
  if (it?.kind === 'editTypes') return { ...it, before: it.after, after: it.before };
  if (!it || !('from' in it) || it.kind === 'replaceType') return undefined;
  return { ...it, from: it.to, to: it.from };
}

/** The refactorings that can be undone and redone, each as one step across all of its files. */
export const useRefactorings = defineStore('refactorings', () => {
  const [documents, tabs] = [useDocuments(), useTabs()];
  const stacks = { undo: shallowRef<readonly Entry[]>([]), redo: shallowRef<readonly Entry[]>([]) };
  let lastToast: number | undefined;
  let isBusy = false;

  const tabOnShow = () => documents.opened(tabs.active ?? '');

  function record(step: Omit<Entry, 'shown' | 'value'>, way: Way, message: string): void {
    const entry = { ...step, shown: tabOnShow(), value: tabOnShow()?.history.value };
    stacks[way].value = [...stacks[way].value.slice(1 - MOST_STEPS), entry];
    if (lastToast !== undefined) dismissToast(lastToast);
    toast(message, { action: { label: WORDS[way].verb, run: () => travel(way, entry) } });
    lastToast = toasts.value.at(-1)?.id;
  }

  function forget(way: Way, entry: Entry): void {
    stacks[way].value = stacks[way].value.filter((other) => other !== entry);
  }

  async function apply(refactoring: Refactoring, plan: Plan): Promise<void> {
    const blank = plan.edits.find(({ path }) => path === plan.creates);
    if (blank) {
      // A file that cannot be checked out must not leave the new one behind.
      await useProject().checkOut([...plan.edits, ...plan.otherEdits].map(({ path }) => path));
      await useProject().create(blank.path, blank.before);
    }
    const undoing = await take(stepOf(plan), 'do');
    stacks.redo.value = [];
    const changes = plan.edits.length > 0 ? `, with ${tally(plan.edits, 'change')}` : '';
    const message = `${plan.title.replace(/^\w+/, '$&d')}${changes}.`;
    const agreed = new Set(nodesIn(plan).map(({ place }) => place));
    record({ ...undoing, afresh: reverseOf(refactoring), agreed }, 'undo', message);
  }

  /** The step knows only the files of its time. It throws rather than leave later users behind. */
  async function takeWholly(way: Way, entry: Entry, isForced: boolean): Promise<void> {
    const planned = entry.afresh && (await plan(entry.afresh));
    const now = planned && 'edits' in planned ? planned : undefined;
    const isCovered = (path: string) =>
      entry.transaction.writes.some((write) => write.path === path) ||
      entry.tabs.some(({ tab }) => tab === documents.opened(path));
    const { afresh, agreed } = entry;
    const unseen =
      now && afresh?.kind === 'editTypes'
        ? nodesIn(now).filter(({ place }) => !agreed.has(place))
        : [];
    const concerned = new Set(
      [...(now ? [...now.edits, ...now.otherEdits] : []), ...unseen].map(({ path }) => path),
    );
    const others = [...concerned].filter((path) => !isCovered(path));
    if (others.length > 0 && !isForced) throw new LeftBehind(others, afresh);
    const back = await take(entry, way);
    forget(way, entry);
    // Undoing an edit to a type also puts its nodes back, which leaves nothing to review.
    if (now)
      showReview(afresh?.kind === 'editTypes' && way === 'undo' ? { ...now, review: [] } : now);
    const { opposite, done } = WORDS[way];
    record({ ...back, afresh: reverseOf(afresh), agreed }, opposite, `${done}: ${entry.title}.`);
  }

  /** `tab` is the one whose own history must not be stuck behind a step that cannot be taken. */
  async function travel(way: Way, entry = stacks[way].value.at(-1), tab?: OpenDocument) {
    // A held key repeats faster than the disk answers.
    if (!entry || isBusy) return;
    documents.flush();
    isBusy = true;
    try {
      await takeWholly(way, entry, false).catch((error) => offerWaysOut(way, entry, error, tab));
    } finally {
      isBusy = false;
    }
  }

  async function offerWaysOut(way: Way, entry: Entry, error: Error, tab?: OpenDocument) {
    const { verb, afresh } = WORDS[way];
    const [anyway, alone] = [`${verb} anyway`, `${verb} in this file only`];
    const items = error instanceof LeftBehind ? error.paths : undefined;
    const choices = [
      ...(entry.afresh ? [afresh] : []),
      ...(items ? [anyway] : tab?.history[`${way}Label`].value ? [alone] : []),
    ];
    if (choices.length === 0) throw error;
    const title = `Could not ${way} “${entry.title}” everywhere`;
    const answer = await ask({ title, message: error.message, items, choices });
    if (answer === anyway) await takeWholly(way, entry, true);
    else if (answer === alone) {
      tab!.history[way]();
      forget(way, entry);
    } else if (answer === afresh && (await preview(entry.afresh!))) forget(way, entry);
  }

  /** A refactoring is next if it was the last thing done to the tab on show, or done from it. */
  function next(way: Way): (() => Promise<void>) | undefined {
    const tab = tabOnShow();
    const label = tab?.history[`${way}Label`].value;
    const entry = stacks[way].value.findLast((it) => {
      const change = it.tabs.find((each) => each.tab === tab && each.from !== each.to);
      if (change) return change.from === tab!.history.value && label === it.title;
      if (it.shown === tab) return it.value === tab?.history.value;
      return label === undefined && it.transaction.writes.some(({ path }) => path === tabs.active);
    });
    return entry && (() => travel(way, entry, tab));
  }

  return { apply, travel, next, can: (way: Way) => stacks[way].value.length > 0 };
});
