// `npm run bench:engines`. docs/performance.md gives the method. With `--json` the last line holds the figures.
import { spawn } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { packOf } from '../../../runtime/conformance/testing/bake-run';
import { encode } from '../../../runtime/pack/cbor';
import { buildProgram } from '../../cpp/build';
import { observers, observingTree } from '../runtime/espalier';
import { median, ROUNDS, timeRound } from '../runtime/measure';
import { AGENTS, Driver, GATES } from '../runtime/workload';

/** As many as tools/bench.cpp takes before it tells its counts. */
const CHECKED_FRAMES = 8;

const count = {
  type: 'Count',
  kind: 'task',
  params: [{ name: 'leaf', type: 'number', default: 0 }],
};
const pack = packOf({
  'main.bt.json': observingTree,
  'bench.nodes.json': { format: 'espalier-nodes', version: 1, nodes: [count] },
});
const program = buildProgram('tools/bench.cpp', ['-O2', '-DNDEBUG']);
const folder = mkdtempSync(join(tmpdir(), 'espalier-bench-'));
writeFileSync(join(folder, 'pack'), encode(pack));
const cpp = spawn(program, [join(folder, 'pack')], { stdio: ['pipe', 'pipe', 'inherit'] });
const lines = createInterface(cpp.stdout)[Symbol.asyncIterator]();

async function nextNumbers(): Promise<number[]> {
  const line = await lines.next();
  if (line.done) throw new Error('The C++ benchmark ended early.');
  return line.value.trim().split(' ').map(Number);
}

const counts = new Int32Array(GATES + 1);
const driver = new Driver(observers(counts));
for (let frame = 0; frame < CHECKED_FRAMES; frame++) driver.frame();
for (const name of ['The C++ runtime', 'The hand-written loop']) {
  const theirs = (await nextNumbers()).join();
  if (theirs !== counts.join()) throw new Error(`${name} counted ${theirs}, not ${counts.join()}.`);
}
rmSync(folder, { recursive: true });

function processorTime(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

const rounds: number[][] = [];
for (let round = 0; round < ROUNDS; round++) {
  const javascript = timeRound(() => driver.frame(), processorTime) / AGENTS;
  cpp.stdin.write('\n');
  rounds.push([javascript, ...(await nextNumbers())]);
}
cpp.stdin.end();

const medianOf = (column: number) => median(rounds.map((round) => round[column]!));
const ns = { javascript: medianOf(0), cpp: medianOf(1), plainLoop: medianOf(2) };
const [bytesPerAgent, allocatedPerStep] = rounds.at(-1)!.slice(3) as [number, number];
const observerSpeedup = ns.javascript / ns.cpp;

console.log(`The JavaScript runtime          ${ns.javascript.toFixed(1)} ns an agent-step
The C++ runtime                 ${ns.cpp.toFixed(1)} ns, which is ${observerSpeedup.toFixed(1)}x
A hand-written loop in C++      ${ns.plainLoop.toFixed(1)} ns
Allocated by a step in C++      ${allocatedPerStep} bytes
An agent in C++                 ${bytesPerAgent.toFixed(0)} bytes`);
if (process.argv.includes('--json')) {
  console.log(JSON.stringify({ cpp: { observerSpeedup, allocatedPerStep, bytesPerAgent, ns } }));
}
