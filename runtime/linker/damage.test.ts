import { expect, test } from 'vitest';
import { packOf } from '../conformance/testing/bake-run';
import { MAIN } from '../conformance/testing/case';
import { Dice } from '../conformance/testing/dice';
import { harm } from '../conformance/testing/harm';
import { randomSolo, seeds } from '../conformance/testing/random-run';
import { inspect } from '../engine/inspect';
import { createWorld, Pack, ProblemError } from '../pack-entry';
import { decode, encode } from '../pack/cbor';
import { sealed } from '../pack/file';
import { n, served, templateOf, under } from '../testing/trees';

const GAME_NODES = served(
  n('Sight', { target: 'who' }),
  under(
    n('LuaCondition', { script: 'a.lua', reads: ['a'] }),
    n('MoveTo', { target: 'who', speed: { key: 'f' } }),
  ),
);

/** A random project, with one more tree whose nodes the game supplies. */
function packFor(seed) {
  const { trees } = randomSolo(seed);
  const game = { keys: trees[MAIN].keys, root: GAME_NODES };
  return packOf({ ...trees, 'game.bt.json': game, 'a.lua': 'return true' });
}

const BYSTANDER = templateOf({
  keys: [{ name: 'v', type: 'vec3', value: [1, 2, 3] }],
  root: n('Wait', { seconds: 9 }),
});

/** Plays every tree of a pack between two other agents, whose memory must stay as it is. */
function outcomeOf(bytes) {
  let pack;
  try {
    pack = new Pack(bytes);
  } catch (error) {
    if (!(error instanceof ProblemError)) throw error;
    expect(error.problems[0].message).toMatch(/^The pack is (damaged|too new)\. \S.*\.$/s);
    return 'refused';
  }
  pack
    .action('MoveTo', () => 'running')
    .service('Sight', () => {})
    .condition('LuaCondition', () => true);
  const world = createWorld();
  world.on('error', () => {});
  const others = [world.spawn(BYSTANDER)];
  for (const path of pack.trees) {
    try {
      world.spawn(pack.tree(path));
    } catch (error) {
      if (!(error instanceof ProblemError)) throw error;
    }
    others.push(world.spawn(BYSTANDER));
  }
  for (let step = 0; step < 12; step++) {
    for (const agent of world.agents()) world.send(agent, ['Hit', 'Seen', 'Lost'][step % 3]);
    world.step(0.125);
  }
  for (const { keys, timers } of others.map((agent) => inspect(world, agent))) {
    expect([keys[0].value, timers[0].left.toFixed(3)]).toEqual([[1, 2, 3], '7.625']);
  }
  world.dispose();
  return 'ran';
}

test('a pack with any byte changed, or cut short, is refused', () => {
  const [bytes, dice] = [packFor(0), new Dice(1)];
  for (let i = 0; i < 300; i++) {
    const at = dice.between(0, bytes.length - 1);
    const changed = bytes.with(at, bytes[at] ^ dice.between(1, 255));
    expect([outcomeOf(changed), outcomeOf(bytes.subarray(0, at))]).toEqual(['refused', 'refused']);
  }
});

test('a damaged pack with a right checksum is refused with a reason, or runs safely', () => {
  const counts = { refused: 0, ran: 0 };
  for (const seed of seeds(12)) {
    const [bytes, dice] = [packFor(seed), new Dice(seed)];
    expect(outcomeOf(bytes)).toBe('ran');
    for (let i = 0; i < 30; i++) {
      const data = decode(bytes.slice());
      for (let harms = dice.between(1, 2); harms > 0; harms--) harm(dice, data.trees, data.types);
      counts[outcomeOf(sealed(encode(data)))]++;
      const at = dice.between(0, bytes.length - 1);
      counts[outcomeOf(sealed(bytes.with(at, dice.between(0, 255))))]++;
    }
  }
  expect(Math.min(counts.refused, counts.ran)).toBeGreaterThan(100);
});

test.each([
  [(pack) => (pack.version = 2), 'too new. It is of version 2, and this runtime reads up to 1.'],
  [(pack) => (pack.trees[0].root.op = 'Teleport'), 'too new. It needs the operation "Teleport"'],
  [(pack) => (pack.trees[0].keys[0].type = 'table'), 'too new. It needs the key type "table"'],
  [(pack) => (pack.trees[0].root.args.expression.code[0][0] = 'pow'), 'the instruction "pow"'],
  [
    (pack) => (pack.trees[0].root.args.expression.code[0][1] = 4),
    'damaged. trees[0].root.args.expression.code[0][1] must be a whole number below 1.',
  ],
])('a refusal names what is wrong: %#', (change, reason) => {
  const data = decode(packOf({ [MAIN]: { root: n('Check', { expression: 'ready' }) } }));
  change(data);
  expect(() => new Pack(sealed(encode(data)))).toThrow(reason);
});
