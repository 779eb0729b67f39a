import { packOf } from '../../../runtime/conformance/testing/bake-run';
import { MAIN } from '../../../runtime/conformance/testing/case';
import { createWorld, Pack } from '../../../runtime/pack-entry';
import { seal, unpack } from '../../../runtime/pack/file';

export const NODES = {
  format: 'espalier-nodes',
  version: 2,
  nodes: [
    {
      type: 'Reload',
      kind: 'task',
      params: [
        { name: 'rounds', type: 'number', default: 1 },
        { name: 'into', type: 'key', access: 'write', accepts: ['int'] },
      ],
    },
    { type: 'Plan', kind: 'task' },
    { type: 'Armed', kind: 'condition', params: [{ name: 'with', type: 'key' }] },
    { type: 'Listen', kind: 'service' },
  ],
};

export const node = (type, params = {}, more = {}) => ({ type, params, ...more });
const over = (type, ...children) => ({ type, children });
const idle = { id: 'idle', type: 'Idle' };
const packWith = (tree, others = {}) =>
  packOf({ [MAIN]: { version: 2, ...tree }, 'game.nodes.json': NODES, ...others });

const soldier = (rounds) =>
  packWith({
    keys: [
      { name: 'ammo', type: 'int' },
      { name: 'armed', type: 'bool' },
      { name: 'rounds', type: 'int', value: 3 },
    ],
    root: {
      ...over(
        'Selector',
        node(
          'Reload',
          { rounds, into: 'ammo' },
          { id: 'reload', decorators: [node('Armed', { with: 'rounds', aborts: 'both' })] },
        ),
        idle,
      ),
      services: [node('Listen', { interval: 0.5 })],
    },
  });

/** Each part of a step that could allocate: text, lists, scores, tokens, events and a dynamic subtree. */
const busy = {
  enums: [{ name: 'Mood', options: ['Calm', 'Angry'] }],
  keys: [
    { name: 'mood', type: 'enum', of: 'Mood' },
    { name: 'spot', type: 'vec2' },
    { name: 'foe', type: 'entity' },
    { name: 'far', type: 'double' },
    { name: 'rounds', type: 'int', value: 0, squad: true },
    { name: 'note', type: 'string' },
    { name: 'words', type: 'list', of: 'string' },
    { name: 'inner', type: 'string', value: './a-folder-with-a-long-name/inner.bt.json' },
  ],
  events: [{ name: 'AnotherRoundHasEnded', set: { rounds: 'rounds + 1' } }],
  root: {
    ...over(
      'Sequence',
      node('AddItem', { list: 'words', expression: '"a text that is too long to be held inline"' }),
      node('PickBest', { list: 'words', into: 'note', scores: [{ expression: '1' }] }),
      node('RemoveItem', { list: 'words', expression: 'note' }),
      node('ClearKey', { key: 'note' }),
      over(
        'UtilitySelector',
        node(
          'Wait',
          { seconds: 0.3 },
          { decorators: [node('Token', { tag: 'a-tag-with-a-long-name' })] },
        ),
        node('Finish'),
      ),
      node('DynamicSubtree', { key: 'inner' }),
      node('SendEvent', { event: 'AnotherRoundHasEnded' }),
    ),
    services: [node('UpdateKey', { key: 'far', expression: 'distance(self, foe)' })],
  },
};

/** A pack of one Set Key, with some harm done to it under a sound checksum. */
function harmed(harm, version = 1) {
  const keys = [{ name: 'ammo', type: 'int' }];
  const { types, trees, calledOnly, scripts } = unpack(
    packWith({ keys, root: node('SetKey', { key: 'ammo', expression: '1' }) }),
  );
  harm(trees[0].root);
  return seal('espalier-pack', version, { types, trees, calledOnly, scripts });
}

/** Two steps into the soldier's Reload, with the same nodes as the ports' tests have. */
function soldierSave() {
  const pack = new Pack(soldier({ key: 'rounds' }))
    .service('Listen', () => {})
    .condition('Armed', { state: { tests: 0 }, test: (_, { state }) => ++state.tests > 0 })
    .action('Reload', {
      state: { loaded: 10 },
      tick: (_, { state }) => (state.loaded++, 'running'),
    });
  const world = createWorld();
  world.set(world.spawn(pack.tree(MAIN)), 'armed', true);
  for (let step = 0; step < 2; step++) world.step(0.25);
  return world.save();
}

/** The packs and the save on which each port's own API is tested. */
export function apiPacks() {
  const signals = ['Quit', 'Step', 'Spawn'].map((signal) => node('EmitSignal', { signal }));
  const inner = { root: node('RandomWait', { min: 0, max: 0.5 }) };
  return {
    soldier: soldier({ key: 'rounds' }),
    soldierShort: soldier(3),
    soldierLong: soldier(9),
    soldierSave: soldierSave(),
    planner: packWith({ root: over('Sequence', node('Plan'), idle) }),
    example: packWith({
      keys: [{ name: 'ammo', type: 'int' }],
      root: over('Sequence', node('Reload', { rounds: 3, into: 'ammo' }), node('Plan'), idle),
    }),
    signals: packWith({ root: over('Sequence', ...signals) }),
    busy: packWith(busy, { 'a-folder-with-a-long-name/inner.bt.json': inner }),
    elsewhere: packOf({ 'other.bt.json': { root: idle } }),
    cutShort: soldier(3).slice(0, -9),
    newer: harmed(() => {}, 2),
    unknownOperation: harmed((root) => (root.op = 'Teleport')),
    strayKey: harmed((root) => (root.args.key.key = 7)),
    falseList: harmed((root) => root.args.expression.code.push(['count'])),
  };
}
