import { expect, test } from 'vitest';
import { catalogueOf } from '../../catalogue';
import { emptyProject, writeProject } from '../../document/project-file';
import { ProjectChecker } from './checker';

const script = { script: 'a.lua' };
const children = [
  {
    id: 'task',
    type: 'LuaTask',
    params: script,
    decorators: [{ id: 'test', type: 'LuaCondition', params: script }],
    services: [{ id: 'service', type: 'LuaService', params: script }],
  },
  { id: 'team', type: 'Graze' },
  { id: 'ported', type: 'Graze', silence: ['needs-lua'] },
  { id: 'coded', type: 'Bark' },
  { type: 'Sequence', disabled: true, children: [{ type: 'LuaTask', params: script }] },
];
const FILES = {
  'a.bt.json': {
    format: 'espalier-tree',
    version: 1,
    root: { type: 'Sequence', children },
    detached: [{ type: 'LuaTask', params: script }],
  },
  'game.nodes.json': {
    format: 'espalier-nodes',
    version: 1,
    nodes: [
      { type: 'Graze', kind: 'task', ...script },
      { type: 'Bark', kind: 'task' },
    ],
  },
};

test.each(['cpp', 'csharp'])('the target %s flags what needs Lua, while it is set', (target) => {
  const checker = new ProjectChecker(catalogueOf);
  for (const [path, it] of Object.entries(FILES)) checker.set(path, JSON.stringify(it));
  checker.set('a.lua', '');
  const flagged = (target) => {
    checker.set('espalier.json', writeProject({ ...emptyProject(), target }));
    const problems = checker.check().get('a.bt.json');
    return problems.flatMap((it) => (it.code === 'needs-lua' ? `${it.severity} ${it.node}` : []));
  };
  expect(flagged(target).sort()).toEqual([
    'error service',
    'error task',
    'error test',
    'warning team',
  ]);
  expect(flagged(undefined)).toEqual([]);
});

test('only a runtime as the target raises the project file’s version', () => {
  const versionWith = (target) => JSON.parse(writeProject({ ...emptyProject(), target })).version;
  expect([undefined, 'btcpp', 'cpp', 'csharp'].map(versionWith)).toEqual([1, 1, 2, 2]);
});
