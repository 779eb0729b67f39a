import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Engine } from '../engine/world';
import { Pack } from '../loaded-pack';
import { seal } from '../pack/file';
import { libraryOf, packOf } from './testing/bake-run';
import { withStoredCode } from './testing/stored-game';
import { firstDifference, traceOn } from './testing/whole-trace';

// Players keep saves and games keep packs, so these files are never made anew. `game.pack` was baked
// from `files.json`, and `after.json` is what the world did after it wrote `game.save`.

const read = (name) => readFileSync(new URL(`fixtures/version-1/${name}`, import.meta.url));
const after = JSON.parse(read('after.json'));

test.for([
  ['its pack', () => new Pack(read('game.pack'))],
  ['its source files', () => libraryOf(JSON.parse(read('files.json')))],
])('a save of version 1 goes on exactly with %s', ([, source]) => {
  const world = new Engine();
  expect(world.load(read('game.save'), withStoredCode(source())).changes).toEqual([]);
  expect(firstDifference(traceOn(world, after).trace, after.trace)).toBeUndefined();
});

test("the manual's example loads, and its guard gives chase in the next step", () => {
  const [, example] = /```text\n(.*?)```/s.exec(readFileSync('docs/saves.md', 'utf8'));
  const { format, version, ...members } = JSON.parse(example);
  const path = 'trees/guard.bt.json';
  const pack = new Pack(packOf({ [path]: readFileSync(`examples/corridor/${path}`, 'utf8') }))
    .service('Sight', () => {})
    .action('Patrol', () => 'running')
    .action('MoveTo', () => 'running');
  const world = new Engine();
  expect(world.load(seal(format, version, members), pack).changes).toEqual([]);
  expect(world.running(0).at(-1).type).toBe('Patrol');
  world.step(0.25);
  expect(world.running(0).at(-1).type).toBe('MoveTo');
});
