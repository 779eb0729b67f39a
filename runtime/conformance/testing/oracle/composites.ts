import { byUtility, randomly } from './odds';
import type { Node, Status } from './splice';
import type { Rules, Walk } from './walk';

/** Goes through `next()`'s children for as long as they answer `goOn`. */
function inTurn(walk: Walk, node: Node, goOn: Status, next: () => Node | undefined): Status {
  for (node.run.child ??= next(); node.run.child; node.run.child = next()) {
    const status = walk.tick(node.run.child);
    if (status !== goOn) return status;
  }
  return goOn;
}

const resuming = (goOn: Status) => (walk: Walk, node: Node) =>
  inTurn(walk, node, goOn, () => node.children[node.children.indexOf(node.run.child) + 1]);

const reactive = (goOn: Status) => (walk: Walk, node: Node) => {
  const first = node.run.held ? node.children.findIndex(({ running }) => running) : 0;
  for (const child of node.children.slice(first)) {
    const status = walk.tick(child);
    if (status === goOn) continue;
    for (const other of node.children) if (other !== child) walk.abort(other);
    return status;
  }
  return goOn;
};

/** The transitions from this state, but for those dropped with a disabled state. */
export function transitionsFrom(machine: Node, state: Node) {
  return machine.params.transitions
    .filter(({ from }) => from === '*' || from === state.seat.id)
    .map((it) => ({ ...it, target: machine.children.find(({ seat }) => seat.id === it.to) }))
    .filter(({ target }) => target);
}

export const COMPOSITES: Rules = {
  Sequence: resuming('success'),
  Selector: resuming('failure'),
  ReactiveSequence: reactive('success'),
  Priority: reactive('failure'),
  RandomSelector: randomly('failure'),
  RandomSequence: randomly('success'),
  UtilitySelector: byUtility,

  Switch(walk, node) {
    const pick = node.children.find((child) =>
      node.run.held ? child.running : walk.wouldPass(child),
    );
    for (const other of node.children) if (other !== pick) walk.abort(other);
    return pick ? walk.tick(pick) : 'failure';
  },

  Parallel(walk, node) {
    const { succeedOn, failOn, restartFinished } = node.params;
    const results = (node.run.results = node.children.map((child, index) => {
      const kept = node.run.results?.[index] ?? 'running';
      return kept === 'running' || restartFinished ? walk.tick(child) : kept;
    }));
    const isMet = (quota, status) =>
      results.filter((result) => result === status).length >=
      ({ all: results.length, any: 1 }[quota] ?? quota);
    if (isMet(succeedOn, 'success')) return 'success';
    if (isMet(failOn, 'failure')) return 'failure';
    return restartFinished || results.includes('running') ? 'running' : 'failure';
  },

  SimpleParallel(walk, { run, params, children: [main, background] }) {
    if ((run.result ?? 'running') === 'running') run.result = walk.tick(main);
    if (run.result === 'running') walk.tick(background);
    else if (params.finish === 'delayed' && background.running) {
      if (walk.tick(background) === 'running') return 'running';
    }
    return run.result;
  },

  StateMachine(walk, node) {
    const { run } = node;
    const target = (fits) => transitionsFrom(node, run.current).find(fits)?.target;
    run.current ??= node.children[0];
    if (!run.pending && !run.held) {
      const wanted = target(({ when }) => when && walk.evaluate(when, node.scope).value);
      if (wanted !== run.current) run.pending = wanted;
    }
    if (run.pending && !run.held) {
      walk.abort(run.current);
      [run.current, run.pending] = [run.pending, undefined];
    }
    const status = walk.tick(run.current);
    if (status !== 'running') {
      run.pending ??= target(({ after }) => after === status || after === 'any');
    }
    return run.pending ? 'running' : status;
  },
};
