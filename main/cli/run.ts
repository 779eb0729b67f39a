import { Option, type Command } from 'commander';
import { numberOption } from './call';
import { inWorker, scriptTimeoutOption } from './in-worker';
import { parseSend, parseSet, type RunInput } from './run-inputs';

interface RunOptions {
  readonly steps: number;
  readonly dt: number;
  readonly seed: number;
  readonly preset?: readonly string[];
  readonly trace?: boolean;
  readonly allNodes?: boolean;
  readonly findings?: boolean;
  readonly scriptTimeout: number;
}

export interface RunJob extends RunOptions {
  readonly path: string;
  readonly inputs: readonly RunInput[];
}

export function addRun(program: Command): void {
  // One list for both options, since inputs of one step apply in the order given.
  const inputs: RunInput[] = [];
  const collecting = (parse: (text: string) => RunInput) => (text: string) =>
    inputs.push(parse(text));
  const whole = (max: number) => numberOption({ integer: true, min: 0, max });

  program
    .command('run')
    .description('play a tree on one agent, or a scene, with no window')
    .argument('<file>', 'a *.bt.json or *.scene.json file')
    .option('--steps <n>', 'how many steps to run', whole(2 ** 31 - 1), 600)
    .addOption(
      new Option('--dt <seconds>', 'the time that each step covers')
        .argParser(numberOption({ min: 0, max: 3600 }))
        .default(1 / 60, '1/60'),
    )
    .option('--seed <n>', 'the seed of all randomness', whole(2 ** 32 - 1), 1)
    .option(
      '--preset <name>',
      'start each agent that has this preset with it; may be repeated',
      (name, earlier: string[] = []) => [...earlier, name],
    )
    .option('--set <step:key=json>', 'write a key just before a step', collecting(parseSet))
    .option('--send <step:event>', 'send an event just before a step', collecting(parseSend))
    .option('--trace', 'print what happens, as JSON Lines')
    .addOption(
      new Option('--all-nodes', 'trace composites and decorators too, and why they abort').implies({
        trace: true,
      }),
    )
    .option('--findings', 'look for mistakes in the run, as the debugger does, and print them')
    .addOption(scriptTimeoutOption())
    .allowExcessArguments(false)
    .addHelpText(
      'after',
      `
Steps count from 0. An input goes to the first agent, or with STEP@ENTITY to another.

  espalier run trees/guard.bt.json --steps 50 --dt 0.1 --set 3:target=Player --trace
  espalier run scenes/courtyard.scene.json --send "120@Guard 2:Hit"`,
    )
    .action(async (path: string, options: RunOptions) => {
      const job: RunJob = { ...options, path, inputs };
      const worker = new URL('./run.worker.js', import.meta.url);
      process.exitCode = await inWorker(worker, job, options.scriptTimeout);
    });
}
