import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect } from 'vitest';
import { freePort } from '../../e2e/harness/port';
import { expectSquadToPlay } from '../examples/testing';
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

test('the example plays the squad', async () => expectSquadToPlay(startSquad(await freePort())));
