import { expect, test } from 'vitest';
import { declaredBy } from '../../conformance/testing/oracle/sets';
import { seeds } from '../../conformance/testing/random-run';
import { nodesOf } from '../../document/tree';
import { runningTasks } from '../../engine/inspect';
import { Engine } from '../../engine/world';
import { n, templateOf, under } from '../../testing/trees';
import { sourceIn } from '../record/node-index';
import { plainText } from '../protocol';
import { keyIn, snapshotOf } from './snapshot';
import { debug, MAIN } from '../testing/debug';
import { randomPlay } from '../testing/random';
import { explainAbort } from './abort';
import { explainNode } from './why-not';

/** What is said only when the record holds no cause. */
const VAGUE =
  /undefined|\[object|moved on|(because \S.* finished|changed state|became (true|false))\.( |$)|^[^.]* is not running\.$/;

/** The links that these words follow, or with `before` lead up to. */
const linksBy = (sentence, words, before = false) =>
  sentence.filter((phrase, i) => {
    const beside = sentence[before ? i - 1 : i + 1];
    return phrase.node && typeof beside === 'string' && words.test(beside);
  });

/** What the engine answers for a lone condition on a blackboard. */
function passes({ type, params }, values, files) {
  const declared = declaredBy(files, files[MAIN]);
  const keys = declared.keys.map(({ name, type, of }) => ({ name, type, of }));
  const enums = [...declared.enums].map(([name, options]) => ({ name, options }));
  const lone = n(type, { ...params, aborts: 'none', retrigger: undefined });
  const world = new Engine();
  const agent = world.spawn(templateOf({ enums, keys, root: under(lone, n('Idle')) }));
  for (const { name } of keys) if (values(name) !== undefined) world.set(agent, name, values(name));
  world.step(0.1);
  return runningTasks(world, agent).length > 0;
}

/** Whether the view of this moment shows the node, or a decorator of it, as running. */
function runs({ agent, trees }, { tree, node, calls }) {
  const source = sourceIn(trees[tree], node);
  const ids = [node, ...(source.decorators ?? []).map(({ id }) => id)];
  const holder = [...nodesOf([trees[tree].root])].filter(
    ({ id }) => id !== node && [...nodesOf([sourceIn(trees[tree], id)])].includes(source),
  );
  const standing = holder.filter(({ children }) => children?.length === 1).map(({ id }) => id);
  const scope = agent.scopes.find((it) => it.tree === tree && `${it.calls}` === `${calls}`);
  return scope.statuses.some(
    ([id, status]) => [...ids, ...standing].includes(id) && /running|path/.test(status),
  );
}

test('on random trees, undoing the writes that an abort is blamed on undoes its cause', () => {
  const [wrong, counts] = [[], { aborts: 0, turns: 0, takeOvers: 0 }];
  for (const seed of seeds(120)) {
    const run = randomPlay(seed);
    const files = { ...run.setup.sources.trees, ...run.setup.sources.keySets };
    const { player, seen, send } = debug(run);
    const { replay } = player.session;
    const whole = snapshotOf(replay, player.session.moment);
    const told = whole.latest.aborts.map((index) => ({
      sentence: explainAbort(whole, index),
      moment: replay.record.momentOf(index),
      by: replay.record.entries[index].is.by,
    }));
    counts.aborts += told.length;
    for (const { sentence, moment, by } of told) {
      const text = plainText(sentence);
      const refute = (why) => wrong.push(`${seed} at ${moment.at}, ${why}: ${text}`);
      if (VAGUE.test(text)) refute('vague');

      const taker = linksBy(sentence, /^ (took|started) over\./)[0];
      if (taker) {
        counts.takeOvers++;
        if (!runs(send({ type: 'seek', at: moment.at }), taker.node)) refute('no take-over');
      }

      const [, became] = / became (true|false)/.exec(text) ?? [];
      if (!became || by.kind !== 'condition' || /since\(|never\(|earlier writes/.test(text))
        continue;
      counts.turns++;
      send({ type: 'seek', ...moment });
      const snapshot = snapshotOf(replay, moment);
      const nameOf = (key) => replay.recording.nodes.nodeOf(by).aliases?.get(key)?.name ?? key;
      const now = (key) => keyIn(snapshot, nameOf(key))?.value;
      const blamed = sentence
        .filter((phrase) => phrase.moment)
        .map(({ moment }) => replay.record.entries[replay.record.countAt(moment) - 1].is);
      const before = (key) => {
        const write = blamed.find((it) => it.key === nameOf(key));
        return write ? write.previous : now(key);
      };
      const source = sourceIn(seen.trees[by.tree], by.id);
      if (/keyOf\(|dt\(/.test(source.params.expression)) continue;
      if (passes(source, now, files) !== (became === 'true')) refute('it did not');
      else if (passes(source, before, files) === (became === 'true')) refute('not by those writes');
    }
  }
  expect(wrong.slice(0, 30)).toEqual([]);
  expect(Math.min(...Object.values(counts))).toBeGreaterThan(30);
});

test('on random trees, at any event, every node has a reason, and what it names as running runs', () => {
  const [wrong, counts] = [[], { holders: 0 }];
  for (const seed of seeds(40)) {
    const { player, seen, send } = debug(randomPlay(seed));
    const { replay } = player.session;
    const { length } = replay.record.entries;
    for (const moment of [replay.record.momentOf((seed * 37) % length), { at: 1 + (seed % 40) }]) {
      send({ type: 'seek', ...moment });
      const snapshot = snapshotOf(replay, moment);
      for (const { tree, calls } of seen.agent.scopes) {
        for (const { id } of nodesOf([seen.trees[tree].root])) {
          const sentence = explainNode(snapshot, { tree, node: id, calls }, seen.trees[tree]);
          const text = plainText(sentence);
          const holders = [
            ...linksBy(sentence, /(gone on to|in the state|drew|waits for) $/, true),
            ...linksBy(sentence, /^ (comes before |has been running)/),
          ];
          counts.holders += holders.length;
          const isVague = tree === MAIN && VAGUE.test(text);
          if (isVague || holders.some(({ node }) => !runs(seen, node))) {
            wrong.push(`${seed} at ${moment.at}, ${id}: ${text}`);
          }
        }
      }
    }
  }
  expect(wrong.slice(0, 30)).toEqual([]);
  expect(counts.holders).toBeGreaterThan(500);
});
