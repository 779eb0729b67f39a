import { expect, test, vi } from 'vitest';
import { Dice } from '../../conformance/testing/dice';
import { seeds } from '../../conformance/testing/random-run';
import { debug, MAIN, named, runOf, sampleRun } from '../testing/debug';
import { randomPlay } from '../testing/random';

const lanesOf = ({ states, bars, marks, plots, gaps }) => {
  return { states, bars, plots, gaps, aborts: marks.filter(({ kind }) => kind === 'abort') };
};

test('an added agent’s lanes are those that it has when watched, whatever was done to the run', () => {
  let compared = 0;
  for (const seed of seeds(12)) {
    const dice = new Dice(seed);
    const { inputs, ...start } = randomPlay(seed, 3);
    // A random write may name an entity that only a dropped course had.
    const { keys } = start.setup.sources.trees[MAIN];
    const plotted = keys.flatMap(({ name, type }) => (type === 'entity' ? [] : name));
    const run = debug({ ...start, steps: 0, inputs: [] });
    const give = (input) => run.send({ type: 'input', input });
    const anyAgent = () => dice.pick(...run.target.agents().map(({ id }) => id));
    const acts = {
      add: () => run.attend({ plotted, added: [...new Set([anyAgent(), anyAgent(), anyAgent()])] }),
      edit: () => give({ ...dice.pick(...inputs).input, entity: anyAgent() }),
      refused: () => give({ type: 'set', entity: anyAgent(), key: 'no such key', value: 1 }),
      spawn: () => give({ type: 'spawn', position: [0, 0] }),
      remove: () => run.seen.roster.length > 2 && give({ type: 'remove', entity: anyAgent() }),
      reload() {
        const { trees } = randomPlay(seed + dice.between(0, 1)).setup.sources;
        run.send({ type: 'reload', changes: { trees: { [MAIN]: trees[MAIN] } } });
      },
      watch: () => run.send({ type: 'watch', agent: anyAgent() }),
      visit: () => run.send({ type: 'seek', at: run.seen.status.at - 1, agent: anyAgent() }),
      rewind: () => run.send({ type: 'seek', at: run.seen.status.at - dice.between(1, 9) }),
    };
    acts.add();
    for (let turn = 0; turn < 30; turn++) {
      acts[dice.pick(...Object.keys(acts), 'edit', 'edit', 'edit')]();
      if (dice.chance(0.6)) run.play(dice.between(1, 6));
    }
    const { timeline, timelines } = run.send({ type: 'seek', at: run.seen.status.end });
    const alone = debug(run.send({ type: 'record' }).run);
    alone.attend({ plotted });
    for (const own of [timeline, ...timelines]) {
      const agent = own.agent?.id;
      if (!run.seen.roster.some(({ id }) => id === agent)) continue;
      const watched = alone.send({ type: 'watch', agent }).timeline;
      expect(lanesOf(own), `seed ${seed}, agent ${agent}`).toEqual(lanesOf(watched));
      compared++;
    }
  }
  expect(compared).toBeGreaterThan(15);
});

test('the past of added agents is replayed for the part on show, wherever that moves', () => {
  const run = debug(sampleRun('scenes/courtyard.scene.json'));
  run.attend({ span: 2 });
  const added = run.play(1200).roster.map(({ id }) => id);
  run.attend({ span: 2, added });
  for (const at of [1200, 100, 700]) {
    const { timelines, status } = run.send({ type: 'seek', at });
    expect([status.at, timelines.length]).toEqual([at, added.length - 1]);
    for (const { gaps, states } of timelines) expect([gaps, states.length > 0]).toEqual([[], true]);
  }
});

test('once added agents have caught up, play and turning to one of them replay nothing', () => {
  const run = debug(runOf(named('Rest:Wait'), { agents: 3 }));
  run.play(100);
  run.attend({ added: [0, 1, 2] });
  const step = vi.spyOn(run.target, 'step');
  run.play(50);
  const { timeline, timelines } = run.send({ type: 'watch', agent: 2 });
  expect(step).toHaveBeenCalledTimes(50);
  expect([timeline, ...timelines].map(({ agent, bars }) => [agent.id, bars.length])).toEqual([
    [2, timeline.bars.length],
    [0, timeline.bars.length],
    [1, timeline.bars.length],
  ]);
  expect(timeline.bars[0].from).toBe(1);
});
