// `npm run fuzz:cpp -- SECONDS`: libFuzzer on engines/cpp/tests/fuzz.cpp, from the conformance cases.
import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { packOf } from '../../runtime/conformance/testing/bake-run';
import { MAIN, readCases } from '../../runtime/conformance/testing/case';
import { joinBytes, writeFrame } from '../../runtime/debug/wire/frames';
import type { FeedCommand } from '../../runtime/debug/wire/messages';
import { play } from '../conform/engines';
import { buildProgram } from './build';

const CORPUS = 'node_modules/.cache/espalier/fuzz';

const expression = { source: 'health < 3', code: [['load', 0], ['number', 3], ['less']] } as const;
const condition = {
  keys: [{ name: 'health', role: 'key' }],
  forms: [{ types: ['float'], expression }],
} as const;
const commands: FeedCommand[] = [
  { type: 'start', version: 1, has: [] },
  { type: 'watch', agents: [0] },
  { type: 'survey', agents: [0, 1] },
  { type: 'set', agent: 0, key: 'health', value: 2, all: true },
  { type: 'breakpoints', breakpoints: [{ id: 'b', on: 'change', key: 'health', condition }] },
  { type: 'set', agent: 0, key: 'health', value: 1 },
  { type: 'send', agent: 1, event: 'Hit' },
  { type: 'force', agent: 0, node: 1, result: 'success' },
  { type: 'ask', for: 'tasks', agents: [0] },
  { type: 'ask', for: 'memory' },
  { type: 'step' },
  { type: 'resume' },
];

mkdirSync(CORPUS, { recursive: true });
for (const { name, trees, ...run } of readCases()) {
  const pack = packOf(trees);
  const { save } = play({ seed: 1, ...run, pack, tree: MAIN, steps: run.steps >> 1, saves: true });
  const seconds = { save: save!, pack, commands: joinBytes(commands.map(writeFrame)) };
  for (const [kind, second] of Object.entries(seconds)) {
    const length = Uint8Array.of(pack.length >> 8, pack.length);
    writeFileSync(`${CORPUS}/${name} ${kind}`, joinBytes([length, pack, second]));
  }
}

process.env.CXX ??= 'clang++';
const sanitizers = ['-fsanitize=fuzzer,address,undefined', '-fno-sanitize-recover=all'];
const flags = ['-g1', '-DESPALIER_PAGE_BYTES=0', ...sanitizers];
const args = [
  CORPUS,
  '-print_funcs=0',
  `-max_total_time=${process.argv[2] ?? 60}`,
  `-artifact_prefix=${CORPUS}-`,
];
const { status } = spawnSync(buildProgram('tests/fuzz.cpp', flags), args, { stdio: 'inherit' });
process.exitCode = status ?? 1;
