import type { TreeDocument } from '../../document/tree';
import type { NodeRef, Sentence, Why } from '../protocol';
import type { Snapshot } from './snapshot';
import { explainAbort } from './abort';
import { allScoresWords } from './scores';
import { valuesWords } from './tests';
import { holdersWords } from './tokens';
import { explainNode } from './why-not';
import { authorWords, capitalised, ENDINGS, nodeWords, say, writeWords } from './words';

const MOST_ABORTS = 12;

export function whyOf(snapshot: Snapshot, node?: NodeRef, tree?: TreeDocument): Why {
  const { record, latest, moment, count, times } = snapshot;
  const atEvent = moment.event !== undefined && record.entries[count - 1]?.at === moment.at;
  return {
    event: atEvent ? capitalised(explainEvent(snapshot, count - 1)) : undefined,
    node: node && explainNode(snapshot, node, tree),
    aborts: latest.aborts
      .slice(-MOST_ABORTS)
      .reverse()
      .map((index) => {
        const tell = () => ({
          moment: record.afterAbort(index),
          time: times.timeOf(record.entries[index]!.at),
          sentence: explainAbort(snapshot, index),
        });
        // An input may yet be added to the step on show.
        return record.entries[index]!.at < moment.at ? record.wordsFor(index, tell) : tell();
      }),
  };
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
      return say`${name} ${ENDINGS[is.status]}.`;
    case 'service':
      return say`${name} ran.`;
    case 'refuse':
      return say`${name} refused${valuesWords(snapshot, is.node, index)}.`;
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
