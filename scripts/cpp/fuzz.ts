// `npm run fuzz:cpp -- SECONDS [READER...]`: libFuzzer on engines/cpp/tests/fuzz.cpp, from the conformance cases.
import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { packOf } from '../../runtime/conformance/testing/bake-run';
import { MAIN, readCases } from '../../runtime/conformance/testing/case';
import { joinBytes } from '../../runtime/debug/wire/frames';
import type { FeedCommand } from '../../runtime/debug/wire/messages';
import { encode } from '../../runtime/pack/cbor';
import { unpack } from '../../runtime/pack/file';
import { play } from '../conform/engines';
import { buildProgram } from './build';
import { sanitizing } from './tools.js';

const FOLDER = 'node_modules/.cache/espalier/fuzz';

/** Every command, in three short scripts. */
function scriptsFor(pack: Uint8Array): FeedCommand[][] {
  const { keys, root, events } = unpack(pack).trees.find(({ path }) => path === MAIN)!;
  const { name: key = 'health', type = 'float', start: value = 2 } = keys[0] ?? {};
  const expression = { source: 'isSet(key)', code: [['isSet', 0]] } as const;
  const condition = {
    keys: [{ name: key, role: 'key' }],
    forms: [{ types: [type], expression }],
  } as const;
  const place = { tree: MAIN, node: root?.id };
  const scripts: FeedCommand[][] = [
    [
      { type: 'watch', agents: [0] },
      { type: 'set', agent: 0, key, value, all: true },
      { type: 'send', agent: 1, event: events[0]?.name ?? 'Hit' },
      { type: 'force', agent: 0, node: 1, result: 'success' },
    ],
    [
      { type: 'breakpoints', breakpoints: [{ id: 'a', on: 'change', key, condition }] },
      { type: 'set', agent: 0, key },
      { type: 'breakpoints', breakpoints: [{ id: 'b', on: 'enter', ...place }] },
      { type: 'step' },
      { type: 'resume' },
    ],
    [
      { type: 'survey', agents: [1] },
      { type: 'pause' },
      ...(['tasks', 'memory', 'bystanders'] as const).map((question) => {
        return { type: 'ask', for: question, agents: [0] } as const;
      }),
      { type: 'load', bytes: pack },
    ],
  ];
  return scripts.map((script) => [{ type: 'start', version: 1, has: [] }, ...script]);
}

const cases = readCases().map(({ trees, ...run }) => ({ ...run, pack: packOf(trees) }));
const seeds: Record<string, (run: (typeof cases)[number], number: number) => Uint8Array> = {
  packs: ({ pack }) => pack,
  saves: (run) => play({ seed: 1, ...run, tree: MAIN, steps: run.steps >> 1, saves: true }).save!,
  messages: ({ pack }, number) => encode(scriptsFor(pack)[number % 3]),
};

const [seconds = '60', ...named] = process.argv.slice(2);
if (!(Number(seconds) > 0) || named.some((reader) => !Object.hasOwn(seeds, reader)))
  throw new Error(`Give the seconds for each reader, and any of ${Object.keys(seeds).join(', ')}.`);
Object.assign(process.env, sanitizing());
const program = buildProgram('tests/fuzz.cpp', [], ['-fsanitize=fuzzer']);
for (const reader of named.length > 0 ? named : Object.keys(seeds)) {
  const corpus = `${FOLDER}/${reader}`;
  mkdirSync(corpus, { recursive: true });
  cases.forEach((run, number) => {
    const input = joinBytes([Uint8Array.of(number), seeds[reader]!(run, number)]);
    writeFileSync(`${corpus}/case-${number}`, input);
  });
  writeFileSync(`${FOLDER}/sound`, encode(cases.map(({ pack }) => pack)));
  console.log(`\n== ${reader}`);
  const options = [
    '-verbosity=0',
    '-print_funcs=0',
    '-print_final_stats=1',
    '-mutate_depth=2',
    '-timeout=20',
  ];
  const args = [corpus, ...options, `-max_total_time=${seconds}`, `-artifact_prefix=${corpus}-`];
  // To note where each block was allocated would take half of the time.
  const env = {
    FUZZ_READER: reader,
    FUZZ_PACKS: `${FOLDER}/sound`,
    ASAN_OPTIONS: 'malloc_context_size=0:quarantine_size_mb=16',
  };
  const { status } = spawnSync(program, args, {
    stdio: 'inherit',
    env: { ...env, ...process.env },
  });
  if (status !== 0) process.exitCode = 1;
}
