import type { Cell } from './blackboard';
import { compare, difference, lengthOf } from './evaluate';
import { itemsOf } from './lists';
import type { Node, Status } from './splice';
import type { Rules, Walk } from './walk';

/** A condition's test before `invert`, with the keys that it reads. */
export function testOf(walk: Walk, node: Node): { value: boolean; reads: Cell[] } {
  const { params } = node;
  const reads: Cell[] = [];
  const key = (param: string) => reads[reads.push(node.scope(params[param])) - 1];
  const place = (param: string) => key(param).read() as number[];
  const tests = {
    Blackboard() {
      if (params.test === 'isSet') return key('key').value !== undefined;
      if (params.test === 'isUnset') return key('key').value === undefined;
      const cell = key('key');
      return compare(
        cell,
        params.test,
        cell.type === 'enum' ? cell.like(params.value) : params.value,
      );
    },
    CompareKeys: () => compare(key('left'), params.test, key('right')),
    IsAtLocation: () =>
      lengthOf(difference(place('here'), place('there'))) <= walk.number(node, 'radius'),
    InCone() {
      const [axis, to] = [place('direction'), difference(place('target'), place('origin'))];
      const dot = axis.reduce((sum, part, index) => sum + part * to[index], 0);
      // The edge is inside, however the angle rounds.
      const angle = Math.acos(dot / lengthOf(axis) / lengthOf(to));
      return angle <= (params.halfAngle * Math.PI) / 180 + 1e-9;
    },
    RandomChance: () => walk.random() < walk.number(node, 'probability'),
    Cooldown: () => walk.hasCooled(node),
    Token() {
      const others = walk.squad.filter((it) => it !== walk && it.holdsToken(params.tag));
      return node.run?.hasToken === true || others.length < walk.number(node, 'count');
    },
  };
  if (node.type === 'Condition') return walk.evaluate(params.expression, node.scope);
  // A condition reads a bound number at each test, and so observes its key as well.
  for (const bound of [params.radius, params.seconds, params.count]) {
    if (bound?.key) reads.push(node.scope(bound.key));
  }
  return { value: tests[node.type](), reads };
}

export function tickCondition(walk: Walk, node: Node, isEntering: boolean): Status {
  if (isEntering || (node.params.continuous && !node.run.held)) {
    node.answer = walk.passes(node);
    if (!node.answer) return 'failure';
  }
  if (isEntering && node.type === 'Token') {
    node.run.hasToken = true;
    walk.changeTag(node.params.tag);
  }
  return walk.tick(node.children[0]);
}

const rewriting = (results) => (walk: Walk, node: Node) =>
  results[walk.tick(node.children[0])] ?? 'running';

/** `verdict` is asked after each pass, and answers nothing to go round again. */
function looping(walk: Walk, { run, children: [branch] }: Node, verdict): Status {
  for (;;) {
    const beganEarlier = branch.running;
    const status = walk.tick(branch);
    if (status === 'running') return status;
    run.passes = (run.passes ?? 0) + 1;
    const result = verdict(status, run.passes);
    if (result || !beganEarlier) return result ?? 'running';
  }
}

export const DECORATORS: Rules = {
  Inverter: rewriting({ success: 'failure', failure: 'success' }),
  ForceSuccess: rewriting({ success: 'success', failure: 'success' }),
  ForceFailure: rewriting({ success: 'failure', failure: 'failure' }),

  TimeLimit(walk, node) {
    node.run.seconds ??= walk.number(node, 'seconds');
    return walk.isDue(node.run.start, node.run.seconds) ? 'failure' : walk.tick(node.children[0]);
  },

  Uninterruptible(walk, { run, children: [branch] }) {
    if (run.result) return run.result;
    const status = walk.tick(branch);
    if (status === 'running' || !run.isHolding) return status;
    run.result = status;
    return 'running';
  },

  Repeater(walk, node) {
    node.run.left ??= walk.number(node, 'limit') || Infinity;
    walk.tick(node.children[0]);
    return --node.run.left === 0 ? 'success' : 'running';
  },

  Loop(walk, node) {
    const count = (node.run.count ??= walk.number(node, 'count'));
    return looping(walk, node, (status, passes) => {
      if (status === 'failure' && node.params.onFailure === 'stop') return 'failure';
      return passes === count ? 'success' : undefined;
    });
  },

  ForEach(walk, { run, params, scope, children: [branch] }) {
    const items = () => itemsOf(scope(params.list));
    for (run.passes ??= 0; ;) {
      const beganEarlier = branch.running;
      if (!beganEarlier && run.passes >= items().length) return 'success';
      if (!beganEarlier) scope(params.into).write(items()[run.passes]);
      const status = walk.tick(branch);
      if (status === 'running') return status;
      if (status === 'failure' && params.onFailure !== 'continue') return status;
      if (++run.passes >= items().length) return 'success';
      if (!beganEarlier) return 'running';
    }
  },

  UntilSuccess(walk, node) {
    const attempts = (node.run.attempts ??= walk.number(node, 'attempts'));
    return looping(walk, node, (status, passes) =>
      status === 'success' || passes === attempts ? status : undefined,
    );
  },

  UntilFailure: (walk, node) =>
    looping(walk, node, (status) => (status === 'failure' ? 'success' : undefined)),
};
