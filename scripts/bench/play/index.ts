// `npm run bench:play`. docs/performance.md gives the method. With `--json` the last line holds the figures.
import type { ArenaTarget } from '../../../runtime/debug/play/arena-target';
import { CHECKPOINT_LIMITS } from '../../../runtime/debug/replay/checkpoints';
import { retained } from '../runtime/measure';
import { bare, depotUnderAttack, Played, sampleScene, tiled } from './runs';

const STEPS_A_SECOND = 60;
const STEPS_A_MINUTE = 60 * STEPS_A_SECOND;
const WARM_UP = 240;
const ROUNDS = 15;
const DEPOT_ROUNDS = 9;
const SEEKS = 60;
/** What an hour of the courtyard may hold on to, in bytes. */
const BUDGET = 64 * 1024 * 1024;

type Measure = (work: () => void) => number;

/** What a user waits. */
function clockMs(work: () => void): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** As if on one core: the collector's and the compiler's threads count too. */
function processorMs(work: () => void): number {
  const start = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}

const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1]!;

function stepping({ step }: { step(): void }) {
  return (steps: number) => {
    for (let i = 0; i < steps; i++) step();
  };
}

type Job = (steps: number) => void;

/**
 * Two runs take turns at a second of play, each going first in every other round, so that a slow
 * spell of the machine falls on both. Gives the median of each one's time, and of their ratio.
 */
function compare(first: Job, second: Job, rounds: number, measure: Measure = processorMs) {
  const time = (job: Job) => measure(() => job(STEPS_A_SECOND));
  for (const job of [first, second]) job(WARM_UP);
  const times = Array.from({ length: rounds }, (_, round) =>
    round % 2 ? [time(first), time(second)] : [time(second), time(first)].reverse(),
  );
  const over = (figure: (times: number[]) => number) => median(times.map(figure));
  return {
    first: over(([a]) => a!),
    second: over(([, b]) => b!),
    ratio: over(([a, b]) => b! / a!),
  };
}

function measureCrowds() {
  const crowd = sampleScene('crowd');
  const playing = (run: Played) => (steps: number) => run.play(steps);
  const watched = () => new Played(crowd).watched();
  const alone = compare(stepping(bare(crowd)), playing(watched()), ROUNDS);
  const watching = (measure: Measure) =>
    compare(playing(new Played(crowd).unwatched()), playing(watched()), 4 * ROUNDS, measure).ratio -
    1;
  const [watchingAdds, watchingAddsInAllThreads] = [watching(clockMs), watching(processorMs)];
  const large = tiled(crowd, 2, 5);
  // Play has costs that do not grow with the crowd, and so flatters this ratio.
  const tenfoldAlone = compare(stepping(bare(crowd)), stepping(bare(large)), ROUNDS);
  const sizes = [watched(), new Played(large).watched()] as const;
  const counts = sizes.map(({ target }) => target.agents().length).join(' and ');
  if (counts !== '1000 and 10000') throw new Error(`The crowds have ${counts} agents.`);
  // The list of names goes out once, at the start.
  for (const run of sizes) run.play(1);
  for (const { sent } of sizes) sent.debug = 0;
  const tenfold = compare(playing(sizes[0]), playing(sizes[1]), ROUNDS);
  return {
    arenaShare: alone.first / 1000,
    playShare: alone.second / 1000,
    tenfoldAloneRatio: tenfoldAlone.ratio,
    tenfoldRatio: tenfold.ratio,
    watchingAddsInAllThreads,
    watchingAdds,
    debugBytesASecond: sizes.map(({ sent }) => sent.debug / (ROUNDS + WARM_UP / STEPS_A_SECOND)),
  };
}

function measureDepots() {
  const depot = depotUnderAttack();
  const [small, large] = [tiled(depot, 10, 20), tiled(depot, 40, 50)];
  const requireFight = ({ arena }: ArenaTarget, soldiers: number) => {
    const alarms = arena.agents().flatMap(({ agent }) => arena.world.get(agent, 'alarm') ?? []);
    const fighting = alarms.filter((alarm) => alarm === 'Combat').length;
    if (alarms.length === soldiers && fighting >= 0.9 * soldiers) return;
    throw new Error(`${fighting} of ${alarms.length} soldiers are fighting, not ${soldiers}.`);
  };
  const [alone, played] = [bare(small), new Played(small).watched()];
  const shares = compare(stepping(alone), (steps) => played.play(steps), DEPOT_ROUNDS);
  requireFight(alone, 1000);
  // Paths are planned on a coarser grid on a floor this large, so both crowds stand on it.
  const sizes = [bare({ ...small, size: large.size }), bare(large)] as const;
  const tenfold = compare(stepping(sizes[0]), stepping(sizes[1]), DEPOT_ROUNDS);
  requireFight(sizes[0], 1000);
  requireFight(sizes[1], 10_000);
  return {
    depotArenaShare: shares.first / 1000,
    depotPlayShare: shares.second / 1000,
    depotTenfoldRatio: tenfold.ratio,
  };
}

