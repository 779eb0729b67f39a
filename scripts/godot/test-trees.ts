// The Espalier project that engines/godot/tests plays. The add-on writes most of its node types.

const node = (id: string, type: string, params = {}, more = {}) => ({ id, type, params, ...more });
const over = (type: string, ...children: object[]) => ({ id: 'top', type, children });
const tree = (root: object, more = {}) => ({ format: 'espalier-tree', version: 2, ...more, root });
const typed = (types: Record<string, string>) =>
  Object.entries(types).map(([name, type]) => ({ name, type }));

const idle = node('idle', 'Idle');

export const counting = (params = {}, wrap = (root: object) => root) =>
  tree(wrap(node('count', 'Count', { into: 'turns', ...params })), {
    keys: typed({ turns: 'int' }),
  });

const cooldown = node('rest', 'Cooldown', { seconds: 10 });

const measures = {
  gap: 'distance(self, foe)',
  to_spot: 'distance(self, spot)',
  sees: 'visible(self, foe)',
};

const MISDEEDS = ['error', 'late error', 'await', 'free', 'leave', 'step', 'end world', 'failed'];

export const TEST_FILES: Record<string, object> = {
  'espalier.json': { format: 'espalier-project', version: 1 },
  'designer.nodes.json': {
    format: 'espalier-nodes',
    version: 2,
    nodes: [
      {
        type: 'Nap',
        kind: 'task',
        title: 'Doze off',
        help: 'Sleeps.',
        standIn: { seconds: 1.5 },
        playsAs: { type: 'Patrol' },
      },
      { type: 'Unwritten', kind: 'task' },
      { type: 'Mute', kind: 'task' },
    ],
  },
  'count.bt.json': counting(),
  'nap.bt.json': tree(node('nap', 'Nap')),
  'unwritten.bt.json': tree(node('unwritten', 'Unwritten')),
  'mute.bt.json': tree(node('mute', 'Mute')),
  'show.bt.json': tree(
    node('show', 'Show', {
      flag: false,
      words: 'héllo',
      gait: 'Run',
      turn: 180,
      spot: [3, 4],
      route: [[1, 2]],
    }),
  ),
  'errand.bt.json': tree(node('fetch', 'Fetch', { into: 'hand' }), {
    keys: typed({ hand: 'string' }),
  }),
  'fetch.bt.json': tree(
    over(
      'Sequence',
      node('call', 'Subtree', { tree: 'errand.bt.json', keys: { hand: 'basket' } }),
      idle,
    ),
    { keys: typed({ basket: 'string' }) },
  ),
  'watch.bt.json': tree(
    over(
      'Selector',
      {
        ...node('high', 'Idle'),
        decorators: [
          node('above', 'Above', { what: 'level', limit: { key: 'limit' }, aborts: 'both' }),
        ],
        services: [node('watch', 'Watch')],
      },
      idle,
    ),
    { keys: typed({ level: 'int', limit: 'int' }) },
  ),
  'keys.bt.json': tree(idle, {
    enums: [{ name: 'Mood', options: ['Calm', 'Angry'] }],
    keys: [
      ...typed({ on: 'bool', ammo: 'int', range: 'double', word: 'string' }),
      ...typed({ spot: 'vec2', place: 'vec3', foe: 'entity' }),
      { name: 'mood', type: 'enum', of: 'Mood', squad: true },
      { name: 'route', type: 'list', of: 'vec2' },
      { name: 'crowd', type: 'list', of: 'entity' },
    ],
    presets: [{ name: 'Rich', values: { ammo: 50 } }],
    events: [{ name: 'Hit', set: { mood: 'Mood.Angry' } }],
  }),
  'roam.bt.json': tree(
    over(
      'Selector',
      node('shout', 'EmitSignal', { signal: 'Shout' }, { decorators: [cooldown] }),
      node('errand', 'DynamicSubtree', { key: 'errand' }),
    ),
    { keys: [{ name: 'errand', type: 'tree', value: 'keys.bt.json' }] },
  ),
  'wander.bt.json': tree(node('wander', 'Wander'), { keys: typed({ farewells: 'int' }) }),
  'measure.bt.json': tree(
    {
      ...idle,
      services: Object.entries(measures).map(([key, expression]) =>
        node(key, 'UpdateKey', { key, expression }),
      ),
    },
    {
      keys: typed({ foe: 'entity', spot: 'vec2', gap: 'double', to_spot: 'double', sees: 'bool' }),
    },
  ),
  ...Object.fromEntries(
    MISDEEDS.map((how) => [
      `${how}.bt.json`,
      tree(over('Selector', node(how, 'Misbehave', { how }), idle)),
    ]),
  ),
};
