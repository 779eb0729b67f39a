// How the editor fares with 5,000 nodes against 50, in the real app. `--json` prints the rows,
// and `--outline` measures the outline alone.
import { parseArgs } from 'node:util';
import { measureLaunch, measureUse, type Sample } from './editor/measure';
import { measureOutline } from './editor/outline';
import { subjectOf } from './editor/trees';

const SIZES = [50, 5000];
const LAUNCHES = 5;
const TARGETS = { launch: 1.5, frame: 2, edit: 3, outline: 2 };

const { values } = parseArgs({
  options: { json: { type: 'boolean' }, outline: { type: 'boolean' } },
});
const runs = SIZES.map((size) => ({ subject: subjectOf(size), samples: [] as Sample[] }));

async function takeTurns(measure: typeof measureUse): Promise<void> {
  const uses = runs.map(({ subject }) => measure(subject));
  try {
    for (let done = false; !done;) {
      for (const [index, use] of uses.entries()) {
        const next = await use.next();
        if (next.done) done = true;
        else runs[index]!.samples.push(next.value);
      }
    }
  } finally {
    for (const use of uses) await use.return(undefined);
  }
}

if (!values.outline) {
  // The first launch fills the system's caches, and then the two take turns, to meet the same load.
  await measureLaunch(runs[0]!.subject);
  for (let launch = 0; launch < LAUNCHES; launch++) {
    for (const { subject, samples } of runs) samples.push(await measureLaunch(subject));
  }
  await takeTurns(measureUse);
}
await takeTurns(measureOutline);

const rounded = (value: number) => Number(value.toFixed(2));

function medians(name: string, member: 'ms' | 'busyMs'): number[] {
  return runs.flatMap(({ samples }) => {
    const found = samples.flatMap((sample) => (sample.name === name && sample[member]) || []);
    return found.length > 0 ? rounded(found.sort((a, b) => a - b)[found.length >> 1]!) : [];
  });
}

const rows = [...new Map(runs[0]!.samples.map(({ name, group }) => [name, group]))].map(
  ([name, group]) => {
    const [smallMs, largeMs] = medians(name, 'ms') as [number, number];
    const [smallBusyMs, largeBusyMs] = medians(name, 'busyMs');
    const [ratio, target] = [rounded(largeMs / smallMs), TARGETS[group]];
    const busy = largeBusyMs !== undefined && { smallBusyMs, largeBusyMs };
    return { name, smallMs, largeMs, ratio, target, met: ratio <= target, ...busy };
  },
);

if (values.json) console.log(JSON.stringify({ sizes: SIZES, rows }, null, 2));
else console.table(Object.fromEntries(rows.map(({ name, ...row }) => [name, row])));
if (rows.some(({ met }) => !met)) process.exitCode = 1;
