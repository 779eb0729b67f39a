import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect } from 'vitest';
import { freePort } from '../../e2e/harness/port';
import { buildProgram, compiler, CPP, FLAGS, runProgram } from './build';
import { typedProjects } from './projects';
import { startSquad } from './squad';
import { test } from './testing';
import { flagsFor } from './tools.js';

test('generated headers work whatever the names hold, and a wrong type does not compile', () => {
  const { input, flag } = typedProjects();
  expect(runProgram(buildProgram('tests/typed.cpp', [], [flag]), input)).toEqual([]);
  const wrong = [...FLAGS, ...flagsFor(compiler()), flag, '-DWRONG_TYPES', '-fsyntax-only'];
  const { stderr } = spawnSync(compiler(), [...wrong, join(CPP, 'tests/typed.cpp')]);
  expect(String(stderr).match(/error: static.assert.*holds another type/g)).toHaveLength(4);
});

test('the example’s squad takes turns, throws spears, gets angry, and goes on from a save', async () => {
  const game = startSquad(await freePort());
  try {
    const start = await game.until(({ raiders }) => raiders.some(({ task }) => task === 'Swing'));
    expect(start.raiders.map(({ token }) => token)).toEqual([true, true, false, false, false]);
    await game.ask('save');
    const isSpent = ({ raiders }) => raiders[2].spears === 2;
    const first = await game.until(isSpent);
    expect(first.health).toBeLessThan(100);
    expect(await game.ask('load')).toMatchObject({ time: start.time, health: 100 });
    expect((await game.until(isSpent)).health).toBe(first.health);
    await game.until(({ raiders }) => raiders.some(({ task }) => task === 'Swing'));
    expect((await game.ask('hit')).raiders.map(({ angry }) => angry)).toEqual(Array(5).fill(true));
  } finally {
    game.end();
  }
});
