import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { packOf } from '../../runtime/conformance/testing/bake-run';
import { ENGINES } from '../conform/engines';
import { apiPacks, node, NODES } from '../conform/testing/api-packs';
import { expectFrozenRun } from '../conform/testing/frozen';
import { buildProgram, compiler, COMPILING, CPP, LINKING, runProgram } from './build';
import { test } from './testing';
import { flagsFor } from './tools.js';

test("the C++ library's API does as its headers say", () => {
  expect(runProgram(buildProgram('tests/api.cpp'), apiPacks())).toEqual([]);
});

test("the two files run the manual's example, survive exceptions, and for a release hold no link", () => {
  const folder = mkdtempSync(join(tmpdir(), 'espalier-two-files-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const run = (program, ...args) => execFileSync(program, args, { cwd: folder, encoding: 'utf8' });
  const root = node('Reload', { rounds: 100, into: 'ammo' });
  writeFileSync(
    join(folder, 'pack'),
    packOf({ 'trees/soldier.bt.json': { root }, 'game.nodes.json': NODES }),
  );
  run('cmake', '-DOUT=espalier', '-P', join(CPP, 'cmake/two-files.cmake'));
  const flags = ['-std=c++17', '-DNDEBUG', '-I.', ...COMPILING, ...flagsFor(compiler())];
  run(compiler(), ...flags, '-c', 'espalier/espalier.cpp', '-o', 'espalier.o');
  const build = (source) =>
    run(compiler(), ...flags, join(CPP, source), 'espalier.o', ...LINKING, '-o', 'game.exe');
  build('tests/example.cpp');
  expect(run(join(folder, 'game.exe'), 'pack').trim()).toBe('60');
  expect(readFileSync(join(folder, 'game.exe')).includes('espalier-feed')).toBe(false);

  build('tests/throwing.cpp');
  writeFileSync(join(folder, 'pack'), apiPacks().soldier);
  expect(run(join(folder, 'game.exe'), 'pack').trim().split(/\r?\n/)).toEqual([
    'Reload threw: enter;failure;',
    'Reload threw: tick;failure;',
    'success;Reload threw: exit;',
    'Armed threw: test;',
    'Listen threw: run;Listen threw: run;success;',
    'Game::on_signal threw: signal;success;',
  ]);
});

test('the frozen pack and save go on alike in C++', () => expectFrozenRun(ENGINES.cpp));

const CASES = 'runtime/conformance/cases';

for (const [what, args] of Object.entries({
  'the cases': [...readdirSync(CASES).map((file) => join(CASES, file)), '--random', '200'],
  saves: ['--saves', '--random', '100', '--from', '200'],
  'reloads, and with tracing off': ['--changes', '--random', '15', '--from', '300'],
  recordings: ['--recordings', '--random', '40'],
})) {
  test(`the C++ runtime conforms in ${what}`, () => {
    const said = execFileSync(process.execPath, ['scripts/conform.js', 'cpp', ...args]);
    expect(String(said)).toMatch(/^(\d+) of \1 /m);
  });
}
