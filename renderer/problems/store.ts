import { defineStore } from 'pinia';
import { computed, ref } from 'vue';
import type { Problem } from '../../runtime/document/problem';
import { useDocuments } from '../shell/documents';
import { useProblems } from '../shell/problems';
import { useTabs } from '../shell/tabs';

const UNREADABLE = ['merge-conflict', 'syntax', 'newer-version', 'bad-encoding', 'unreadable-file'];

/** The Problems panel's view of the list. */
export const useProblemList = defineStore('problem-list', () => {
  const problems = useProblems();
  const tabs = useTabs();

  const filter = ref('');
  const onlyOpenFile = ref(false);
  const current = ref(-1);

  /** Errors first, then by file. A file that cannot be read leads, since other errors follow from it. */
  const shown = computed(() => {
    const words = filter.value.toLowerCase().split(/\s+/);
    const fits = ({ message, file, code }: Problem) =>
      words.every((word) => `${message} ${file} ${code}`.toLowerCase().includes(word));
    const all = onlyOpenFile.value
      ? problems.of(tabs.active)
      : problems.files.toSorted().flatMap(problems.of);
    const { error = [], warning = [] } = Object.groupBy(all.filter(fits), (one) => one.severity);
    const leads = (one: Problem) => Number(UNREADABLE.includes(one.code));
    return [...error.sort((a, b) => leads(b) - leads(a)), ...warning];
  });

  function show(index: number, focus: boolean): void {
    const problem = shown.value[index];
    if (!problem) return;
    current.value = index;
    const { file, node, path: member, line, column } = problem;
    const isTree = useDocuments().get('tree', file) !== undefined;
    tabs.open(file, { node: isTree ? node : undefined, member, line, column }, { focus });
  }

  function step(by: 1 | -1): void {
    const { length } = shown.value;
    show(current.value < 0 && by < 0 ? length - 1 : (current.value + by + length) % length, true);
  }

  return { filter, onlyOpenFile, current, shown, show, step };
});
