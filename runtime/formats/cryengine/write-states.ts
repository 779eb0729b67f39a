import type { Transition, TreeNode } from '../../document/tree';
import { COMMENT } from '../shared/element';
import type { Written } from '../shared/origin';
import { holding, type Branch, type TreeWriter } from '../shared/tree-writer';
import type { Body } from './write';

/** By id. Letter case does not tell two states apart there. */
function namesOf(states: readonly Branch[]): Map<string, string> {
  const names = new Map<string, string>();
  const taken = new Set<string>();
  for (const { head, base } of states) {
    let name = head.name ?? base?.name ?? head.id;
    while (taken.has(name.toLowerCase())) name = `${name} ${head.id}`;
    names.set(head.id, name);
    taken.add(name.toLowerCase());
  }
  return names;
}

/** The `State` elements of a machine, each with the transitions that may leave it. */
export function writeStates(
  w: TreeWriter,
  machine: TreeNode,
  states: readonly Branch[],
  bodyOf: (state: Branch) => Body,
): Written[] {
  const names = namesOf(states);
  // For each state, by event, the transition that is taken: the first that fits.
  const ways = new Map(states.map(({ head }) => [head.id, new Map<string, string>()]));
  const takenEverywhere = new Set<string>();
  const given = w.peek(machine).transitions;
  (Array.isArray(given) ? (given as (Transition | null)[]) : []).forEach((transition, index) => {
    const { from = '', to = '', on, when, after } = transition ?? {};
    if (!on || when !== undefined || after !== undefined) {
      const remedy =
        'Let the state end in a Send Event that stays, and take the transition on that event.';
      return w.refuse(
        machine,
        `transitions but on events, and transition ${index + 1} is not`,
        remedy,
      );
    }
    const leaveOut = (why: string, remedy: string) =>
      w.warn(machine, `Transition ${index + 1} ${why}, so export leaves it out.`, remedy);
    if (!names.has(to) || (from !== '*' && !names.has(from)))
      return leaveOut('names a state that is disabled or missing', 'Enable the state to keep it.');
    const sources = takenEverywhere.has(on)
      ? []
      : from === '*'
        ? [...ways.values()]
        : [ways.get(from)!];
    const open = sources.filter((events) => !events.has(on));
    for (const events of open) events.set(on, names.get(to)!);
    if (from === '*') takenEverywhere.add(on);
    if (open.length === 0)
      leaveOut(`comes after another on "${on}" and is never taken`, 'Remove it, or move it up.');
  });

  return states.map((state) => {
    const { head } = state;
    const { elements, implied, comment } = bodyOf(state);
    const transitions = [...ways.get(head.id)!].map(([onEvent, to]) =>
      w.part(head, `Transition ${onEvent}`, 'Transition', { to, onEvent }),
    );
    const section = (tag: string, children: Written[]): Written => ({
      ...w.part(head, tag, tag, {}, children),
      optional: true,
      lane: tag,
    });
    const attrs = { name: names.get(head.id), [COMMENT]: comment };
    const sections = [section('Transitions', transitions), section('BehaviorTree', elements)];
    return holding(w.part(head, 'State', 'State', attrs, sections), [implied]);
  });
}
