import { expect, test } from 'vitest';
import { catalogueOf } from '../../catalogue';
import { Dice } from '../../conformance/testing/dice';
import { seeds } from '../../conformance/testing/random-run';
import { inspect } from '../../engine/inspect';
import { addressOf } from '../../engine/template';
import { arenaTarget } from '../play/arena-target';
import { readRun, writeRun } from '../play/run-file';
import { snapshotOf } from '../explain/snapshot';
import { debug, MAIN } from '../testing/debug';
import { randomPlay } from '../testing/random';

const lineOf = ({ event, node, key, status }) =>
  [event, node && addressOf(node), key, status].filter(Boolean).join(' ');

const setKeys = (keys) =>
  Object.fromEntries(
    keys.flatMap(({ name, role, value }) =>
      role === 'key' && value !== undefined ? [[name, value]] : [],
    ),
  );

/** Plays by hand with every kind of input, and now and then rewinds and takes a new course. */
function playedByHand(seed, dice) {
  const { inputs, ...start } = randomPlay(seed, 3);
  const run = debug({ ...start, steps: 0, inputs: [] });
  const give = (input) => run.send({ type: 'input', input });
  const position = () => [dice.between(-9, 9), dice.between(-9, 9)];
  const anyAgent = () => dice.pick(...run.target.agents().map(({ id }) => id));
  const acts = {
    edit: () => give({ ...dice.pick(...inputs).input, entity: anyAgent() }),
    spawn: () => give({ type: 'spawn', position: position() }),
    remove: () => run.seen.roster.length > 2 && give({ type: 'remove', entity: anyAgent() }),
    steer: () => give({ type: 'steer', entity: 'Player', direction: position() }),
    force() {
      const { node } = run.seen.agent?.tasks[0] ?? {};
      if (node) run.send({ type: 'force', node, result: dice.pick('success', 'failure') });
    },
    reload() {
      const { trees } = randomPlay(seed + dice.between(0, 2)).setup.sources;
      run.send({ type: 'reload', changes: { trees: { [MAIN]: trees[MAIN] } } });
    },
    watch: () => run.send({ type: 'watch', agent: anyAgent() }),
    rewind: () => run.send({ type: 'seek', at: run.seen.status.at - dice.between(1, 9) }),
  };
  for (let turn = 0; turn < 40; turn++) {
    acts[dice.pick(...Object.keys(acts), 'edit', 'edit', 'edit', 'edit')]();
    if (dice.chance(0.6)) run.play(dice.between(1, 6));
  }
  return run;
}

/** Plays the inputs once, straight through, and notes every agent's state at each of its events. */
function witness({ setup, steps, inputs }) {
  const { arena, world } = arenaTarget(setup, { catalogueOf }).target;
  const [events, frames, listed] = [[], [], new Set()];
  const runningBy = new Map();
  let at = 0;
  world.trace('all');
  world.on('error', () => {});
  world.on('trace', (event) => {
    const entity = arena.entityOf(event.agent);
    const running = new Set(runningBy.get(event.agent));
    if (event.event === 'enter') running.add(addressOf(event.node));
    if (event.event === 'exit') running.delete(addressOf(event.node));
    runningBy.set(event.agent, running);
    const keys = setKeys(inspect(world, event.agent).keys);
    events.push({ entity, at, line: lineOf(event), running: [...running].sort(), keys });
  });
  for (; at <= steps; at++) {
    if (at > 0) arena.step();
    for (const { step, input } of inputs) if (step === at) arena.apply(input);
    frames.push(arena.frame().entities);
    for (const { entity } of arena.agents()) listed.add(entity);
  }
  // One that came and went between two steps was never in any list of agents.
  return { events: events.filter(({ entity }) => listed.has(entity)), frames };
}

test('any agent at any event is shown as the engine had it, live and from a saved run', () => {
  let looks = 0;
  for (const seed of seeds(8)) {
    const dice = new Dice(seed + 1);
    const live = playedByHand(seed, dice);
    const { run } = live.send({ type: 'record' });
    const { events, frames } = witness(run);
    const opened = debug(readRun('a.run.json', writeRun(run)).document);

    for (let look = 0; look < 12 && events.length > 0; look++, looks++) {
      const chosen = look === 0 ? events[0] : dice.pick(...events);
      const { entity, at, running, keys } = chosen;
      const step = events.filter((it) => it.entity === entity && it.at === at);
      const moment = { at, event: step.indexOf(chosen) };
      for (const { send, player } of [live, opened]) {
        const { picture } = send({ type: 'seek', ...moment, agent: entity });
        const snapshot = snapshotOf(player.session.replay, moment);
        const recorded = snapshot?.record.entries.filter((entry) => entry.at === at);
        expect({
          seed,
          moment,
          frame: picture.frame.entities,
          lines: recorded?.map(({ is }) => lineOf(is)),
          running: snapshot && [...snapshot.running.values()].map(addressOf).sort(),
          keys: snapshot && setKeys(snapshot.keys),
        }).toEqual({
          ...{ seed, moment, frame: frames[at], running, keys },
          lines: step.map(({ line }) => line),
        });
      }
    }
  }
  expect(looks).toBeGreaterThan(80);
});
