import { expect, test } from 'vitest';
import { BUILT_IN } from '../../catalogue';
import { Dice } from '../../conformance/testing/dice';
import { harm } from '../../conformance/testing/harm';
import { seeds } from '../../conformance/testing/random-run';
import { inspect } from '../../engine/inspect';
import { Engine } from '../../engine/world';
import { DamageError, decode } from '../../pack/cbor';
import { keys, n, templateOf } from '../../testing/trees';
import { Recording } from '../record/recording';
import { MAIN } from '../testing/debug';
import { link, linkedRun, reportsAt } from '../testing/link';
import { randomPlay } from '../testing/random';
import { checkCommand } from './check-command';
import { checkMessage } from './check-message';
import { FrameReader, writeFrame } from './frames';

const decoded = (frames) => frames.map((frame) => decode(frame.slice(4)));

function record(frames, options) {
  const recording = new Recording({ guides: () => BUILT_IN.guides, ...options });
  const reader = new FrameReader(checkMessage, (message) => recording.take(message));
  try {
    for (const frame of frames) reader.read(frame);
    return { recording, reader };
  } catch (error) {
    if (!(error instanceof DamageError)) throw error;
    return { recording, reader, refusal: error.message };
  }
}

/** Reads a feed as far as it is sound, and has all that it told explained. */
function outcomeOf(frames, dice) {
  const { recording, refusal } = record(frames);
  if (refusal) expect(refusal).toMatch(/^Message \d+ is refused\. \S.*\.$/s);
  for (const [agent, agentRecord] of recording.records) {
    const { entries } = agentRecord;
    const moments = [{ at: agentRecord.to }];
    if (entries.length > 0) moments.push(agentRecord.momentOf(dice.between(0, entries.length - 1)));
    for (const moment of moments) {
      const { tree, id } = dice.pick(...entries)?.is.node ?? {};
      reportsAt(recording, agent, moment, { node: tree && { tree, node: id } });
    }
  }
  return refusal ? 'refused' : 'explained';
}

test('a damaged feed is refused with a reason, or explained without a crash', () => {
  const counts = { refused: 0, explained: 0 };
  for (const seed of seeds(8)) {
    const [{ told }, dice] = [linkedRun({ ...randomPlay(seed), steps: 20 }, [0]), new Dice(seed)];
    expect(outcomeOf(told, dice)).toBe('explained');
    // Most steps are empty, and harm would fall mostly on their heads.
    const busy = told.flatMap((frame, at) => (frame.length > 75 ? at : []));
    for (let i = 0; i < 30; i++) {
      const frames = [...told];
      const places = [...new Set(dice.several(1, 3, () => dice.pick(...busy)))];
      const messages = decoded(places.map((at) => told[at]));
      for (let harms = dice.between(1, 3); harms > 0; harms--) harm(dice, ...messages);
      places.forEach((at, index) => (frames[at] = writeFrame(messages[index])));
      counts[outcomeOf(frames, dice)]++;

      const at = dice.pick(...busy);
      const garbled = told[at].with(dice.between(0, told[at].length - 1), dice.between(0, 30));
      counts[outcomeOf(told.with(at, garbled), dice)]++;
      counts[outcomeOf(told.toSpliced(at, 1, ...dice.pick([], [told[at], told[at]])), dice)]++;
    }
  }
  expect(Math.min(counts.refused, counts.explained)).toBeGreaterThan(120);
});

