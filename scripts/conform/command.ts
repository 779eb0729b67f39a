import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { Argument, Command, Option } from 'commander';
import { z } from 'zod';
import { numberOption } from '../../main/cli/call';
import { packOf } from '../../runtime/conformance/testing/bake-run';
import { MAIN, type Run } from '../../runtime/conformance/testing/case';
import { Dice } from '../../runtime/conformance/testing/dice';
import { compileRun } from '../../runtime/conformance/testing/engine-run';
import { randomCase } from '../../runtime/conformance/testing/random-run';
import { retuned } from '../../runtime/conformance/testing/retuned';
import {
  DEFAULT_SEED,
  expectOf,
  firstDifference,
  wholeTrace,
} from '../../runtime/conformance/testing/whole-trace';
import { ENGINES, play, type Job, type Runner } from './engines';
import { recordingOf, rowsOf } from './recordings';

const whole = z.int().min(0);
const steps = z.array(z.array(z.unknown())).optional();
const CASE = z.object({
  presets: z.array(z.string()).optional(),
  trees: z
    .record(z.string(), z.looseObject({}))
    .refine((trees) => MAIN in trees, `It needs ${MAIN}.`),
  dt: z.number().min(0),
  steps: whole,
  seed: whole.optional(),
  agents: z.int().min(1).optional(),
  inputs: z
    .array(
      z.object({
        step: whole,
        agent: whole.optional(),
        set: z.record(z.string(), z.any()).optional(),
        send: z.string().optional(),
        pause: z.boolean().optional(),
        interval: z.number().min(0).optional(),
        stepAlone: z.number().min(0).optional(),
      }),
    )
    .default([]),
  expect: steps,
  trace: steps,
});

function jobOf({ trees, dt, steps, inputs, agents, presets, seed = DEFAULT_SEED }: Run): Job {
  return { pack: packOf(trees), tree: MAIN, seed, dt, steps, inputs, agents, presets };
}

function readCase(file: string) {
  try {
    // npm runs its scripts in the repository, and says where it was called.
    const json = JSON.parse(readFileSync(resolve(process.env.INIT_CWD ?? '.', file), 'utf8'));
    const { data, error } = CASE.safeParse(json);
    if (error) throw new Error(z.prettifyError(error));
    return { ...data, file, job: jobOf(data) };
  } catch (cause) {
    throw new Error(`${file} cannot be run.\n${(cause as Error).message}`, { cause });
  }
}

function complain(subject: string, difference: string | undefined): void {
  if (difference === undefined) return;
  console.error(`${subject}: ${difference}`);
  process.exitCode = 1;
}

async function runCases(runner: Runner, files: string[], inFull: boolean): Promise<void> {
  const cases = files.map(readCase);
  const played = await runner(cases.map(({ job }) => job));
  cases.forEach(({ file, expect, trace: wanted }, i) => {
    const { trace } = played[i]!;
    console.log(JSON.stringify(inFull ? trace : expectOf(trace)));
    complain(
      file,
      (expect && firstDifference(expectOf(trace), expect)) ??
        (wanted && firstDifference(trace, wanted)),
    );
  });
}

/** Holds a runtime to the TypeScript engine, which is given the trees themselves and not their pack. */
async function runRandom(runner: Runner, count: number, first: number): Promise<void> {
  const runs = Array.from({ length: count }, (_, i) => randomCase(first + i));
  const traces = (await runner(runs.map(jobOf))).map(({ trace }) => trace);
  const differences = runs.map((run, i) =>
    firstDifference(traces[i]!, wholeTrace(compileRun(run), run)),
  );
  differences.forEach((difference, i) => complain(`Seed ${first + i}`, difference));
  const rows = traces.flat(2).length;
  console.log(
    `${differences.filter((it) => !it).length} of ${count} random runs agree, over ${rows} rows.`,
  );
}

/** Each runtime saves at some steps, and the other must go on from there as if nothing had happened. */
async function runSaves(runner: Runner, subjects: Subject[]): Promise<void> {
  const cuts = subjects.flatMap(({ name, job, cutAt }) => {
    const { trace } = play(job);
    return cutAt.map((steps) => ({ name, job, steps, rest: trace.slice(steps) }));
  });
  const saving = cuts.map(({ job, steps }) => ({ ...job, steps, saves: true }));
  const theirSaves = await runner(saving);
  const theirRests = await runner(
    cuts.map(({ job }, i) => ({ ...job, load: play(saving[i]!).save })),
  );
  const sound = cuts.filter(({ name, job, steps, rest }, i) => {
    const loading = firstDifference(theirRests[i]!.trace, rest);
    let writing: string | undefined;
    try {
      const load = theirSaves[i]!.save;
      writing = load ? firstDifference(play({ ...job, load }).trace, rest) : 'It gave no save.';
    } catch (error) {
      writing = (error as Error).message;
    }
    complain(`${name}, counting from a load before step ${steps}`, loading);
    complain(`${name}, counting from its own save before step ${steps}`, writing);
    return !loading && !writing;
  });
  console.log(`${sound.length} of ${cuts.length} saves go on alike in both directions.`);
}

/** Each random run is handed on by a save from one runtime to the next, and JavaScript finishes it. */
async function runRound(names: string[], count: number, first: number): Promise<void> {
  const jobs = Array.from({ length: count }, (_, i) => jobOf(randomCase(first + i)));
  const cutOf = ({ steps }: Job, leg: number) => Math.floor((steps * leg) / (names.length + 1));
  let handed = jobs;
  for (const [leg, name] of names.entries()) {
    const legs = handed.map((job) => ({ ...job, steps: cutOf(job, leg + 1), saves: true }));
    handed = (await ENGINES[name]!(legs)).map(({ save }, i) => ({ ...jobs[i]!, load: save }));
  }
  const sound = jobs.filter((job, i) => {
    const rest = play(job).trace.slice(cutOf(job, names.length));
    const difference = firstDifference(play(handed[i]!).trace, rest);
    complain(`Seed ${first + i}, counting from the last load`, difference);
    return !difference;
  });
  console.log(`${sound.length} of ${count} saves go round ${names.join(', ')} and js.`);
}

