import { expect, test } from 'vitest';
import { ProblemError } from '../document/problem';
import { memoryUse } from '../engine/inspect';
import { Engine } from '../engine/world';
import { Pack } from '../loaded-pack';
import { decode, encode } from '../pack/cbor';
import { sealed } from '../pack/file';
import { libraryOf, packOf } from './testing/bake-run';
import { MAIN, readCases } from './testing/case';
import { Dice } from './testing/dice';
import { harm } from './testing/harm';
import { randomCase, seeds } from './testing/random-run';
import { retuned } from './testing/retuned';
import { firstDifference, loaded, playStep, spawned, traceOn } from './testing/whole-trace';

/** A world in which nobody listens, some way into a run. */
function partWay(source, run, steps) {
  const world = spawned(source.edition().tree(MAIN), run);
  world.on('error', () => {});
  while (world.steps < steps) playStep(world, run);
  return world;
}

function expectAlike(seed, run, ours, theirs) {
  expect(decode(ours.save()), `seed ${seed}`).toEqual(decode(theirs.save()));
  const [got, wanted] = [traceOn(ours, run, true), traceOn(theirs, run, true)];
  expect(firstDifference(got.trace, wanted.trace), `seed ${seed}`).toBeUndefined();
  expect(Buffer.compare(got.save, wanted.save), `seed ${seed}`).toBe(0);
  expect(memoryUse(ours).pools.filter(({ used }) => used > 0)).toEqual([]);
}

test('each case goes on alike from a save at any of its steps', () => {
  for (const run of readCases()) {
    const library = libraryOf(run.trees);
    const { trace } = traceOn(partWay(library, run, 0), run);
    for (let step = 0; step < run.steps; step++) {
      const rest = traceOn(loaded(partWay(library, run, step).save(), library), run).trace;
      expect(firstDifference(rest, trace.slice(step)), `${run.name}, from ${step}`).toBeUndefined();
    }
  }
});

test('a world that is loaded from the other kind of source has the same trace, and the same next save', () => {
  for (const seed of seeds(30)) {
    const [run, dice] = [randomCase(seed), new Dice(seed)];
    const sources = [libraryOf(run.trees), new Pack(packOf(run.trees, false))];
    for (let round = 0; round < 4; round++) {
      const [from, into] = sources.reverse();
      const saver = partWay(from, run, dice.between(0, run.steps - 1));
      const loader = new Engine({ seed: 99 });
      expect(loader.load(saver.save(), into)).toEqual({ changes: [], scriptsRestarted: false });
      expectAlike(seed, run, loader, saver);
    }
  }
});

test('a load into tuned trees does what a reload would have done', () => {
  for (const seed of seeds(20)) {
    const [run, dice] = [randomCase(seed), new Dice(seed)];
    const [old, patched] = [run, retuned(run, dice)].map(({ trees }) => libraryOf(trees));
    for (let round = 0; round < 3; round++) {
      const reloaded = partWay(old, run, dice.between(1, run.steps - 1));
      const loader = new Engine();
      const { changes } = loader.load(reloaded.save(), patched);
      const { tuned } = reloaded.reload(patched);
      const told = tuned.length > 0 ? [{ tree: MAIN, outcome: 'tuned', agents: tuned }] : [];
      expect(changes, `seed ${seed}`).toEqual(told);
      // What a tune leaves for the next step is saved too.
      expectAlike(seed, run, round === 0 ? loaded(loader.save(), patched) : loader, reloaded);
    }
  }
});

test('a damaged save is refused and changes nothing, or else it runs', () => {
  const outcomes = new Set();
  for (const seed of seeds(10)) {
    const [run, dice] = [randomCase(seed), new Dice(seed)];
    const library = libraryOf(run.trees);
    const save = partWay(library, run, dice.between(5, 30)).save();

    function outcomeOf(bytes) {
      const world = loaded(save, library);
      try {
        world.load(bytes, library);
      } catch (error) {
        if (!(error instanceof ProblemError)) throw error;
        expect(Buffer.compare(world.save(), save)).toBe(0);
        return error.problems[0].code;
      }
      world.on('error', () => {});
      for (let step = 0; step < 8; step++) world.step(0.1);
      loaded(world.save(), library);
      for (const agent of world.agents()) world.despawn(agent);
      expect(memoryUse(world).pools.filter(({ used }) => used > 0)).toEqual([]);
      return 'runs';
    }

    for (let round = 0; round < 5; round++) {
      const flipped = save.slice();
      flipped[dice.between(0, save.length - 1)] ^= 1 << dice.between(0, 7);
      const cut = save.subarray(0, dice.between(0, save.length - 1));
      expect([flipped, cut].map(outcomeOf)).toEqual(['damaged-save', 'damaged-save']);
    }
    // With its checksum made right again.
    for (let round = 0; round < 30; round++) {
      const data = decode(save.slice());
      harm(dice, dice.pick(data, data.agents, data.agents[0].instances));
      outcomes.add(outcomeOf(sealed(encode(data))));
    }
  }
  expect([...outcomes]).toEqual(expect.arrayContaining(['damaged-save', 'runs']));
});
