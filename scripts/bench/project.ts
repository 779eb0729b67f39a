// How a project of 2,000 trees fares against one of 200, each of 100 nodes, and how typing fares
// beside foreign files. Name some of the parts to run only those. `--json` prints the rows.
import { execFileSync } from 'node:child_process';
import { parseArgs } from 'node:util';
import { median, SIZES, type Samples } from './project/files';
import { measureForeign } from './project/foreign';
import { measureApp } from './project/in-app';
import { measureReady } from './project/ready';

const TARGETS: Readonly<Record<string, number>> = {
  'check, ms': 12,
  'check, MB': 12,
  'index, ms': 12,
  'index, MB': 12,
  'check after an edit, ms': 2,
  'bake after an edit, ms': 1.5,
  'launch to a usable window, ms': 1.5,
  "launch to the open tree's problems, ms": 1.5,
  'launch to the open tree in play, ms': 1.5,
  'a key beside foreign writes, median ms': 1.5,
  'a key beside foreign writes, mean ms': 1.5,
  'a key while indexing, median ms': 2,
  'an edit to its problem on show, ms': 2,
};

function measureInNode(file: string): Samples {
  const script = ['scripts/bench/bundled.js', `scripts/bench/project/${file}`];
  const printed = execFileSync(process.execPath, script, {
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  return JSON.parse(printed) as Samples;
}

const PARTS = new Map<string, (rounds: number) => Samples | Promise<Samples>>([
  ['node', () => measureInNode('in-node.ts')],
  ['bake', () => measureInNode('baking.ts')],
  ['typing', measureApp],
  ['ready', measureReady],
  ['foreign', measureForeign],
]);

const { values, positionals } = parseArgs({
  options: { json: { type: 'boolean' }, rounds: { type: 'string', default: '3' } },
  allowPositionals: true,
});
const samples: Samples = {};
for (const name of positionals.length > 0 ? positionals : PARTS.keys()) {
  const measure = PARTS.get(name);
  if (!measure)
    throw new Error(`There is no part "${name}". They are ${[...PARTS.keys()].join(', ')}.`);
  Object.assign(samples, await measure(Number(values.rounds)));
}

const rounded = (value: number) => Number(value.toFixed(2));
const rows = Object.entries(samples).map(([name, sides]) => {
  const [small, large] = sides.map(median) as [number, number];
  const [ratio, target] = [rounded(large / small), TARGETS[name]];
  return {
    name,
    small: rounded(small),
    large: rounded(large),
    ratio,
    ...(target && { target, met: ratio <= target }),
  };
});

if (values.json) console.log(JSON.stringify({ sizes: SIZES, rows }, null, 2));
else console.table(Object.fromEntries(rows.map(({ name, ...row }) => [name, row])));
if (rows.some(({ met }) => met === false)) process.exitCode = 1;
