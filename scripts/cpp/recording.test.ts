import { expect } from 'vitest';
import { packOf } from '../../runtime/conformance/testing/bake-run';
import { MAIN } from '../../runtime/conformance/testing/case';
import { randomCase } from '../../runtime/conformance/testing/random-run';
import { playStep, spawned } from '../../runtime/conformance/testing/whole-trace';
import { checkMessage } from '../../runtime/debug/wire/check-message';
import { FrameReader } from '../../runtime/debug/wire/frames';
import { record } from '../../runtime/link-entry';
import { Pack } from '../../runtime/pack-entry';
import { buildProgram, runProgram } from './build';
import { test } from './testing';

/** A recording's rows, less what two runtimes may differ in: wording, nulls at the end, and the order of timers and keys. */
function rowsOf(bytes) {
  const rows = [];
  const byText = (a, b) => (JSON.stringify(a) < JSON.stringify(b) ? -1 : 1);
  const byName = (a, b) => byText([a.name, a.role], [b.name, b.role]);
  const plain = (row) => {
    const [kind, agent, item] = row;
    if (kind === 'keyframe')
      return [
        kind,
        agent,
        { ...item, timers: item.timers.sort(byText), keys: item.keys.sort(byName) },
      ];
    if (kind === 'error' || kind === 'output') return row.slice(0, 3);
    return row.slice(0, row.findLastIndex((it) => it !== null) + 1);
  };
  new FrameReader(checkMessage, (message) => {
    if (message.type === 'tree') rows.push(message);
    if (message.type !== 'step') return;
    const isTimer = ([kind]) => kind === 'timer';
    const others = message.rows.filter((row) => !isTimer(row)).map(plain);
    rows.push(...others, message.rows.filter(isTimer).sort(byText), message.step, message.time);
  }).read(bytes);
  return rows;
}

test("a C++ game's recording has the rows of a JavaScript game's", () => {
  const jobs = Array.from({ length: 40 }, (_, seed) => {
    const { trees, ...run } = randomCase(seed);
    return { seed: 1, ...run, pack: packOf(trees), tree: MAIN, records: true };
  });
  runProgram(buildProgram('tools/conform.cpp'), jobs).forEach(({ recording }, seed) => {
    const job = jobs[seed];
    const world = spawned(new Pack(job.pack).tree(MAIN), job);
    world.on('error', () => {});
    const recorder = record(world);
    while (world.steps < job.steps) playStep(world, job);
    for (const agent of world.agents()) world.despawn(agent);
    expect(rowsOf(recording), `seed ${seed}`).toEqual(rowsOf(recorder.bytes()));
  });
});
