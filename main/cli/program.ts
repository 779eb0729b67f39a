import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import { messageOf } from '../files/errors';
import { addBake } from './bake';
import { EXIT, WrongCall } from './call';
import { addCheck } from './check';
import { addDiff } from './diff';
import { addExport } from './export';
import { addFmt } from './fmt';
import { addGitSetup, type Launcher } from './git-setup';
import { addImport } from './import';
import { addInit } from './init';
import { addMerge } from './merge';
import { addMove } from './mv';
import type { CommandName } from './names';
import { addOpen } from './open';
import { addRender } from './render';
import { addRun } from './run';
import { addTest } from './test';
import { addTypes } from './types';

const COMMANDS: Record<CommandName, (program: Command, launcher: Launcher) => void> = {
  init: addInit,
  run: addRun,
  check: addCheck,
  test: addTest,
  bake: addBake,
  types: addTypes,
  import: addImport,
  export: addExport,
  render: addRender,
  mv: addMove,
  fmt: addFmt,
  diff: addDiff,
  merge: addMerge,
  'git-setup': addGitSetup,
};

/** Runs the `espalier` command, in Node or in the app's main process, and sets the exit code. */
export async function runCommand(args: readonly string[], launcher: Launcher): Promise<void> {
  const program = new Command('espalier')
    .description('Build, play and check behaviour trees for game AI.')
    .version(version)
    .showHelpAfterError('Add --help to see how it is called.')
    .exitOverride();
  for (const add of [addOpen, ...Object.values(COMMANDS)]) add(program, launcher);

  try {
    await program.parseAsync(args, { from: 'user' });
  } catch (error) {
    if (error instanceof CommanderError) {
      // Commander has printed the help, the version or its complaint.
      process.exitCode = error.exitCode === 0 ? EXIT.done : EXIT.wrongCall;
    } else {
      console.error(`error: ${messageOf(error)}`);
      process.exitCode = error instanceof WrongCall ? EXIT.wrongCall : EXIT.errors;
    }
  }
}
