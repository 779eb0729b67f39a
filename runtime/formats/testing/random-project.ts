import { Dice } from '../../conformance/testing/dice';
import { EXPORTERS } from '../targets';

export const MAIN = 'main.bt.json';
/** Each may call those after it. Two of the names are no names for a tree in BehaviorTree.CPP. */
const TREES = [MAIN, 'night watch.bt.json', 'Sleep.bt.json'];
const EVENTS = ['Hit', 'Seen'];

// prettier-ignore
export const KEYS = {
  a: { type: 'bool', values: [true, false] },
  b: { type: 'bool', values: [true, false] },
  n: { type: 'int', values: [0, 1, 2, 5, -3] },
  m: { type: 'int', values: [0, 1, 2] },
  d: { type: 'double', values: [0, 0.1, 0.3, 10] },
  f: { type: 'float', values: [0, 0.1, 0.7] },
  word: { type: 'string', values: ['', 'x', 'y', 'x', 'y', '1', '1.0'] },
};

const tag = [{ name: 'tag', type: 'text', optional: true }];

export const TEAM_TYPES = [
  { type: 'Ok', kind: 'task', params: tag },
  { type: 'odd.Ok', kind: 'task', params: tag },
  { type: 'No', kind: 'task', params: tag, standIn: { result: 'failure' } },
  { type: 'SlowOk', kind: 'task', params: tag, standIn: { seconds: 0.2 } },
  { type: 'SlowNo', kind: 'task', params: tag, standIn: { result: 'failure', seconds: 0.1 } },
  { type: 'Ever', kind: 'task', params: tag, standIn: { result: 'running' } },
  { type: 'CanSee', kind: 'condition', params: [{ name: 'key', type: 'key' }] },
  { type: 'Look', kind: 'service' },
  { type: 'Pick', kind: 'composite', playsAs: { type: 'Switch' } },
  { type: 'Brain', kind: 'composite', playsAs: { type: 'StateMachine' } },
  { type: 'Plan', kind: 'composite', playsAs: { type: 'Selector' } },
  { type: 'Twice', kind: 'decorator', playsAs: { type: 'Loop', params: { count: 2 } } },
  { type: 'Not', kind: 'decorator', playsAs: { type: 'Inverter' } },
];

export const teamFile = (nodes: object[] = TEAM_TYPES) =>
  JSON.stringify({ format: 'espalier-nodes', version: 1, nodes });

/** Trees made nearly all of what the target holds, so that most are exported, and inputs for them. */
export function randomProject(seed: number, target: string) {
  const dice = new Dice(Math.imul(seed + 1, 0x2c1b3c6d));
  const trees = Object.fromEntries(TREES.map((path) => [path, randomTree(dice, target, path)]));
  const inputs = dice.several(10, 30, () => {
    const { name: key, type } = dice.pick(...trees[MAIN].keys);
    const value = dice.pick(...KEYS[key].values);
    return { step: dice.between(1, 29), key, type, value, event: dice.pick(...EVENTS) };
  });
  return { trees, inputs, steps: 30 };
}

