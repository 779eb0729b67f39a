import { join } from 'node:path';
import { expect } from 'vitest';
import { freePort } from '../../e2e/harness/port';
import { bake, ODD, ODD_PROJECT } from '../examples/projects';
import { expectSquadToPlay } from '../examples/testing';
import { runOn } from '../conform/run-on';
import { programCall } from './build';
import { compile, library, PROGRAMS, TEST_RUNNER } from './compile';
import { startSquad } from './squad';
import { test } from './testing';

test('generated types work whatever the names hold, and for every node of the sample', () => {
  const odd = bake(ODD_PROJECT, 'Ai.cs', 'Game.event');
  const depot = bake('assets/sample', 'Ai.cs', 'Depot');
  const program = compile('Typed', {
    sources: [join(PROGRAMS, 'TypedTests.cs'), ...TEST_RUNNER],
    generated: [odd.types, depot.types],
    references: [library()],
    flags: ['-nullable:enable'],
    isProgram: true,
  });
  const given = { odd: odd.pack, depot: depot.pack, ODD: new TextEncoder().encode(ODD) };
  expect(runOn(programCall(program), given)).toEqual({ failures: [], count: 3 });
});

test('the example plays the squad', async () => expectSquadToPlay(startSquad(await freePort())));
