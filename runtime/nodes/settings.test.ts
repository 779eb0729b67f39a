import { expect, test } from 'vitest';
import { catalogueOf } from '../catalogue';
import { readNodeTypes } from '../document/node-types-file';
import { wordsOf } from './settings';

test('a setting whose key has its parameter’s name says that name once', () => {
  const params = [
    { name: 'target', type: 'key' },
    { name: 'speed', type: 'number', default: 3 },
  ];
  const nodes = [{ type: 'Charge', kind: 'task', summary: 'Charge', params }];
  const text = JSON.stringify({ format: 'espalier-nodes', version: 1, nodes });
  const { document } = readNodeTypes('a.nodes.json', text);
  const guide = catalogueOf(new Map([['a.nodes.json', document]])).guides.get('Charge');
  const settings = (target, key) =>
    wordsOf(guide, { target, speed: { key } }, () => false).settings;
  expect(settings('target', 'speed')).toEqual(['uses target', 'uses speed']);
  expect(settings('foe', 'pace')).toEqual(['target: foe', 'speed: pace']);
});
