import { emptyTree } from '../../../document/tree';

// No built-in names: what is tested must follow from the parameter types alone.
const PARAMS = {
  Group: {},
  Test: { key: { type: 'key', access: 'read' }, value: { type: 'value', of: 'key' } },
  Put: { into: { type: 'key', access: 'write' }, from: { type: 'expression', of: 'into' } },
  Pause: { time: { type: 'number', default: 1 } },
  Say: { words: { type: 'text' }, event: { type: 'event', default: 'Said' } },
  Script: { file: { type: 'script', role: 'condition' }, reads: { type: 'keys' } },
  Machine: { ways: { type: 'transitions' } },
  Call: { tree: { type: 'tree' }, map: { type: 'keyMap' }, given: { type: 'keyValues' } },
};

export const signatures = new Map(
  Object.entries(PARAMS).map(([type, params]) => [
    type,
    { type, kind: 'task', params, traits: type === 'Call' ? { calls: 'spliced' } : {} },
  ]),
);

export const node = (id, type, params, more) => ({ id, type, ...(params && { params }), ...more });

export const treeOf = (children, more) => ({
  ...emptyTree(),
  root: { id: 'top', type: 'Group', children },
  ...more,
});

/** A tree that names a key, an event and a timestamp in every place that can hold one. */
export const everywhere = (key, event, stamp, spelled = key) =>
  treeOf(
    [
      node('put', 'Put', { into: key, from: `${spelled}  + since(${stamp}) + spot.x` }),
      node('pause', 'Pause', { time: { key } }, { decorators: [node('test', 'Test', { key })] }),
      node('say', 'Say', { words: 'hp Hit Last', event }),
      node('script', 'Script', { reads: ['other', key] }, { disabled: true }),
      node('call', 'Call', { map: { hp: key } }),
      node('machine', 'Machine', {
        ways: [
          { from: 'hp', to: 'Hit', on: event },
          { from: '*', to: 'a', when: `${spelled} < 3 and name == "hp"`, future: 1 },
        ],
      }),
      node('bound', 'Test', { key: 'other', value: { key } }),
      node('strange', 'Unknown', { key: 'hp' }),
    ],
    {
      keys: [{ name: key, type: 'float', value: 2.5, future: true }],
      events: [{ name: event, set: { first: '1', [key]: `${spelled} - 1`, last: '2' } }],
      timestamps: [
        { name: stamp, setOn: event },
        { name: 'Calm', setOn: 'Rest', clears: stamp },
      ],
      detached: [node('loose', 'Test', { key, value: 3.5 })],
    },
  );
