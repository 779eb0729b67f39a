import { playStep, spawned } from '../../runtime/conformance/testing/whole-trace';
import { checkMessage } from '../../runtime/debug/wire/check-message';
import { FrameReader } from '../../runtime/debug/wire/frames';
import type { Row } from '../../runtime/debug/wire/messages';
import { record } from '../../runtime/link-entry';
import { Pack } from '../../runtime/pack-entry';
import type { Job } from './engines';

/** What the JavaScript runtime records of a job. */
export function recordingOf(job: Job): Uint8Array {
  const world = spawned(new Pack(job.pack).tree(job.tree), job);
  world.on('error', () => {});
  const recorder = record(world);
  while (world.steps < job.steps) playStep(world, job);
  for (const agent of world.agents()) world.despawn(agent);
  return recorder.bytes();
}

const byText = (a: unknown, b: unknown) => (JSON.stringify(a) < JSON.stringify(b) ? -1 : 1);

function plain(row: Row): readonly unknown[] {
  if (row[0] === 'error' || row[0] === 'output') return row.slice(0, 3);
  if (row[0] !== 'keyframe') return row.slice(0, row.findLastIndex((it) => it !== null) + 1);
  const [kind, agent, frame] = row;
  const keys = frame.keys.toSorted((a, b) => byText([a.name, a.role], [b.name, b.role]));
  return [kind, agent, { ...frame, timers: frame.timers.toSorted(byText), keys }];
}

/** A recording's rows, less what two runtimes may differ in: wording, nulls at the end, and the order of timers and keys. */
export function rowsOf(bytes: Uint8Array): unknown[] {
  const rows: unknown[] = [];
  new FrameReader(checkMessage, (message) => {
    if (message.type === 'tree') rows.push(message);
    if (message.type !== 'step') return;
    const isTimer = ([kind]: Row) => kind === 'timer';
    const others = message.rows.filter((row) => !isTimer(row)).map(plain);
    rows.push(...others, message.rows.filter(isTimer).sort(byText), message.step, message.time);
  }).read(bytes);
  return rows;
}
