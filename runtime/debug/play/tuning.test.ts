import { expect, test } from 'vitest';
import { seeds } from '../../conformance/testing/random-run';
import { nodesOf } from '../../document/tree';
import { keys, n, under } from '../../testing/trees';
import { explainAbort } from '../explain/abort';
import { snapshotOf } from '../explain/snapshot';
import { explainNode } from '../explain/why-not';
import { plainText } from '../protocol';
import { debug, MAIN, named, runOf, treeOf } from '../testing/debug';
import { randomPlay } from '../testing/random';
import { readRun, writeRun } from './run-file';

const guard = ({ limit = 3, seconds = 100, hp = 5, id = 'Nap' } = {}) => ({
  keys: keys({ hp: ['int', hp] }),
  root: named(
    'Brain:Selector',
    {},
    under(n('c:Condition', { expression: `hp < ${limit}`, aborts: 'both' }), named('Flee:Idle')),
    named(`${id}:Wait`, { seconds }),
  ),
});
const edit = (tree) => ({ type: 'reload', changes: { trees: { [MAIN]: treeOf(tree) } } });
const secondsLeft = ({ agent }) => agent.scopes[0].secondsLeft;
const savedRun = ({ send }) => writeRun(send({ type: 'record' }).run);

test('an edit of numbers tunes every agent, and any other swaps them', () => {
  const { play, send, seen, why, key } = debug(runOf(guard(), { agents: 3 }));
  play(11);
  send(edit(guard({ seconds: 5, hp: 7 })));
  expect(seen.reloaded).toEqual({ tuned: 3, swapped: 0 });
  expect([secondsLeft(seen), key('hp'), seen.why.aborts]).toEqual([[['Nap', 4]], 7, []]);
  expect(seen.timeline.bars).toMatchObject([{ from: 1, status: 'running' }]);
  send(edit(guard({ id: 'Doze' })));
  expect(seen.reloaded).toEqual({ tuned: 0, swapped: 3 });
  expect(why()).toBe('Brain, running Nap, was aborted because an edit was loaded.');
});

test('edits that wait their turn are loaded as one', () => {
  const { send, key } = debug(runOf(guard()));
  send(edit(guard({ hp: 6 })), edit(guard({ hp: 7 })));
  const { run } = send({ type: 'record' });
  expect([run.inputs.length, key('hp')]).toEqual([1, 7]);
});

test('an abort that a tuned test causes is put down to the edit', () => {
  const { play, send, why } = debug(runOf(guard()));
  play(5);
  send(edit(guard({ limit: 9 })));
  play(1);
  expect(why()).toBe(
    'Nap was aborted because “hp < 9” became true after an edit changed its test, when hp was 5. Flee took over.',
  );
});

test('rewinding and a saved run cross a tune, and a run saved as version 1 still swaps', () => {
  const live = debug(runOf(guard()));
  live.play(11);
  live.send(edit(guard({ seconds: 5 })));
  live.play(10);
  const text = savedRun(live);
  const leftAt = ({ send }, at) => secondsLeft(send({ type: 'seek', at }))[0][1];
  for (const it of [live, debug(readRun('a.run.json', text).document)]) {
    expect([21, 6, 11, 16].map((at) => leftAt(it, at))).toEqual([3, 99.5, 4, 3.5]);
  }
  expect(JSON.parse(text).version).toBe(2);
  const older = text.replace(',"tune":true', '').replace('"version":2', '"version":1');
  expect(leftAt(debug(readRun('a.run.json', older).document), 21)).toBe(4.1);
});

test('a key that the scene gives a value keeps it', () => {
  const run = runOf(guard());
  const entities = run.setup.scene.entities.map((it) =>
    it.behaviourTree ? { ...it, behaviourTree: { ...it.behaviourTree, values: { hp: 5 } } } : it,
  );
  const scene = { ...run.setup.scene, entities };
  const { send, key } = debug({ ...run, setup: { ...run.setup, scene } });
  send(edit(guard({ hp: 7 })));
  expect(key('hp')).toBe(5);
});

test('a script keeps its variables and finds its new numbers, unless its own text changed', () => {
  const script = (word) =>
    `local n = 0\nfunction OnStateUpdate() n = n + 1 Log.Info("${word} " .. n .. " " .. Params.interval) end`;
  const tree = (interval) => ({
    ...n('i:Idle'),
    services: [n('s:LuaService', { script: 'a.lua', interval, deviation: 0 })],
  });
  const { play, send, seen } = debug(runOf(tree(9), { scripts: { 'a.lua': script('a') } }));
  play(2);
  send(edit(tree(0.25)));
  play(2);
  expect(seen.log.map(({ message }) => message)).toEqual(['a 1 9.0', 'a 2 0.25']);
  send({ type: 'reload', changes: { scripts: { 'a.lua': script('b') } } });
  expect(seen.reloaded).toEqual({ tuned: 0, swapped: 1 });
});

test('a value can be given to every agent that has the key', () => {
  const { play, send, key, seen } = debug(runOf(guard(), { agents: 3 }));
  play(2);
  send({ type: 'set', key: 'hp', value: 1, all: true });
  const held = seen.roster.map(({ id }) => (send({ type: 'watch', agent: id }), key('hp')));
  expect(held).toEqual([1, 1, 1]);
});

/** All that the debugger says of a run at its end. */
function wordsOf(run) {
  const { player, seen } = debug(run);
  const snapshot = snapshotOf(player.session.replay, player.session.moment);
  const reasons = seen.agent.scopes.flatMap(({ tree, calls }) =>
    [...nodesOf([seen.trees[tree].root])].map(({ id }) =>
      plainText(explainNode(snapshot, { tree, node: id, calls }, seen.trees[tree])),
    ),
  );
  const aborts = snapshot.latest.aborts.map((index) => plainText(explainAbort(snapshot, index)));
  return { reasons, aborts, scopes: seen.agent.scopes, bars: seen.timeline.bars };
}

test('on random trees, tunes that change no rule change nothing that the debugger says', () => {
  for (const seed of seeds(20)) {
    const run = randomPlay(seed);
    const { sources } = run.setup;
    const tunes = [7, 18, 19, 31, 36, 39].map((step) => {
      const main = { ...sources.trees[MAIN], presets: [{ name: `P${step}`, values: {} }] };
      const trees = { ...sources.trees, [MAIN]: main };
      return { step, input: { type: 'reload', sources: { ...sources, trees }, tune: true } };
    });
    const inputs = [...run.inputs, ...tunes].sort((a, b) => a.step - b.step);
    expect(wordsOf({ ...run, inputs }), `seed ${seed}`).toEqual(wordsOf(run));
  }
});
