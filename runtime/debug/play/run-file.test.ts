import { expect, test } from 'vitest';
import { emptyNodeTypes } from '../../document/node-types';
import { keys, n } from '../../testing/trees';
import { MAIN, runOf } from '../testing/debug';
import { readRun, writeRun } from './run-file';

const versionsIn = (run) => [...writeRun(run).matchAll(/"version":(\d+)/g)].map(([, it]) => +it);

test('a run of version 1 files is saved with nothing of a later version in it', () => {
  const run = runOf(n('PickBest'));
  const nodes = [{ type: 'PickBest', kind: 'task', params: [] }];
  run.setup.sources.nodeTypes = { 'a.nodes.json': { ...emptyNodeTypes(), nodes } };
  expect(versionsIn(run)).toEqual([1, 1, 1, 1]);
});

test('a run with a key set is of version 2, and keeps the set', () => {
  const set = { keys: keys({ l: ['list of int', [1]] }) };
  const run = runOf({ uses: ['a.keys.json'] }, { trees: { 'a.keys.json': set } });
  const text = writeRun(run);
  const { version, sources } = JSON.parse(text);
  expect([version, sources.trees[MAIN].version]).toEqual([2, 2]);
  expect(readRun('a.run.json', text).document.setup.sources.keySets).toEqual(
    run.setup.sources.keySets,
  );
});