/** Each seek goes far from the last, to another agent, and ends with its reports made. */
function measureSeeks() {
  const courtyard = sampleScene('courtyard');
  const steps = 10 * STEPS_A_MINUTE;
  const flatOut = () => clockMs(() => stepping(bare(courtyard))(steps));
  const run = new Played(courtyard).watched();
  run.play(steps);
  const agents = run.target.agents();
  const seek = (index: number) => {
    const [at, agent] = [1 + ((index * 22_247) % steps), agents[index % agents.length]!.id];
    const ms = clockMs(() => run.command({ type: 'seek', at, agent }));
    if (run.target.arena.stepCount !== at) throw new Error(`A seek to ${at} went astray.`);
    return ms;
  };
  // The two take turns, to meet the machine at the same speed.
  const passes = Array.from({ length: 7 }, () => ({
    flatOut: flatOut(),
    seeks: Array.from({ length: SEEKS }, (_, index) => seek(index)),
  }));
  const flatOutMs = median(passes.map((pass) => pass.flatOut));
  const seeks = passes[0]!.seeks.map((_, index) =>
    median(passes.map((pass) => pass.seeks[index]!)),
  );
  return { flatOutMs, medianSeekMs: median(seeks), worstSeekMs: Math.max(...seeks) };
}

function measureHour() {
  const [run, start] = retained(() => new Played(sampleScene('courtyard')).watched());
  let held = start;
  const bytesByTenMinutes = Array.from({ length: 6 }, () => {
    return (held += retained(() => run.play(10 * STEPS_A_MINUTE, false))[1]);
  });
  return { bytesByTenMinutes, checkpoints: run.player.session.replay.history.checkpoints.count };
}

const figures = { ...measureCrowds(), ...measureDepots(), ...measureSeeks(), ...measureHour() };
const percent = (share: number) => `${(share * 100).toFixed(1)}%`;
const megabytes = (bytes: number) => (bytes / 1024 / 1024).toFixed(1);
const seekRatio = figures.flatOutMs / figures.worstSeekMs;
const [small, large] = figures.debugBytesASecond as [number, number];

// prettier-ignore
const lines: [what: string, figure: string, target?: string, met?: boolean][] = [
  ['1,000 guards, arena alone', `${percent(figures.arenaShare)} of real time`],
  ['1,000 guards, played and watched', `${percent(figures.playShare)} of real time`, 'at most 25%', figures.playShare <= 0.25],
  ['10,000 against 1,000, arena alone', `${figures.tenfoldAloneRatio.toFixed(1)}x`, 'at most 13x', figures.tenfoldAloneRatio <= 13],
  ['10,000 against 1,000, played and watched', `${figures.tenfoldRatio.toFixed(1)}x`, 'at most 13x', figures.tenfoldRatio <= 13],
  ['1,000 depot soldiers, arena alone', `${percent(figures.depotArenaShare)} of real time`],
  ['1,000 depot soldiers, played and watched', `${percent(figures.depotPlayShare)} of real time`, 'at most 50%', figures.depotPlayShare <= 0.5],
  ['10,000 soldiers against 1,000', `${figures.depotTenfoldRatio.toFixed(1)}x`, 'at most 13x', figures.depotTenfoldRatio <= 13],
  ['Watching one of 1,000 adds, by the clock', percent(figures.watchingAdds), 'at most 10%', figures.watchingAdds <= 0.1],
  ['The same, in all threads', percent(figures.watchingAddsInAllThreads)],
  ['Sent to the debugger, 1,000 and 10,000', `${(small / 1024).toFixed(0)} and ${(large / 1024).toFixed(0)} KB/s`, 'within 2x', large <= 2 * small],
  ['Ten minutes of the courtyard, flat out', `${figures.flatOutMs.toFixed(0)} ms`],
  ['A seek in them, median and worst', `${figures.medianSeekMs.toFixed(1)} and ${figures.worstSeekMs.toFixed(1)} ms: 1/${seekRatio.toFixed(0)}`, 'at most 1/30', seekRatio >= 30],
  ['An hour of it, by ten minutes', `${figures.bytesByTenMinutes.map(megabytes).join(', ')} MB`, `at most ${megabytes(BUDGET)} MB`, Math.max(...figures.bytesByTenMinutes) <= BUDGET],
  ['Checkpoints after that hour', String(figures.checkpoints), `at most ${CHECKPOINT_LIMITS.count}`, figures.checkpoints <= CHECKPOINT_LIMITS.count],
];
for (const [what, figure, target, met] of lines) {
  const verdict = target ? `${met ? 'met' : 'MISSED'}: ${target}` : '';
  console.log(`${what.padEnd(42)}${figure.padEnd(40)}${verdict}`);
}
if (process.argv.includes('--json')) console.log(JSON.stringify(figures));
if (lines.some(([, , , met]) => met === false)) process.exitCode = 1;
