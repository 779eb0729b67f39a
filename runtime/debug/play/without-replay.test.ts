import { expect, test } from 'vitest';
import { BUILT_IN } from '../../catalogue';
import { Dice } from '../../conformance/testing/dice';
import { seeds } from '../../conformance/testing/random-run';
import { nodesOf } from '../../document/tree';
import { inspect } from '../../engine/inspect';
import { addressOf } from '../../engine/template';
import { explainAbort } from '../explain/abort';
import { snapshotOf } from '../explain/snapshot';
import { timelineOf } from '../explain/timeline/timeline';
import { explainNode } from '../explain/why-not';
import { plainText } from '../protocol';
import { debug, sampleRun } from '../testing/debug';
import { linkedRun, reportsAt } from '../testing/link';
import { randomPlay } from '../testing/random';

/** From a fifth of a run's usual step to three times it, and now and then none at all. */
const uneven =
  ({ setup: { dt = 1 / 60 } }) =>
  (step) =>
    step % 23 === 7 ? 0 : dt * (0.2 + 2.8 * new Dice(step).next());

/** Every abort so far, and why each node of each tree in use runs or does not. */
function sentencesOf(source, moment, trees) {
  const snapshot = snapshotOf(source, moment);
  if (!snapshot) return [];
  const refs = Object.entries(trees).flatMap(([tree, { root }]) =>
    [...nodesOf([root])].map(({ id }) => ({ tree, node: id })),
  );
  return [
    ...snapshot.latest.aborts.map((index) => explainAbort(snapshot, index)),
    ...refs.map((ref) => explainNode(snapshot, ref, trees[ref.tree])),
  ];
}

/** Holds a recording that came as bytes to the arena's own debugger, which turns to each agent late and replays. */
function compare(run, pick) {
  const dtOf = uneven(run);
  const local = debug(run, { dtOf });
  const entities = pick(local.seen.roster.map(({ id }) => id));
  const { recording } = linkedRun(run, entities, { dtOf });
  const { trees } = run.setup.sources;
  const shown = ({ agent, why, roster, log, insights: { findings, profile } }) => {
    return { agent, why, roster, log, findings, profile };
  };
  const counts = { sentences: 0, aborts: 0 };
  for (const entity of entities) {
    const { agent } = recording.population.withId(entity);
    const remote = { recording, record: recording.records.get(agent) };
    const { length } = remote.record.entries;
    for (const moment of [remote.record.momentOf(length >> 1), { at: run.steps }]) {
      const seen = local.send({ type: 'seek', ...moment, agent: entity });
      const { replay } = local.player.session;
      const sentences = sentencesOf(remote, moment, trees);
      expect(sentences).toEqual(sentencesOf(replay, moment, trees));
      expect(shown(reportsAt(recording, agent, moment))).toEqual(shown(seen));
      const far = snapshotOf(remote, moment);
      const timeline = (it) =>
        timelineOf(it.recording, {
          id: entity,
          records: [it.record],
          window: { from: 0, to: run.steps },
          plotted: far?.keys.map(({ name }) => name) ?? [],
          snapshot: snapshotOf(it, moment),
        });
      expect(timeline(remote)).toEqual(timeline(replay));
      counts.sentences += sentences.length;
      counts.aborts += far?.latest.aborts.length ?? 0;
    }
  }
  return counts;
}

test.each(['courtyard', 'lair', 'meadow'])(
  'the %s, sent as bytes with no replay and an uneven dt, gives the same sentences',
  (scene) => {
    const run = { ...sampleRun(`scenes/${scene}.scene.json`), steps: 900 };
    const { sentences, aborts } = compare(run, (all) => [...new Set([all[0], all.at(-1)])]);
    expect([sentences > 40, aborts > 0]).toEqual([true, true]);
  },
);

test('so do random trees, with writes and events by hand', () => {
  const counts = seeds(20).map((seed) => compare(randomPlay(seed, 2), ([first]) => [first]));
  expect(counts.reduce((sum, { aborts }) => sum + aborts, 0)).toBeGreaterThan(20);
});

test('after each step, a recording has an agent just as the engine has it', () => {
  let timers = 0;
  const stateOf = ({ clock, stopped, keys, ...lists }) => ({
    ...{ clock, stopped, keys },
    running: [...lists.running.values()].filter((it) => it.kind !== 'service').map(addressOf),
    timers: Object.fromEntries(lists.timers.map(({ node, left }) => [addressOf(node), left])),
  });
  function afterStep({ world }, recording) {
    const source = { recording, record: recording.records.get(0) };
    const real = stateOf(inspect(world, 0));
    for (const node in real.timers) real.timers[node] = expect.closeTo(real.timers[node], 5);
    expect(stateOf(snapshotOf(source, { at: world.steps }))).toEqual(real);
    expect(recording.times.timeOf(world.steps)).toBeCloseTo(world.time, 5);
    timers += Object.keys(real.timers).length;
  }
  for (const run of seeds(40).map((seed) => randomPlay(seed))) {
    linkedRun({ ...run, afterStep }, [0], { dtOf: uneven(run) });
  }
  expect(timers).toBeGreaterThan(500);
});

test('the pack alone, without the trees’ files, gives the same sentences', () => {
  const sample = { ...sampleRun('scenes/courtyard.scene.json'), steps: 900 };
  // A pack has no parameters for a condition with no child, and cannot tell two names of one key apart.
  const isWhole = ({ type, params, children = [] }) =>
    children.length > 0
      ? children.every(isWhole)
      : BUILT_IN.types.get(type).kind !== 'condition' &&
        Object.keys(params?.keys ?? {}).length === 0;
  const random = seeds(60)
    .map((seed) => randomPlay(seed))
    .filter(({ setup }) => Object.values(setup.sources.trees).every(({ root }) => isWhole(root)));
  expect(random.length).toBeGreaterThan(5);
  for (const run of [sample, ...random]) {
    const [full, bare] = [true, false].map((withDocuments) => {
      const entity = run.setup.scene.entities.findIndex((it) => it.behaviourTree);
      const { recording } = linkedRun(run, [entity], { withDocuments });
      const source = { recording, record: [...recording.records.values()][0] };
      return sentencesOf(source, { at: run.steps }, run.setup.sources.trees).map(plainText);
    });
    expect(bare).toEqual(full);
    expect(bare.length).toBeGreaterThan(0);
  }
});
