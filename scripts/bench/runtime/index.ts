// `npm run bench:runtime`. docs/performance.md gives the method. With `--json` the last line holds the figures.
import { measureBundle } from './bundle';
import { buried, mixed, observers, polling } from './espalier';
import { GUARDS, measureGuard } from './guard';
import { measureLinked } from './linked';
import { measureLua } from './lua';
import { allocated, medians, retained } from './measure';
import { behavior3js, behaviortree, mistreevous, plainLoop } from './peers';
import { AGENTS, Driver, GATES, type Contender } from './workload';

const CHECKED_FRAMES = 8;
const SETTLED_FRAMES = 200;

function start(contender: Contender) {
  const counts = new Int32Array(GATES + 1);
  const [{ crowd, driver }, bytes] = retained(() => {
    const crowd = contender(counts);
    const driver = new Driver(crowd);
    for (let frame = 0; frame < CHECKED_FRAMES; frame++) driver.frame();
    return { crowd, driver };
  });
  return {
    counts: counts.join(),
    bytes: bytes / AGENTS,
    frame: () => driver.frame(),
    step: () => crowd.step(),
  };
}

function mapValues<Name extends string, A, B>(record: Record<Name, A>, change: (value: A) => B) {
  const pairs = Object.entries<A>(record).map(([name, value]) => [name, change(value)]);
  return Object.fromEntries(pairs) as Record<Name, B>;
}

const perAgent = <Name extends string>(jobs: Record<Name, () => void>) =>
  mapValues(medians(jobs), (time) => time / AGENTS);

function measureSettled() {
  const crowds = mapValues(
    { small: buried(1, 1), large: buried(1, 1981), deep: buried(100, 19), mixed, polling },
    start,
  );
  const ns = perAgent(mapValues(crowds, ({ step }) => step));
  const garbage = Object.values(crowds).map(({ step }) =>
    allocated(() => {
      for (let frame = 0; frame < SETTLED_FRAMES; frame++) step();
    }),
  );
  return {
    settledNs: ns,
    settledSizeRatio: ns.large / ns.small,
    settledDepthRatio: ns.deep / ns.small,
    settledBytesPerStep: Math.max(...garbage) / (SETTLED_FRAMES * AGENTS),
  };
}

function measureAgainstPeers() {
  const crowds = mapValues(
    { observers, polling, plainLoop, behavior3js, behaviortree, mistreevous },
    start,
  );
  for (const [name, { counts }] of Object.entries(crowds)) {
    if (counts !== crowds.plainLoop.counts)
      throw new Error(`${name} counted ${counts}, not ${crowds.plainLoop.counts}.`);
  }
  const ns = perAgent(mapValues(crowds, ({ frame }) => frame));
  const fastestPeer = Math.min(ns.behavior3js, ns.mistreevous, ns.behaviortree);
  return {
    observerSpeedup: fastestPeer / ns.observers,
    pollingSpeedup: fastestPeer / ns.polling,
    bytesPerAgent: Math.max(crowds.observers.bytes, crowds.polling.bytes),
    ns,
    bytes: mapValues(crowds, ({ bytes }) => bytes),
  };
}

// The comparison comes last, so that by then the engine has met many kinds of node, as in a game.
const results = {
  ...measureGuard(),
  ...(await measureLua()),
  ...measureSettled(),
  ...measureAgainstPeers(),
  ...(await measureLinked()),
  ...(await measureBundle()),
};

const names = Object.keys(results.ns) as (keyof typeof results.ns)[];
const rows = names.map((name) => [
  name,
  {
    'ns an agent-step': Math.round(results.ns[name]),
    'bytes an agent': Math.round(results.bytes[name]),
  },
]);
console.table(Object.fromEntries(rows));
console.log(`Observers against the fastest peer   ${results.observerSpeedup.toFixed(1)}x
Polling against the fastest peer     ${results.pollingSpeedup.toFixed(1)}x
Lua against wasmoon's wrappers       ${results.luaSpeedup.toFixed(1)}x
Settled in 2,000 nodes against 20    ${results.settledSizeRatio.toFixed(2)}x
The same, 100 levels deep            ${results.settledDepthRatio.toFixed(2)}x
With a debugger linked               ${results.linkedSlowdown.toFixed(2)}x
Allocated by a settled agent-step    ${results.settledBytesPerStep.toFixed(2)} bytes
The sample's guard, ${GUARDS} in the arena  ${results.guardNs.toFixed(0)} ns an agent-step, ${results.guardTasksPerMinute.toFixed(0)} tasks a minute
A game that loads a pack, gzipped    ${results.bundleGzipBytes} bytes`);
if (process.argv.includes('--json')) {
  console.log(
    JSON.stringify(results, (_, value) =>
      typeof value === 'number' ? Number(value.toFixed(2)) : value,
    ),
  );
}
