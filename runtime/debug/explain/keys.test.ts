import { expect, test } from 'vitest';
import { keys, n, served, under } from '../../testing/trees';
import { plainText } from '../protocol';
import { debug, named, runOf } from '../testing/debug';

const counting = named('Count:UpdateKey', { key: 'count', expression: 'count + 1', interval: 0.1 });
const high = n('Condition', { expression: 'count > 99 or stuck > 0' });
const stuck = named('Creep:UpdateKey', { key: 'stuck', expression: 'stuck + 0.5' });
const tree = {
  keys: keys({ count: ['int', 0], stuck: ['int', 0] }),
  root: {
    ...named('Top:Selector', {}, under(high, named('Act:Idle')), named('Rest:Idle')),
    services: [counting, stuck],
  },
};

test('a refusal says who last wrote each key, or that nothing has changed it', () => {
  const run = debug(runOf(tree));
  run.play(5);
  expect(run.whyNot('Act')).toContain(
    'Count last wrote count, at step 4. Nothing has changed stuck, which Creep can write.',
  );
});

test('a key’s story has its writers, its readers and its history, with repeats grouped', () => {
  const run = debug(runOf(tree));
  run.play(5);
  run.set('count', 50);
  run.play(2);
  const { sentence, history } = run.attend({ key: 'count' }).why.key;
  expect(plainText(sentence)).toBe(
    'count is 52. Written by Count and you. Read by Count and “count > 99 or stuck > 0”.',
  );
  expect(history.map((it) => [plainText(it.sentence), it.count])).toEqual([
    ['Count wrote count, 51 → 52.', 2],
    ['You wrote count, 5 → 50.', 1],
    ['Count wrote count, 4 → 5.', 5],
  ]);
});

test('aborts that repeat, alone or by turns, are told once each with their number', () => {
  const flip = n('UpdateKey', { key: 'near', expression: 'not near', interval: 0.3 });
  const near = n('Blackboard', { key: 'near', test: '==', value: true, aborts: 'both' });
  const root = served(
    flip,
    n('Selector', {}, under(near, named('Fight:Idle')), named('Chase:Idle')),
  );
  const { why } = debug(runOf({ keys: keys({ near: 'bool' }), root })).play(62);
  expect(why.aborts.map(({ count }) => count)).toEqual([10, 10]);
});
