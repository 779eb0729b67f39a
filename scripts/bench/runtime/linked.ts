import { fork } from 'node:child_process';
import { once } from 'node:events';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { dial } from '../../../runtime/debug/link/connection';
import { engineOf } from '../../../runtime/debug/link/game-host';
import { EditorLink } from '../../../runtime/debug/link/link';
import type { Shown } from './editor';
import { observers } from './espalier';
import { AGENTS, Driver, GATES } from './workload';

const ROUNDS = 31;
const FRAMES = 200;
const FRAME_MS = 1000 / 60;

/** The processor's microseconds, the system's included, with the event loop turning after each frame. */
async function timeOf(frame: () => void): Promise<number> {
  const before = process.cpuUsage();
  for (let i = 0; i < FRAMES; i++) {
    frame();
    await nextTurn();
  }
  const { user, system } = process.cpuUsage(before);
  return user + system;
}

/** The observers' workload with a debugger on a real socket, against the same with none. */
export async function measureLinked() {
  const editor = fork('scripts/bench/runtime/editor.ts', { execArgv: ['--import', 'tsx'] });
  const answer = async <T>() => (await once(editor, 'message'))[0] as T;
  const shown = () => (editor.send('show'), answer<Shown>());
  const port = await answer<number>();

  const crowds = [0, 1].map(() => observers(new Int32Array(GATES + 1)));
  const [alone, linked] = crowds.map((crowd) => new Driver(crowd)) as [Driver, Driver];
  // Frames come back to back here. On this clock the link writes as often as it would at 60 a second.
  let now = 0;
  const load = () => ({ tuned: 0, swapped: 0 });
  const link = new EditorLink(engineOf(crowds[1]!.world), { port }, { dial, now: () => now, load });
  const linkedFrame = () => ((now += FRAME_MS), linked.frame());
  try {
    do await timeOf(linkedFrame);
    while (!(await shown()).isWatching);

    const ratios = [];
    for (let round = 0; round < ROUNDS; round++) {
      const base = await timeOf(() => alone.frame());
      ratios.push((await timeOf(linkedFrame)) / base);
      const { agents, isWatching, droppedSteps, feeds } = await shown();
      if (agents !== AGENTS || !isWatching || droppedSteps > 0 || feeds > 1) {
        throw new Error('The debugger did not follow every step of the linked crowd.');
      }
    }
    return { linkedSlowdown: ratios.sort((a, b) => a - b)[ROUNDS >> 1]! };
  } finally {
    link.close();
    editor.disconnect();
  }
}
