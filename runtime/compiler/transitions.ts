import type { Slot } from '../engine/key-table';
import type { Expression } from '../expression/program';
import type { CompiledTransition } from '../nodes/node-type';
import type { Branch, Part } from './branch';
import type { Compilation } from './compilation';
import { useExpression } from './names';
import { shown, within, type Place } from './report';

const RESULTS = ['success', 'failure', 'any'];

/** Resolves a state machine's transitions, leaving out and reporting those that cannot work. */
export function readTransitions(
  written: readonly Record<string, unknown>[],
  machine: Part,
  states: readonly Branch[],
  listPlace: Place,
  compilation: Compilation,
): CompiledTransition<Expression>[] {
  const { report } = compilation;
  const numbers = new Map<unknown, number>(states.map(({ head }, i) => [head.source.id, i]));

  function stateOf(end: 'from' | 'to', index: number): number | undefined {
    const id = written[index]![end];
    const [place, nth] = [within(listPlace, index, end), `Transition ${index + 1}`];
    if (numbers.has(id)) return numbers.get(id);
    if (machine.source.children?.some((child) => child.id === id)) {
      const message = `${nth} is dropped, because state ${shown(id)} is disabled.`;
      report.warn(place, 'disabled-state', message, 'Enable the state, or remove the transition.');
    } else {
      const message =
        id === undefined
          ? `${nth} does not say which state it ${end === 'from' ? 'leaves' : 'leads to'}.`
          : `${nth} names ${shown(id)}, which is not a state of this machine.`;
      report.error(place, 'missing-state', message, "Choose one of the machine's direct children.");
    }
    return undefined;
  }

  return written.flatMap((transition, index) => {
    const place = within(listPlace, index);
    const nth = `Transition ${index + 1}`;
    const from = transition.from === '*' ? -1 : stateOf('from', index);
    const to = stateOf('to', index);
    const triggers = (['on', 'when', 'after'] as const).filter(
      (name) => transition[name] !== undefined,
    );
    const trigger = triggers[0];
    const cause = trigger && transition[trigger];
    if (
      triggers.length !== 1 ||
      typeof cause !== 'string' ||
      cause === '' ||
      (trigger === 'after' && !RESULTS.includes(cause))
    ) {
      const remedy =
        'Give it one of: on (an event), when (an expression) or after (success, failure or any).';
      report.error(place, 'bad-transition', `${nth} needs exactly one trigger.`, remedy);
      return [];
    }
    const when =
      trigger === 'when'
        ? useExpression(cause, undefined, machine.scope, within(place, 'when'), compilation)
        : undefined;
    for (const key of when?.reads ?? []) machine.reads.add(key as Slot);
    if (from === undefined || to === undefined || (trigger === 'when' && !when)) return [];
    const [on, after] = [
      trigger === 'on' ? cause : undefined,
      trigger === 'after' ? cause : undefined,
    ];
    return { from, to, on, when, after, cause };
  });
}
