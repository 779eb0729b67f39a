import { expect, test } from 'vitest';
import { ARENA } from '../arena/nodes/list';
import { BUILT_IN, catalogueOf } from '../catalogue';
import { readNodeTypes, writeNodeTypes } from '../document/node-types-file';
import { Library } from '../library';
import { ARENA_NAMES } from '../nodes/arena-names';
import { checkNeeds } from './check';
import { describeCode } from './describe';

const tick = () => 'success';
const fileOf = (...nodes) => JSON.stringify({ format: 'espalier-nodes', version: 1, nodes });

test('writes a file as the editor saves it, which has no problems and agrees with the code', () => {
  const library = new Library()
    .action('Throw', { params: { power: 2.5, label: '[\n1 ]', loud: true, at: [1, -2] }, tick })
    .condition('Is "armed"', () => true)
    .service('Look', { params: { up: [0, 0, 1e-7] }, run() {} });
  const text = describeCode(library);
  const { document, problems } = readNodeTypes('a.nodes.json', text, BUILT_IN.types);
  expect([...problems, ...catalogueOf(new Map([['a.nodes.json', document]])).problems]).toEqual([]);
  expect(writeNodeTypes(document, BUILT_IN.types)).toBe(text);
  expect(document.nodes.map(({ type, kind, params }) => [type, kind, params.length])).toEqual([
    ['Throw', 'task', 4],
    ['Is "armed"', 'condition', 0],
    ['Look', 'service', 1],
  ]);

  const root = {
    type: 'Throw',
    decorators: [{ type: 'Is "armed"' }],
    services: [{ type: 'Look' }],
  };
  library
    .load('a.nodes.json', text)
    .load('a.bt.json', { format: 'espalier-tree', version: 1, root });
  expect(checkNeeds(library)).toEqual([]);
  expect(describeCode(library, text)).toBe(text);
});

test('keeps what people wrote in the previous file, and takes names and defaults from the code', () => {
  const door = { name: 'door', type: 'key', accepts: ['entity'] };
  const planned = { type: 'Planned', kind: 'task', standIn: { seconds: 2 } };
  const open = { type: 'Open', kind: 'task', title: 'Open a door' };
  const previous = fileOf(planned, {
    ...open,
    params: [
      door,
      { name: 'tries', type: 'int', min: 1, default: 2 },
      { name: 'loud', type: 'number', title: 'Loud', min: 0 },
      { name: 'gone', type: 'bool' },
    ],
  });
  const params = { door: '', tries: 3, loud: true, fresh: 1 };
  const library = new Library().action('Open', { params, tick });
  expect(JSON.parse(describeCode(library, previous)).nodes).toEqual([
    planned,
    {
      ...open,
      params: [
        door,
        { name: 'tries', type: 'int', min: 1, default: 3 },
        { name: 'loud', type: 'bool', title: 'Loud', default: true },
        { name: 'fresh', type: 'number', default: 1 },
      ],
    },
  ]);
  expect(() => describeCode(library, '{}')).toThrow('not that of a *.nodes.json file');
  expect(() => describeCode(library, '{ // Ours')).toThrow('It must be plain JSON');
});

test("leaves out the arena's types, and those of another file", () => {
  expect(ARENA_NAMES).toEqual([...ARENA.keys()]);
  const library = new Library().load('other.nodes.json', fileOf({ type: 'Old', kind: 'task' }));
  for (const type of ['MoveTo', 'Old', 'New']) library.action(type, tick);
  expect(JSON.parse(describeCode(library, '')).nodes).toEqual([{ type: 'New', kind: 'task' }]);
});