test('a damaged command is refused with a reason, or throws nothing at the game and spares other agents', () => {
  const template = templateOf({
    keys: keys({ health: ['float', 80], name: ['string', 'Ann'], home: ['vec3', [1, 2, 3]] }),
    timestamps: [{ name: 'LastHit', setOn: 'Hit' }],
    root: n('nap:Wait', { seconds: 0.1 }),
  });
  const condition = 'health < 90 and name == "Ann" and length(home) > 1 and never(LastHit)';
  const [counts, dice] = [{ refused: 0, obeyed: 0 }, new Dice(1)];
  for (let i = 0; i < 300; i++) {
    const world = new Engine();
    const [, other] = [world.spawn(template), world.spawn(template)];
    const before = inspect(world, other).keys;
    const { feed, recording, asked, step } = link(world);
    recording.breakpoints.set([{ id: 'b', on: 'enter', tree: MAIN, node: 'nap', condition }]);
    const commands = [
      ...decoded(asked.splice(-1)),
      { type: 'watch', agents: [0] },
      { type: 'ask', for: 'tasks', agents: [0] },
      { type: 'set', agent: 0, key: 'home', value: [4, 5, 6] },
      { type: 'force', agent: 0, node: 0, result: 'failure' },
    ];
    harm(dice, commands);
    const reader = new FrameReader(checkCommand, (command) => feed.obey(command));
    try {
      for (const command of commands) reader.read(writeFrame(command));
      counts.obeyed++;
    } catch (error) {
      if (!(error instanceof DamageError)) throw error;
      counts.refused++;
    }
    step(0.1, 0.1, 0.1);
    if (!commands.some((it) => it?.agent === other)) {
      expect(inspect(world, other).keys).toEqual(before);
    }
  }
  expect(Math.min(counts.refused, counts.obeyed)).toBeGreaterThan(50);
});

/** hello, pack, tree, and the step that spawns agent 0. */
function opening() {
  const world = new Engine();
  world.spawn(templateOf(n('Sequence', {}, n('Idle'))));
  return decoded(link(world).told.slice(0, 4));
}

const stepWith = (...rows) => ({ type: 'step', step: 1, time: 0.1, rows });

test.each([
  [(all) => (all[0].version = 2), '1 is refused. The game speaks version 2 of the feed'],
  [(all) => all.shift(), '1 is refused. A feed has one "hello" message, before any other.'],
  [(all) => all[1].bytes[40]++, '2 is refused. The pack is damaged. Its checksum is wrong'],
  [(all) => all.splice(1, 1), '2 is refused. No pack holds the tree with the hash'],
  [(all) => all.push(stepWith(['enter', 0, 2])), '5 is refused. There is no node 2.'],
  [(all) => all.push(stepWith(['despawn', 4])), '5 is refused. There is no agent 4.'],
  [
    (all) => all.push(stepWith(['exit', 0, 1, 'won'])),
    '5 is refused. message.rows[0][3] must be one of success, failure, aborted.',
  ],
  [
    (all) => all.push(stepWith(...new Array(10_001).fill(['stop', 0]))),
    '5 is refused. message.rows must be no longer than the limit of 10000.',
  ],
  [(all) => all.push(stepWith(), { ...stepWith(), step: 0 }), 'Step 0 cannot come after 1.'],
  [(all) => all.push(stepWith(), { ...stepWith(), step: 2, time: 0 }), 'Time runs backward'],
  [(all) => all.push(...new Array(9).fill(all[2])), 'trees pass the limit of 20 nodes.'],
])('a refusal names the message and what is wrong: %#', (change, reason) => {
  const messages = opening();
  change(messages);
  expect(record(messages.map(writeFrame), { mostNodes: 20 }).refusal).toContain(reason);
});

test('a length past the limit is refused before its bytes come, and nothing is read after it', () => {
  const { reader, refusal } = record([Uint8Array.of(2, 0, 0, 1)]);
  expect(refusal).toContain('It has 33554433 bytes, which is past the limit of 32 MB.');
  expect(() => reader.read(writeFrame(opening()[0]))).toThrow(refusal);
});

test('a stream that is cut short keeps its whole messages, and members of a later release are ignored', () => {
  const frames = [...opening(), { ...stepWith(['enter', 0, 0, 'new']), mood: 1 }].map(writeFrame);
  const whole = record(frames);
  expect([whole.refusal, whole.recording.end, whole.reader.isMidway]).toEqual([
    undefined,
    1,
    false,
  ]);
  const cut = record(frames.with(-1, frames.at(-1).subarray(0, -1)));
  expect([cut.refusal, cut.recording.end, cut.reader.isMidway]).toEqual([undefined, 0, true]);
});
