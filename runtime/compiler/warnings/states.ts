import { traitsOf } from '../../document/traits';
import type { CompiledTransition } from '../../nodes/node-type';
import { branchesIn, placeOf, type Branch } from '../branch';
import type { Survey } from './survey';

/** States that nothing leads to, and states whose end would end the whole machine. */
export function strandedStates({ base, children }: Branch, survey: Survey): void {
  if (traitsOf(base.type).picks !== 'byTransition' || children.length === 0) return;
  const transitions = (base.args.transitions ?? []) as readonly CompiledTransition[];
  const byOrigin = new Map<number, CompiledTransition[]>();
  for (const transition of transitions) {
    if (!byOrigin.get(transition.from)?.push(transition))
      byOrigin.set(transition.from, [transition]);
  }
  const leaving = (state: number) => [...(byOrigin.get(state) ?? []), ...(byOrigin.get(-1) ?? [])];

  const reached = new Set([0]);
  for (const state of reached) {
    const prospect = survey.prospect(children[state]!);
    for (const { to, after } of leaving(state)) {
      const ends =
        after === 'any' ? prospect.success || prospect.failure : prospect[after as 'success'];
      if (after === undefined || ends) reached.add(to);
    }
  }

  children.forEach((state, number) => {
    const place = placeOf(state.head);
    const label = survey.labelOf(state);
    if (!reached.has(number)) {
      const message = `State ${label} is never reached: no transition that can be taken leads to it.`;
      return survey.report.warn(
        place,
        'never-reached',
        message,
        'Add a transition to it, or remove it.',
      );
    }
    const ways = leaving(number);
    const { success, failure } = survey.prospect(state);
    const own = byOrigin.get(number) ?? [];
    const canEnd = ({ after }: CompiledTransition) =>
      after === undefined || (after !== 'failure' && success) || (after !== 'success' && failure);
    if (own.length > 0 && !own.some(canEnd)) {
      const results = [...new Set(own.map(({ after }) => after))].join(' or ');
      survey.report.warn(
        place,
        'never-left',
        `State ${label} is left only after ${results.replace('any', 'any result')}, and it never ends so.`,
        'Let the state end, or leave it on an event or a condition.',
      );
    }
    const sendsItself = branchesIn(state).some(
      ({ base: { type, args } }) =>
        traitsOf(type).event === 'sendsToSelf' && ways.some(({ on }) => on === args.event),
    );
    const stranded = (['success', 'failure'] as const).filter(
      (result) =>
        survey.prospect(state)[result] &&
        !ways.some(({ after }) => after === 'any' || after === result) &&
        !(sendsItself && result === 'success'),
    );
    if (stranded.length === 0) return;
    survey.report.warn(
      place,
      'no-way-out',
      `State ${label} can end in ${stranded.join(' or ')} with no transition to take, which ends the whole machine.`,
      `Add a transition after ${stranded.length === 2 ? 'any result' : stranded[0]}, or keep the state running with a Loop or an Idle.`,
    );
  });
}