async function runRecordings(runner: Runner, count: number, first: number): Promise<void> {
  const jobs = Array.from({ length: count }, (_, i) => jobOf(randomCase(first + i)));
  const played = await runner(jobs.map((job) => ({ ...job, records: true })));
  const sound = played.filter(({ recording = new Uint8Array() }, i) => {
    const [theirs, ours] = [rowsOf(recording), rowsOf(recordingOf(jobs[i]!))];
    const at = [...ours, undefined].findIndex((row, r) => !isDeepStrictEqual(row, theirs[r]));
    const words = `Row ${at} is ${JSON.stringify(theirs[at])}, not ${JSON.stringify(ours[at])}.`;
    if (at >= 0) complain(`Seed ${first + i}`, words);
    return at < 0;
  });
  console.log(`${sound.length} of ${count} recordings have the same rows.`);
}

/** What a random run is put through at one of its steps, by the words for that. */
function upsetsOf(seed: number): Record<string, Job> {
  const [run, dice] = [randomCase(seed), new Dice(seed)];
  const job = jobOf(run);
  const step = dice.between(1, job.steps - 1);
  const load = play({ ...job, steps: step, saves: true }).save;
  const tuned = packOf(retuned(run, dice).trees);
  const main = run.trees[MAIN] as { root?: object };
  const root = { id: 'outermost', type: 'Sequence', children: main.root ? [main.root] : [] };
  const reshaped = packOf({ ...run.trees, [MAIN]: { ...main, root } });
  return {
    [`untraced before step ${step}`]: { ...job, traceFrom: step },
    [`tuned before step ${step}`]: { ...job, reload: { step, pack: tuned } },
    [`reshaped before step ${step}`]: { ...job, reload: { step, pack: reshaped } },
    [`loaded into tuned trees before step ${step}`]: { ...job, pack: tuned, load },
    [`loaded into reshaped trees before step ${step}`]: { ...job, pack: reshaped, load },
  };
}

/** Holds a runtime to the JavaScript one where tracing is off, and where the trees change under it. */
async function runUpsets(runner: Runner, count: number, first: number): Promise<void> {
  const upsets = Array.from({ length: count }, (_, i) => first + i).flatMap((seed) =>
    Object.entries(upsetsOf(seed)).map(([words, job]) => ({ name: `Seed ${seed}, ${words}`, job })),
  );
  const played = await runner(upsets.map(({ job }) => job));
  const sound = upsets.filter(({ name, job }, i) => {
    const difference = firstDifference(played[i]!.trace, play(job).trace);
    complain(name, difference);
    return !difference;
  });
  console.log(`${sound.length} of ${upsets.length} changed runs go on alike.`);
}

interface Subject {
  readonly name: string;
  readonly job: Job;
  readonly cutAt: readonly number[];
}

/** A case is cut at every step, and a random run at one. */
function subjectsOf(files: string[], count: number, first: number): Subject[] {
  const cases = files.map(readCase).map(({ file, job }) => {
    return { name: file, job, cutAt: [...Array(job.steps + 1).keys()] };
  });
  const runs = Array.from({ length: count }, (_, i) => {
    const job = jobOf(randomCase(first + i));
    return { name: `Seed ${first + i}`, job, cutAt: [new Dice(first + i).between(1, job.steps)] };
  });
  return [...cases, ...runs];
}

const count = numberOption({ min: 0, integer: true });

await new Command('npm run -s conform --')
  .description('Bake each case, run it on a runtime, and print what its tasks and services did.')
  .addArgument(new Argument('<engine>').choices(Object.keys(ENGINES)))
  .argument('[cases...]', 'JSON files')
  .option('--trace', 'print the whole trace of each case')
  .option('--random <count>', 'compare the whole traces of this many random runs', count)
  .option('--from <seed>', 'the seed of the first random run', count, 0)
  .option('--saves', 'hand saved games to and fro between the runtime and the JavaScript one')
  .option('--changes', 'turn tracing on late in each random run, and change its trees midway')
  .option('--recordings', 'compare the rows of a recording of each random run')
  .addOption(
    new Option('--round <other>', 'pass a save of each random run round three runtimes').choices(
      Object.keys(ENGINES),
    ),
  )
  .option('--show <seed>', 'print a random run as a case, to run or cut down by itself', count)
  .action(async (engine, files, options, command) => {
    const { trace = false, saves, changes, recordings, round, random, from, show } = options;
    if (show !== undefined) return console.log(JSON.stringify(randomCase(show), null, 2));
    if (files.length === 0 && !random) command.error('Name some cases, or give --random.');
    for (const [name, given] of Object.entries({ changes, recordings, round })) {
      if (given && !random) command.error(`--${name} needs --random.`);
    }
    if (recordings) return runRecordings(ENGINES[engine]!, random!, from);
    if (round) {
      await runRound(['js', engine, round], random!, from);
      return runRound(['js', round, engine], random!, from);
    }
    if (changes) return runUpsets(ENGINES[engine]!, random!, from);
    if (saves) return runSaves(ENGINES[engine]!, subjectsOf(files, random ?? 0, from));
    if (files.length > 0) await runCases(ENGINES[engine]!, files, trace);
    if (random) await runRandom(ENGINES[engine]!, random, from);
  })
  .parseAsync();