function randomTree(dice: Dice, target: string, path: string) {
  const { holds, teamKinds } = EXPORTERS[target];
  const [isMain, isBtcpp] = [path === MAIN, target === 'btcpp'];
  const names = isBtcpp || target === 'vxbt' ? Object.keys(KEYS) : ['a', 'b'];
  const valueFor = (key) => dice.pick(...KEYS[key].values);
  const callees = TREES.slice(TREES.indexOf(path) + 1);
  let count = 0;

  function node(makers: Record<string, () => object>, ...favourites: string[]) {
    const fits = (type) => {
      const team = TEAM_TYPES.find((it) => it.type === type);
      return team && !team.playsAs
        ? teamKinds.includes(team.kind)
        : holds.includes(team?.playsAs.type ?? type);
    };
    const all = [...Object.keys(makers), ...favourites];
    const type = dice.pick(...(dice.chance(0.005) ? all : all.filter(fits))) ?? all[0];
    const id = `${path[0]}${count++}`;
    const params = makers[type]();
    return {
      id,
      type,
      params: 'tag' in params ? { tag: id } : params,
      disabled: dice.chance(0.01),
    };
  }

  // prettier-ignore
  const test = () => dice.pick(
    'a', 'b', 'not a', 'a == true', 'b == false', 'a != b',
    ...(target === 'behaviourtree' ? [] : ['a or b', 'a and not b']),
    ...(names.includes('n') ? ['n > 1', 'n == 0', 'n == 1', 'word == "x"', 'word == "1"', 'f > 0.1'] : []),
    ...(isBtcpp ? ['a xor b', 'n * 2 - m >= 3', 'd == 0.3', 'd + 0.2 != 0.3', '-n / 2 < m', 'f == 0.1', '0.7 <= f', 'word != ""'] : []),
  );

  function write() {
    const key = dice.pick(...names);
    if (!isBtcpp || dice.chance(0.4))
      return { key, value: key === 'word' && dice.chance(0.2) ? "who's" : valueFor(key) };
    // prettier-ignore
    const [name, expression] = dice.pick(
      ['a', 'not a'], ['b', 'n > m'], ['n', '3 - n'], ['n', 'n / 2'], ['m', 'd * 0.75'], ['m', 'n'],
      ['d', 'd - 0.25'], ['d', 'n'], ['d', '0.1 + 0.2'], ['d', 'm / 4'], ['word', '"x"'],
    );
    return { key: name, expression };
  }

  const none = () => ({});
  const tagged = () => ({ tag: '' });
  const seconds = () => ({ seconds: dice.pick(0, 0.0004, 0.1, 0.2, 0.35) });
  const times = () => dice.pick(0, 0, 1, 3);

  function task() {
    if (callees.length > 0 && holds.includes('Subtree') && dice.chance(0.15)) {
      const call = node({
        Subtree: () => ({
          tree: dice.pick(...callees),
          keys: isBtcpp ? dice.pick({}, { a: 'b' }, { n: 'm', m: 'n' }) : undefined,
          values: isBtcpp ? dice.pick({}, { b: true }, { d: 2 }, { word: 'y' }) : undefined,
        }),
      });
      return { ...call, name: dice.pick(undefined, 'Call') };
    }
    const makers = {
      Wait: seconds,
      Check: () => ({ expression: test() }),
      WaitUntil: () => ({ expression: test() }),
      Finish: () => ({ result: dice.pick('success', 'failure') }),
      Idle: none,
      SetKey: write,
      ClearKey: () => ({ key: dice.pick(...names) }),
      SendEvent: () => ({ event: dice.pick(...EVENTS), stay: dice.chance(0.3) }),
      WaitForEvent: () => ({ event: dice.pick(...EVENTS) }),
      Log: () => ({ message: `log ${count}` }),
      ...Object.fromEntries(TEAM_TYPES.slice(0, 6).map(({ type }) => [type, tagged])),
    };
    return node(makers, 'SetKey', 'SetKey', 'SetKey', 'Ok', 'No', 'SlowOk', 'SlowNo', 'Log', 'Log');
  }

  function condition(mayTakeOver = false) {
    const shared = {
      invert: dice.chance(0.2),
      continuous: target === 'behaviourtree' || (isBtcpp && dice.chance(0.3)),
      aborts: target === 'vxbt' ? dice.pick('none', 'self', mayTakeOver ? 'both' : 'none') : 'none',
    };
    const key = dice.pick(...names);
    const makers = {
      Condition: () => ({ expression: test(), ...shared }),
      Blackboard: () => ({ key, test: dice.pick('==', '!='), value: valueFor(key), ...shared }),
      ...(isBtcpp && { CanSee: () => ({ key: dice.pick('a', 'b'), ...shared }) }),
    };
    return node(makers, 'Condition');
  }

  function decorator(mayTakeOver: boolean) {
    if (dice.chance(0.55)) return condition(mayTakeOver);
    const makers = {
      ...{ ForceSuccess: none, ForceFailure: none, Inverter: none, Not: none, Twice: none },
      TimeLimit: seconds,
      Cooldown: seconds,
      Repeater: () => ({ limit: times() }),
      Loop() {
        const count = times();
        const goesOn = target === 'vxbt' ? count > 0 : isBtcpp && dice.chance(0.3);
        return { count, onFailure: goesOn ? 'continue' : 'stop' };
      },
      UntilSuccess: () => ({ attempts: target === 'behaviourtree' ? 0 : times() }),
      UntilFailure: none,
    };
    return node(makers, 'Inverter', 'ForceSuccess', 'ForceFailure', 'TimeLimit');
  }

  function composite(depth: number) {
    const quota = () => dice.pick<unknown>('all', 'any', 'all', isBtcpp ? 2 : 'any');
    const makers = {
      ...{ Sequence: none, Selector: none, ReactiveSequence: none, Priority: none },
      ...{ Switch: none, Pick: none, Plan: none, StateMachine: none, Brain: none },
      Parallel: () => ({
        succeedOn: quota(),
        failOn: quota(),
        restartFinished: target === 'behaviourtree',
      }),
    };
    const made = node(makers, 'Sequence');
    const mayTakeOver = /Sequence|Selector|Priority|Plan/.test(made.type);
    const least = made.type === 'Parallel' || dice.chance(0.97) ? 2 : 0;
    const children = dice.several(least, least * 2, () => branch(depth - 1, mayTakeOver));
    if (made.type === 'Switch' && isBtcpp && dice.chance(0.5)) {
      const key = dice.pick(...names);
      for (const child of children.slice(0, -1).filter((it) => it.decorators)) {
        const params = { key, test: '==', value: valueFor(key) };
        child.decorators = [node({ Blackboard: () => params })];
      }
    }
    if (/StateMachine|Brain/.test(made.type) && children.length > 0) {
      const ids = children.map(({ id }) => id);
      const transitions = dice.several(1, 3, () => ({
        from: dice.pick('*', ...ids),
        to: dice.pick(...ids),
        on: dice.pick(...EVENTS),
      }));
      made.params = { transitions };
    }
    return { ...made, children };
  }

  function branch(depth: number, mayTakeOver = false, isTop = false) {
    if (!isTop && dice.chance(0.01)) return decorator(false);
    const bare = depth > 0 && (isTop || dice.chance(0.4)) ? composite(depth) : task();
    const decorators = dice.several(0, dice.pick(0, 1, 2), () => decorator(mayTakeOver));
    const hasService = dice.chance(teamKinds.includes('service') ? 0.1 : 0.002);
    let top = { ...bare, decorators, services: hasService ? [node({ Look: none })] : [] };
    while (dice.chance(0.12)) top = { ...decorator(mayTakeOver), children: [top] };
    return top;
  }

  const keys = names.map((name) => ({
    name,
    type: target === 'vxbt' && name === 'd' ? 'float' : KEYS[name].type,
    value: target !== 'vxbt' && dice.chance(isMain ? 0.97 : 0.7) ? valueFor(name) : undefined,
    local: isBtcpp && !isMain && dice.chance(0.2),
  }));
  return {
    whenFinished: /btcpp|cryengine/.test(target) && dice.chance(0.1) ? 'stop' : 'restart',
    // A key that only a subtree declares is shared all the same.
    keys: keys.filter(() => !isBtcpp || !isMain || dice.chance(0.97)),
    root: branch(isMain ? dice.between(1, 3) : dice.between(0, 1), false, true),
  };
}
