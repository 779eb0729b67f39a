// Turns a random run into one that also has key sets, presets, enums, lists and the functions for them.
import { MAIN, type Run } from './case';
import { Dice } from './dice';
import { DYNAMIC_TREES } from './random-keys';

const [BASE, MORE] = ['base.keys.json', 'more.keys.json'];

// prettier-ignore
const KEYS = {
  alert: { type: 'enum', of: 'Alert', values: ['Calm', 'Wary', 'Combat'] },
  num: { type: 'int', values: [0, 1, 3] },
  frac: { type: 'float', values: [0, 0.1, 2.5] },
  said: { type: 'string', values: ['', 'x'] },
  spot: { type: 'vec2', values: [[1, 0], [3, 1]] },
  other: { type: 'entity', values: [null, 0, 1, 2] },
  special: { type: 'tree', values: ['', ...DYNAMIC_TREES] },
  alerts: { type: 'list', of: 'Alert', values: [[], ['Combat', 'Calm'], ['Wary']] },
  nums: { type: 'list', of: 'int', values: [[], [1], [3, 1.9, 3], [0, 1, 2, 3, 4]] },
  spare: { type: 'list', of: 'int', values: [[], [2, 2], [5, 4, 3, 2]] },
  fracs: { type: 'list', of: 'float', values: [[0.1], [0.7, 0.1, -1]] },
  words: { type: 'list', of: 'string', values: [[], [''], ['x', 'y', 'x']] },
  spots: { type: 'list', of: 'vec2', values: [[], [[1, 0], [3, 1], [-1, 2]]] },
  others: { type: 'list', of: 'entity', values: [[0, 1, 2], [null, 2], [7]] },
};

/** For each list: the key that takes its items, some items, and what an item may be asked and scored. */
// prettier-ignore
const LISTS = {
  alerts: ['alert', ['alert', 'Alert.Wary'], 'item > Alert.Calm', 'if(item == alert, 1, 2)'],
  nums: ['num', ['n', 'num / 2', '3'], 'item != n', 'item - m'],
  spare: ['frac', ['count(nums)', '2.5'], 'contains(nums, item)', 'mod(item, 3)'],
  fracs: ['frac', ['f', '0.1', 'n / m'], 'item == 0.1', 'item'],
  words: ['said', ['word', '"x"'], 'item != said', 'if(item == "y", 2, 1)'],
  spots: ['spot', ['p', 'vec2(1, 0)'], 'item.x > 0', 'distance(item, p)'],
  others: ['other', ['self', 'who'], 'item != self', 'keyOf(item, num) + 0.5'],
};

// prettier-ignore
const TESTS = [
  'alert == Alert.Calm', 'alert >= Alert.Wary', 'count(nums) > 1', 'contains(nums, n + 0.5)',
  'contains(fracs, 0.1)', 'contains(words, word)', 'contains(spots, p)', 'contains(alerts, alert)',
  'contains(others, who)', 'isSet(nums)', 'num > 1', 'clamp(n / m, 1, 2) < 2', 'floor(-f) < 0',
  'mod(n - 2, 3) == 1', 'if(a, word, "x") == said', 'keyOf(other, frac) == 0.1', 'a and dt() > 0',
  'keyOf(other, alert) < alert', 'count(keyOf(other, nums)) > n', 'keyOf(who, word) == "x"',
];

// prettier-ignore
const WRITES = [
  ['alert', 'if(a, Alert.Combat, Alert.Wary)'], ['num', 'random() * 4'], ['a', 'random() < 0.5'],
  ['frac', 'mod(frac + dt(), 1)'], ['f', 'dt()'], ['nums', 'spare'], ['spare', 'if(a, nums, spare)'],
  ['words', 'keyOf(other, words)'], ['spot', 'if(b, p, q)'], ['other', 'keyOf(other, other)'],
];

