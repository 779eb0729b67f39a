import type { TreeDocument } from '../../document/tree';
import type { Interest, Sentence, Why } from '../protocol';
import { intervalText } from '../record/population';
import type { Snapshot } from './snapshot';
import { explainAbort, type Abort } from './abort';
import { abortMoment, midAbortWords } from './abort-moment';
import { causeOfFailure, reasonWords } from './failure';
import { lastWritersWords, storyOf } from './keys';
import { allScoresWords } from './scores';
import { valuesWords } from './tests';
import { holdersWords } from './tokens';
import { explainNode } from './why-not';
import { authorWords, capitalised, ENDINGS, joined, nodeWords, say, writeWords } from './words';

const MOST_ABORTS = 12;

/** Repeats are looked for among this many of the latest aborts. */
const FURTHEST = 1000;
/** Two aborts that take turns are each a repeat when they come this many seconds apart, or less. */
const TURNS = 1.25;

export function whyOf(
  snapshot: Snapshot,
  { node, key }: Pick<Interest, 'node' | 'key'>,
  tree?: TreeDocument,
): Why {
  const { record, moment, count, times } = snapshot;
  const atEvent = moment.event !== undefined && record.entries[count - 1]?.at === moment.at;
  return {
    event: atEvent ? capitalised(explainEvent(snapshot, count - 1)) : undefined,
    node: node && joined([paceWords(snapshot), explainNode(snapshot, node, tree)]),
    key: key === undefined ? undefined : storyOf(snapshot, key),
    recordedFrom: record.from,
    aborts: groupedAborts(snapshot).map(({ index, count }) => {
      const tell = () => ({
        moment: abortMoment(record, index),
        time: times.timeOf(record.entries[index]!.at),
        sentence: explainAbort(snapshot, index),
      });
      // An input may yet be added to the step on show.
      const isPast = record.entries[index]!.at < moment.at;
      return { ...(isPast ? record.wordsFor(index, tell) : tell()), count };
    }),
  };
}

/**
 * Words on the agent's pause or interval. They come first, since nothing is tested or ticked
 * between its turns.
 */
function paceWords({ pace }: Snapshot): Sentence {
  if (pace?.paused) return ['The game has paused this agent, so nothing in its tree goes on.'];
  if (!pace?.interval) return [];
  return [`The game gives this agent a turn only every ${intervalText(pace)}.`];
}

/**
 * The latest aborts, newest first. Aborts in a row of the same branch by the same node are grouped,
 * and counted.
 */
function groupedAborts({ record, latest: { aborts }, times }: Snapshot) {
  const groups: { index: number; is: Abort; count: number; time: number }[] = [];
  for (let i = aborts.length - 1; i >= Math.max(0, aborts.length - FURTHEST); i--) {
    const index = aborts[i]!;
    const [is, time] = [
      record.entries[index]!.is as Abort,
      times.timeOf(record.entries[index]!.at),
    ];
    const isAlike = ({ is: it }: (typeof groups)[number]) =>
      it.node === is.node && it.by === is.by && it.reason === is.reason && it.host === is.host;
    const [last, before] = [groups.at(-1), groups.at(-2)];
    const takesTurns = before && isAlike(before) && before.time - time <= TURNS;
    const group = last && isAlike(last) ? last : takesTurns && before;
    if (group) Object.assign(group, { count: group.count + 1, time });
    else if (groups.length < MOST_ABORTS) groups.push({ index, is, count: 1, time });
    else break;
  }
  return groups;
}

function explainEvent(snapshot: Snapshot, index: number): Sentence {
  const { nodes, record } = snapshot;
  const { is } = record.entries[index]!;
  if (is.event === 'write') {
    if (is.role === 'key') return say`${writeWords(snapshot, index)}.`;
    return is.role === 'cooldown' ? ['A cooldown started.'] : say`The timestamp ${is.key} changed.`;
  }
  if (is.event === 'event') return say`${authorWords(snapshot, index)} sent ${is.name}.`;
  const name = is.node ? nodeWords(nodes, is.node) : ['A script'];
  switch (is.event) {
    case 'enter':
      if (is.node.kind !== 'condition') return say`${name} was entered.`;
      return say`${name} passed${valuesWords(snapshot, is.node, index)}.`;
    case 'exit':
      return (
        midAbortWords(snapshot, index) ??
        say`${name} ${ENDINGS[is.status]}${reasonWords(snapshot, index)}${causeOfFailure(snapshot, index)}.`
      );
    case 'service':
      return say`${name} ran.`;
    case 'refuse':
      return joined([
        say`${name} refused${valuesWords(snapshot, is.node, index)}.`,
        lastWritersWords(snapshot, is.node),
      ]);
    case 'abort':
      return explainAbort(snapshot, index);
    case 'transition':
      return say`${name} took its transition ${is.trigger} “${is.cause}”.`;
    case 'scores':
      return say`In ${name}, ${allScoresWords(snapshot, index)}.`;
    case 'hold':
      return say`${name} ${is.holding ? 'began to hold off' : 'stopped holding off'} aborts from above.`;
    case 'wait':
      return say`${name} saw a change, and waits for an uninterruptible branch to end.`;
    case 'token': {
      const holders = holdersWords(snapshot, index, 'now');
      return say`${name} did not pass${holders.length > 0 ? say`: ${holders}` : []}.`;
    }
    case 'signal':
      return say`${name} emitted ${is.name}.`;
    case 'log':
      return say`${name} logged “${is.message}”.`;
    case 'error':
      return say`${name} went wrong: ${is.message}`;
  }
}
