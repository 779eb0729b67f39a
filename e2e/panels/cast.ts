import { node, tree } from './project';

const keySet = (members: object) => ({ format: 'espalier-keys', version: 1, ...members });
const tuned = (name: string, value: number, max: number, type = 'float') => {
  return { name, type, value, group: 'Tuning', min: 0, max };
};

/** A soldier whose keys come from two sets, and a scene with two of them. */
export const CAST = {
  'keys/actor.keys.json': keySet({
    keys: [
      { name: 'health', type: 'float', value: 100 },
      { name: 'target', type: 'entity' },
    ],
    events: [{ name: 'Hit' }],
    timestamps: [{ name: 'LastHit', setOn: 'Hit' }],
  }),
  'keys/soldier.keys.json': keySet({
    uses: ['keys/actor.keys.json'],
    enums: [{ name: 'Alert', options: ['Unaware', 'Suspicious', 'Combat'] }],
    keys: [
      { name: 'alert', type: 'enum', of: 'Alert', value: 'Unaware' },
      { name: 'cover', type: 'list', of: 'vec2', value: [[1, 2]] },
      { name: 'friends', type: 'list', of: 'entity' },
      { name: 'lastKnown', type: 'vec2', squad: true },
      { name: 'special', type: 'tree', value: 'trees/suppress.bt.json' },
      tuned('aimTime', 0.5, 3),
      tuned('ammo', 30, 60, 'int'),
    ],
    values: { health: 80 },
    presets: [
      { name: 'Sniper', values: { aimTime: 2, ammo: 5, special: 'trees/relocate.bt.json' } },
      { name: 'Hard', values: { aimTime: { times: 0.7 }, health: { times: 1.5 } } },
    ],
  }),
  'trees/suppress.bt.json': tree({ root: node('Suppress', 'Idle') }),
  'trees/relocate.bt.json': tree({ root: node('Relocate', 'Idle') }),
  'trees/soldier.bt.json': tree({
    uses: ['keys/soldier.keys.json'],
    keys: [{ name: 'spot', type: 'vec2' }],
    root: node('Top', 'Sequence', undefined, {
      children: [
        node('Rouse', 'SetKey', { key: 'alert', value: 'Suspicious' }),
        node('Note', 'AddItem', { list: 'cover', expression: 'vec2(3, 4)' }),
        node('Choose', 'PickBest', { list: 'cover', into: 'spot' }),
        node('Hold', 'Idle'),
      ],
    }),
  }),
  'yard.scene.json': {
    format: 'espalier-scene',
    version: 1,
    entities: ['Ann', 'Bob'].map((name, x) => {
      return { name, position: [x * 4, 0], behaviourTree: { tree: 'trees/soldier.bt.json' } };
    }),
  },
  'yard.scenario.json': {
    format: 'espalier-scenario',
    version: 1,
    scene: 'yard.scene.json',
    expectations: [{ type: 'key', entity: 'Ann', key: 'ammo', value: 5, to: 1 }],
  },
};
