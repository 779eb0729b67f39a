import { expect, test } from 'vitest';
import { n } from '../../testing/trees';
import { debug, MAIN, runOf, sampleRun, treeOf } from '../testing/debug';

const idle = (...keys) => ({
  version: 2,
  enums: [{ name: 'Mood', options: ['Calm', 'Angry'] }],
  keys,
  root: n('a:Idle'),
});
const health = (max) => ({ name: 'hp', type: 'float', value: 50, min: 0, max });
const mood = { name: 'mood', type: 'enum', of: 'Mood', value: 'Angry' };
const pinned = ({ picture }) =>
  picture.pinned.map(({ numbers, ...rest }) => (numbers ? { ...rest, all: [...numbers] } : rest));

test('a number with a range is a meter, an enum an option, and any other key is text', () => {
  const tree = idle(health(200), mood, { name: 'ammo', type: 'int', value: 3 });
  const { send, seen } = debug(runOf(tree, { agents: 2 }));
  send({ type: 'pin', keys: ['hp', 'mood', 'ammo', 'nobodyHasIt'] });
  // The Player comes last, and runs no tree.
  expect(pinned(seen)).toEqual([
    { name: 'hp', look: 'meter', all: [0.25, 0.25, NaN] },
    { name: 'mood', look: 'option', options: ['Calm', 'Angry'], all: [1, 1, NaN] },
    { name: 'ammo', look: 'text' },
  ]);
  expect(Object.fromEntries(seen.picture.captions[0].pinned)).toEqual({
    hp: '50',
    mood: 'Angry',
    ammo: '3',
  });

  send({ type: 'set', key: 'hp', value: 900 }, { type: 'set', key: 'mood' });
  expect(pinned(seen).map(({ all }) => all?.[0])).toEqual([1, NaN, undefined]);
  send({ type: 'pin', keys: [] });
  expect(pinned(seen)).toEqual([]);
});

test('each agent’s meter goes by the range in its own tree, and follows an edit of it', () => {
  const run = runOf(idle(health(100)), { trees: { 'boss.bt.json': idle(health(400)) } });
  const entities = [MAIN, 'boss.bt.json'].map((tree, x) => {
    return { name: tree, position: [x, 0], behaviourTree: { tree } };
  });
  const scene = { ...run.setup.scene, entities };
  const { send, seen } = debug({ ...run, setup: { ...run.setup, scene } });
  send({ type: 'pin', keys: ['hp'] });
  expect(pinned(seen)[0].all).toEqual([0.5, 0.125]);
  send({ type: 'reload', changes: { trees: { [MAIN]: treeOf(idle(health(200))) } } });
  expect(pinned(seen)[0].all).toEqual([0.25, 0.125]);
});

test('pinning changes nothing in a run', () => {
  const [plain, watched] = [[], ['meter', 'alarm', 'target']].map((keys) => {
    const { send, play, seen } = debug(sampleRun('scenes/depot.scene.json'));
    send({ type: 'pin', keys });
    for (let slice = 0; slice < 10; slice++) play(20);
    return [seen.picture.frame, seen.agent];
  });
  expect(watched).toEqual(plain);
});