export function withCast(run: Run): Run {
  const dice = new Dice(Math.imul(run.seed + 1, 0x3d4d51cb));
  const valueFor = (key: string) => dice.pick(...KEYS[key].values);
  const someValues = () =>
    Object.fromEntries(
      dice.several(0, 3, () => dice.pick(...Object.keys(KEYS))).map((key) => [key, valueFor(key)]),
    );
  const write = () => {
    const [key, expression] = dice.pick(...WRITES);
    return { key, expression };
  };

  function onList(type: string) {
    const list = dice.pick(...Object.keys(LISTS), 'nums');
    const [into, items, where, score] = LISTS[list];
    if (type === 'ForEach') return { list, into, onFailure: dice.pick('stop', 'continue') };
    if (type === 'AddItem' && list === 'nums') return { list, expression: 'random() * 3' };
    if (type.endsWith('Item')) return { list, expression: dice.pick(...items) };
    const curve = dice.pick(undefined, [[0, 1], [4, 0]]); // prettier-ignore
    const scores = dice.several(0, 2, () => ({ expression: score, curve }));
    return { list, into, where: dice.pick(undefined, where), scores };
  }

  /** Another type and parameters for a node, which keep its place and its abort mode sound. */
  function changeOf({ type, params }): [string, object] | undefined {
    const shared = (...names: string[]) => Object.fromEntries(names.map((it) => [it, params[it]]));
    if (['SetKey', 'Log', 'EmitSignal', 'Finish'].includes(type)) {
      const task = dice.pick('AddItem', 'AddItem', 'RemoveItem', 'PickBest', 'SetKey', 'SendEvent');
      if (task === 'SendEvent') return [task, { event: 'Ping' }];
      if (task !== 'SetKey') return [task, onList(task)];
      const key = dice.pick(...Object.keys(KEYS));
      return [task, dice.chance(0.6) ? write() : { key, value: valueFor(key) }];
    }
    if (['Loop', 'UntilFailure', 'ForceSuccess', 'Repeater'].includes(type))
      return ['ForEach', onList('ForEach')];
    if (type === 'UpdateKey') {
      const period = shared('interval', 'deviation');
      return dice.chance(0.5)
        ? ['KeepBest', { ...onList('KeepBest'), ...period }]
        : [type, { ...write(), ...period }];
    }
    if (['Condition', 'Check', 'WaitUntil'].includes(type))
      return [type, { ...params, expression: dice.pick(...TESTS) }];
    if (type === 'Blackboard')
      return [
        type,
        { ...params, key: 'alert', test: dice.pick('==', '<', '>='), value: valueFor('alert') },
      ];
    if (type === 'ClearKey') return [type, { key: dice.pick('nums', 'words', 'alert', 'other') }];
    if (type === 'DynamicSubtree') return [type, { key: 'special' }];
    if (type !== 'Subtree') return undefined;
    const keys = { ...params.keys, ...dice.pick({ num: 'count' }, { nums: 'spare' }) };
    return [type, { ...params, keys, values: { ...params.values, words: valueFor('words') } }];
  }

  function changed(node) {
    const [type, params] = (dice.chance(0.5) && changeOf(node)) || [node.type, node.params];
    const lists = ['decorators', 'services', 'children'].filter((list) => node[list]);
    const inner = Object.fromEntries(lists.map((list) => [list, node[list].map(changed)]));
    return { ...node, type, params, ...inner };
  }

  const header = { format: 'espalier-keys', version: 1 };
  const base = {
    ...header,
    enums: [{ name: 'Alert', options: KEYS.alert.values }],
    keys: Object.entries(KEYS).map(([name, { values: _, ...type }]) => {
      return { name, ...type, value: dice.chance(0.7) ? valueFor(name) : undefined };
    }),
    events: [{ name: 'Ping', set: { num: 'mod(num + 1, 4)', frac: 'dt() + floor(random() * 2)' } }],
    presets: [
      { name: 'Odd', values: someValues() },
      { name: 'Hard', values: { num: { times: 1.5 }, frac: { times: 0.3 } } },
    ],
  };
  const presets = [{ name: 'Hard', values: someValues() }];
  const more = { ...header, uses: [BASE], values: someValues(), presets };
  const trees = Object.entries(run.trees).map(([path, tree]) => {
    const uses = path === MAIN ? [BASE, MORE] : dice.pick([BASE], [MORE], [MORE, BASE]);
    return [path, { ...tree, version: 2, uses, values: someValues(), root: changed(tree.root) }];
  });
  const inputs = run.inputs.map((input) => {
    if (dice.chance(0.7)) return input;
    return { ...input, ...(input.send ? { send: 'Ping' } : { set: someValues() }) };
  });
  return {
    ...run,
    trees: { ...Object.fromEntries(trees), [BASE]: base, [MORE]: more },
    presets: dice.several(0, 3, () => dice.pick('Odd', 'Hard')),
    inputs,
  };
}
