import { expect, test } from 'vitest';
import { faultOfChange, withKind, withOptions, withParamType } from './edits';

const task = {
  type: 'Hide',
  kind: 'task',
  params: [],
  script: 'a.lua',
  standIn: { result: 'running' },
  future: 1,
};

test('a new kind keeps only what it can use', () => {
  expect(withKind(task, 'condition')).toEqual({ ...task, kind: 'condition', standIn: undefined });
  const composite = withKind(task, 'composite');
  expect(composite).toStrictEqual({ type: 'Hide', kind: 'composite', params: [], future: 1 });
  const playing = { ...composite, playsAs: { type: 'Parallel' } };
  expect(withKind(playing, 'decorator').playsAs).toBeUndefined();
});

test('a parameter keeps its default only while it fits', () => {
  const radius = { name: 'radius', type: 'number', min: 0, default: 2.5 };
  expect(withParamType(radius, 'int')).toStrictEqual({ name: 'radius', type: 'int', min: 0 });
  expect(withParamType({ ...radius, default: 2 }, 'int').default).toBe(2);
  const choice = { name: 'c', type: 'choice', options: ['a', 'b'], default: 'b' };
  expect(withOptions(choice, ' b \n\nc\nb')).toEqual({ ...choice, options: ['b', 'c'] });
  expect(withOptions(choice, 'a').default).toBeUndefined();
  expect(withOptions(choice, 'a\nz').default).toBe('z');
});

test('a change is refused for the errors that it brings, and not for those already there', () => {
  const faulty = { ...task, params: [{ name: '', type: 'text' }] };
  const files = new Map([
    ['a.nodes.json', { nodes: [faulty] }],
    ['b.nodes.json', { nodes: [{ ...task, type: 'Taken' }] }],
  ]);
  const renamed = (type) => faultOfChange(files, faulty, { ...faulty, type });
  expect(renamed('Free')).toBeUndefined();
  expect(renamed('MoveTo')).toBeUndefined();
  expect(renamed('Wait')).toMatch(/already built in/);
  expect(renamed('Taken')).toMatch(/already defined/);
});
