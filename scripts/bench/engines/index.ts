// `npm run bench:engines`. docs/performance.md gives the method. With `--json` the last line holds the figures.
import { spawn } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { packOf } from '../../../runtime/conformance/testing/bake-run';
import { encode } from '../../../runtime/pack/cbor';
import { buildProgram } from '../../cpp/build';
import { toolCall } from '../../csharp/build';
import { observers, observingTree } from '../runtime/espalier';
import { median, ROUNDS, timeRound } from '../runtime/measure';
import { AGENTS, Driver, GATES } from '../runtime/workload';

/** As many as each port's benchmark takes before it tells its counts. */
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
const programs = {
  cpp: [buildProgram('tools/bench.cpp', ['-O2', '-DNDEBUG']), []],
  csharp: toolCall('bench'),
} as const;
const folder = mkdtempSync(join(tmpdir(), 'espalier-bench-'));
writeFileSync(join(folder, 'pack'), encode(pack));

/** A port's benchmark, which plays one round for each line that it is given. */
function start(name: keyof typeof programs) {
  const [program, args] = programs[name];
  const child = spawn(program, [...args, join(folder, 'pack')], {
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const rounds: number[][] = [];
  async function nextNumbers(): Promise<number[]> {
    const line = await lines.next();
    if (line.done) throw new Error(`The benchmark of ${name} ended early.`);
    return line.value.trim().split(' ').map(Number);
  }
  return {
    nextNumbers,
    async playRound() {
      child.stdin.write('\n');
      rounds.push(await nextNumbers());
    },
    /** The columns of its rounds. */
    end: () => (child.stdin.end(), rounds[0]!.map((_, column) => rounds.map((it) => it[column]!))),
  };
}

const ports = { cpp: start('cpp'), csharp: start('csharp') };
const counts = new Int32Array(GATES + 1);
const driver = new Driver(observers(counts));
for (let frame = 0; frame < CHECKED_FRAMES; frame++) driver.frame();
for (const [name, port] of [
  ['The C++ runtime', ports.cpp],
  ['The hand-written loop', ports.cpp],
  ['The C# runtime', ports.csharp],
] as const) {
  const theirs = (await port.nextNumbers()).join();
  if (theirs !== counts.join()) throw new Error(`${name} counted ${theirs}, not ${counts.join()}.`);
}
rmSync(folder, { recursive: true });

function processorTime(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

const times: number[] = [];
for (let round = 0; round < ROUNDS; round++) {
  await ports.csharp.playRound();
  times.push(timeRound(() => driver.frame(), processorTime) / AGENTS);
  await ports.cpp.playRound();
}
const javascript = median(times);
const most = (column: number[]) => Math.max(...column);

const [cppTimes, plainLoop, cppBytes, cppAllocated] = ports.cpp.end();
const cpp = {
  observerSpeedup: javascript / median(cppTimes!),
  allocatedPerStep: most(cppAllocated!),
  bytesPerAgent: most(cppBytes!),
  ns: { javascript, cpp: median(cppTimes!), plainLoop: median(plainLoop!) },
};
const [csharpTimes, csharpBytes, csharpAllocated, asyncEntry] = ports.csharp.end();
const csharp = {
  observerSpeedup: javascript / median(csharpTimes!),
  allocatedPerStep: most(csharpAllocated!),
  bytesPerAgent: most(csharpBytes!),
  bytesPerAsyncEntry: most(asyncEntry!),
  ns: { javascript, csharp: median(csharpTimes!) },
};

console.log(`The JavaScript runtime          ${javascript.toFixed(1)} ns an agent-step
The C++ runtime                 ${cpp.ns.cpp.toFixed(1)} ns, which is ${cpp.observerSpeedup.toFixed(1)}x
The C# runtime                  ${csharp.ns.csharp.toFixed(1)} ns, which is ${csharp.observerSpeedup.toFixed(1)}x
A hand-written loop in C++      ${cpp.ns.plainLoop.toFixed(1)} ns
Allocated by a step             ${cpp.allocatedPerStep} bytes in C++, and ${csharp.allocatedPerStep} in C#
An agent                        ${cpp.bytesPerAgent.toFixed(0)} bytes in C++, and ${csharp.bytesPerAgent.toFixed(0)} in C#
An entry of an async task in C# ${csharp.bytesPerAsyncEntry.toFixed(0)} bytes`);
if (process.argv.includes('--json')) console.log(JSON.stringify({ cpp, csharp }));
