import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readRun } from '../../runtime/debug/play/run-file';
import { debug } from '../../runtime/debug/testing/debug';
import { espalier } from './testing/command';

// Files that a release saved must open whole in every later one, so these are never edited.
// A new version of a format adds a folder of its own.
const VERSION_1 = join(import.meta.dirname, 'fixtures/version-1');
const VERSION_2 = join(import.meta.dirname, 'fixtures/version-2');

test('a project of version 1 has no errors, and its scenario passes', async () => {
  expect(await espalier(VERSION_1, 'check')).toMatchObject({ code: 0 });
  expect((await espalier(VERSION_1, 'test')).out).toContain('1 passed, 0 failed');
});

test('each file of version 1 would be saved with not a byte changed', async () => {
  expect((await espalier(VERSION_1, 'fmt --check')).out).toContain('0 of 9 files');
});

test('a saved run of version 1 replays, with the edit that was made during it', () => {
  const { document, problems } = readRun('fight', readFileSync(join(VERSION_1, 'fight.run.json')));
  expect(problems).toEqual([]);
  const run = debug(document);
  expect(run.seen.status.at).toBe(420);
  // Eight blows, at 10 each by the edited script and not 1.
  expect(run.key('rage')).toBe(80);
});

test('a project of version 2 has no problems, passes its scenario and would be saved unchanged', async () => {
  expect((await espalier(VERSION_2, 'check')).out).toContain('No problems in 10 files');
  expect((await espalier(VERSION_2, 'test')).out).toContain('1 passed, 0 failed');
  expect((await espalier(VERSION_2, 'fmt --check')).out).toContain('0 of 10 files');
  const { out } = await espalier(VERSION_2, 'run scenes/yard.scene.json --steps 1');
  expect(out).toContain('alert = Combat\n  foes = [Hidden, Far, Near]');
});

test('a saved run of version 2 replays, with its preset and the tune that was made during it', () => {
  const { document, problems } = readRun('yard', readFileSync(join(VERSION_2, 'yard.run.json')));
  expect(problems).toEqual([]);
  const run = debug(document);
  expect(run.seen.status.at).toBe(90);
  // The sniper's 3 s of the edit, and not 2, halved by Hard.
  expect([run.key('aimTime'), run.key('seen')]).toEqual([1.5, [3]]);
});
