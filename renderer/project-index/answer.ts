import { ref, shallowRef, watch } from 'vue';
import type { AnswerTo, ArgumentsOf, Question } from '../../runtime/project/index/service';
import { toastError } from '../ui/toasts';
import { useChecking } from './checking';

/**
 * The index's answer to a question, which follows the arguments and the project for as long as the
 * component lasts. One question is under way at a time, so typing does not pile them up.
 */
export function useAnswer<Q extends Question>(
  question: Q,
  args: () => Readonly<ArgumentsOf<Q>> | undefined,
) {
  const checking = useChecking();
  const answer = shallowRef<AnswerTo<Q>>();
  /** The answer is to an earlier question, or there is none yet. */
  const isBehind = ref(false);
  let wanted: ArgumentsOf<Q> | undefined;
  let isStale = false;

  async function catchUp(): Promise<void> {
    isBehind.value = true;
    while (isStale) {
      isStale = false;
      const found = wanted && (await checking.ask(question, ...wanted).catch(toastError));
      answer.value = (wanted && found) || undefined;
    }
    isBehind.value = false;
  }

  watch(
    [args, () => checking.version],
    ([now]) => {
      [wanted, isStale] = [now as ArgumentsOf<Q> | undefined, true];
      if (!isBehind.value) void catchUp();
    },
    { immediate: true },
  );
  return { answer, isBehind };
}
