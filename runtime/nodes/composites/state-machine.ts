import { Form, type Status } from '../../engine/behaviour';
import { isHeld } from '../../engine/holds';
import type { Run } from '../../engine/run';
import type { Node } from '../../engine/template';
import { current, interrupt, setCurrent, tick } from '../../engine/walk';
import { holds } from '../../expression/evaluate';
import type { NodeGuide } from '../guide';
import { defineNode, type CompiledTransition } from '../node-type';
import { counted } from '../wording';

// Its one word is the pending state's number plus one.
const NONE = -1;

function pending(run: Run, at: number): number {
  return run.heap.i32[at >> 2]! - 1;
}

function leaves(transition: CompiledTransition, state: number): boolean {
  return transition.from < 0 || transition.from === state;
}

export const stateMachine = defineNode({
  type: 'StateMachine',
  kind: 'composite',
  traits: { picks: 'byTransition' },
  params: { transitions: { type: 'transitions', optional: true } },
  build({ transitions = [] }, { children }) {
    const onEvents = transitions.filter((each) => each.on !== undefined);
    const whens = transitions.filter((each) => each.when);
    const afters = transitions.filter((each) => each.after);

    function take(run: Run, at: number, node: Node, { to, on, when, cause }: CompiledTransition) {
      run.heap.i32[at >> 2] = to + 1;
      if (!run.traced) return;
      const trigger = on !== undefined ? 'on' : when ? 'when' : 'after';
      run.trace({ event: 'transition', node: node.info, to: children[to]!.id, trigger, cause });
    }

    function followWhen(run: Run, at: number, node: Node, state: number): void {
      for (let i = 0; i < whens.length; i++) {
        const transition = whens[i]!;
        if (!leaves(transition, state) || !holds(transition.when!, run)) continue;
        if (transition.to !== state) take(run, at, node, transition);
        return;
      }
    }

    function resume(run: Run, at: number, node: Node, answer: Status): Status {
      if (answer === 'running') return answer;
      for (let i = 0; i < afters.length && pending(run, at) === NONE; i++) {
        const transition = afters[i]!;
        const fits = transition.after === 'any' || transition.after === answer;
        if (fits && leaves(transition, current(run, node))) take(run, at, node, transition);
      }
      return pending(run, at) === NONE ? answer : 'running';
    }

    return {
      bytes: 4,
      fields: { pending: Form.Child },
      tick(run, at, node) {
        const held = isHeld(run, node);
        if (!held && pending(run, at) === NONE) followWhen(run, at, node, current(run, node));
        if (!held && pending(run, at) !== NONE) {
          interrupt(run, node.children[current(run, node)]!, node);
          setCurrent(run, node, pending(run, at));
          run.heap.i32[at >> 2] = NONE + 1;
        }
        return resume(run, at, node, tick(run, node.children[current(run, node)]!));
      },
      resume: whens.length === 0 ? resume : undefined,
      // An aborted state stays the current one.
      restart() {},
      onEvent(run, at, node, event) {
        const state = pending(run, at) === NONE ? current(run, node) : pending(run, at);
        for (const transition of onEvents) {
          if (transition.on !== event || !leaves(transition, state)) continue;
          run.wakeAt(-Infinity);
          return take(run, at, node, transition);
        }
      },
    };
  },
});

export const stateMachineGuide: NodeGuide = {
  node: stateMachine,
  title: 'State Machine',
  icon: 'workflow',
  help: 'Each child is a state, and it starts in the first. Transitions move it on an event, when an expression is true, or after a state finishes.',
  params: {
    transitions: {
      title: 'Transitions',
      help: 'The ways from state to state. The first that fits is taken.',
    },
  },
  summary: ({ transitions }) =>
    counted(Array.isArray(transitions) ? transitions.length : 0, 'transition'),
};
