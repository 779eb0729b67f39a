import fc from 'fast-check';
import { expect, test } from 'vitest';
import { History } from './history';

/** A hash of everything that happened, in order. Negative inputs are refused. */
function hasher(bytes = 8) {
  const simulation = {
    value: 1,
    steps: 0,
    step() {
      simulation.value = (simulation.value * 31 + 7) % 1_000_003;
      simulation.steps++;
    },
    apply(input) {
      if (input < 0) return [{ message: 'Refused.' }];
      simulation.value = (simulation.value * 17 + input) % 1_000_003;
      return [];
    },
    checkpoint: () => ({ bytes, value: simulation.value }),
    restore: (saved) => void (simulation.value = saved.value),
  };
  return simulation;
}

function seek(history, step) {
  history.windTo(step);
  while (history.step < step) history.advance();
  history.settle();
}

test('any step is as it was, whatever mix of play, input and rewind came before', () => {
  const action = fc.tuple(fc.constantFrom('play', 'input', 'seek', 'remember'), fc.nat(300));
  fc.assert(
    fc.property(fc.array(action, { maxLength: 40 }), (actions) => {
      const simulation = hasher();
      const history = new History(simulation, undefined, { count: 4, bytes: Infinity });
      for (const [kind, amount] of actions) {
        if (kind === 'play') seek(history, history.step + amount);
        if (kind === 'input') history.apply(amount - 50);
        if (kind === 'seek') seek(history, Math.floor((history.end * amount) / 300));
        if (kind === 'remember') history.remember();

        const straight = hasher();
        for (let step = 0; step <= history.step; step++) {
          if (step > 0) straight.step();
          for (const entry of history.inputLog.inputs) {
            if (entry.step === step) straight.apply(entry.input);
          }
        }
        expect(simulation.value).toBe(straight.value);
      }
    }),
  );
});

test('an input in the past drops what followed, and a refused one drops nothing', () => {
  const history = new History(hasher());
  seek(history, 50);
  history.apply(1);
  seek(history, 100);
  seek(history, 10);
  expect(history.apply(-1).problems).toHaveLength(1);
  expect(history.end).toBe(100);
  expect(history.apply(2).dropped).toEqual([{ step: 50, input: 1 }]);
  expect(history.inputLog).toEqual({ steps: 10, inputs: [{ step: 10, input: 2 }] });
});

test('no seek replays more than a hundredth of a long run', () => {
  const simulation = hasher();
  const history = new History(simulation);
  seek(history, 36_000);
  for (let step = 35_999; step > 0; step -= 997) {
    simulation.steps = 0;
    seek(history, step);
    expect(simulation.steps).toBeLessThan(360);
  }
});

test('checkpoints stay within their count and their bytes', () => {
  const small = new History(hasher(), undefined, { count: 16, bytes: Infinity });
  const large = new History(hasher(300), undefined, { count: 16, bytes: 1000 });
  for (let step = 0; step < 20_000; step += 100) {
    [small, large].forEach((history) => seek(history, step));
    expect(small.checkpoints.count).toBeLessThanOrEqual(16);
    expect(large.checkpoints.bytes).toBeLessThanOrEqual(1000);
  }
  expect(small.checkpoints.count).toBeGreaterThanOrEqual(8);
});
