import { expect, test } from 'vitest';
import { catalogueOf } from '../catalogue';
import { compileTree } from '../compiler/compile';
import { withDefaults } from '../document/signature';
import { ProjectFiles } from './check/project-files';

const files = new ProjectFiles(catalogueOf);
const head = (format) => `"format": "espalier-${format}", "version": 1`;
const tree = (members) => `{ ${head('tree')}, ${members} }`;
const read = (text) => files.parse('tree', 'a.bt.json', text);

const SPELLINGS = [
  '8926484042661614526',
  '0.1234567890123456789',
  '1.10',
  '1.0',
  '-0',
  '1E3',
  '1e999',
];

test.each([
  ['tree', tree('"guid": #')],
  ['tree', tree('"later": { "ids": [1, #], "deep": [{ "__proto__": # }] }')],
  ['tree', tree('"keys": [{ "name": "a", "type": "int", "guid": # }]')],
  ['tree', tree('"root": { "type": "Wait", "guid": #, "params": { "stray": # } }')],
  ['tree', tree('"root": { "type": "Dance", "params": { "clip": #, "at": [#, 2] } }')],
  ['nodeTypes', `{ ${head('nodes')}, "nodes": [{ "type": "A", "kind": "task", "guid": # }] }`],
  ['scene', `{ ${head('scene')}, "entities": [{ "name": "A", "guid": # }] }`],
  [
    'scenario',
    `{ ${head('scenario')}, "inputs": [{ "type": "remove", "at": 1, "entity": "A", "guid": # }] }`,
  ],
  ['project', `{ ${head('project')}, "guid": # }`],
])('a number that Espalier does not use is saved as it was written: %s %s', (kind, pattern) => {
  for (const spelling of SPELLINGS) {
    const { document, problems } = files.parse(kind, 'a.json', pattern.replaceAll('#', spelling));
    expect(problems).toEqual([]);
    const saved = files.write(kind, structuredClone(document));
    const kept = saved.split(/[\s,[\]]/).filter((word) => word === spelling);
    expect(kept).toHaveLength(pattern.split('#').length - 1);
  }
});

test('a number where text is expected keeps its digits', () => {
  const { document } = read(
    tree('"root": { "Id": 8926484042661614526, "type": "Wait", "name": 1.10 }'),
  );
  expect(document.root).toMatchObject({ id: '8926484042661614526', name: '1.10' });
});

test('a whole number that Espalier uses and cannot hold gets a warning at its place', () => {
  const { problems } = read(
    tree('"keys": [{ "name": "a", "type": "double", "value":\n9007199254740993 }]'),
  );
  expect(problems).toMatchObject([{ code: 'rounded-number', line: 2, column: 1 }]);
});

test('a parameter that was read before its type was known is an ordinary number', () => {
  const text = tree('"root": { "type": "Wait", "params": { "seconds": 2.0 } }');
  const { types } = files.catalogue();
  const { document } = files.parse('tree', 'a.bt.json', text, new Map());
  expect(withDefaults(types.get('Wait'), document.root.params).seconds).toBe(2);
  const { problems } = compileTree('a.bt.json', { tree: () => document, script: () => '' }, types);
  expect(problems).toEqual([]);
});
