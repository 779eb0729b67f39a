import { existsSync } from 'node:fs';
import { nearMiss } from '../../runtime/document/spelling';
import { COMMAND_NAMES } from '../cli/names';

const ASKING = new Set(['--help', '-h', '--version', '-V']);
/** Chromium reads this one wherever it stands. */
const NO_SANDBOX = '--no-sandbox';

const isPlain = (arg: string) => !arg.startsWith('-');

/** What follows the executable. Run as `electron . PATH`, the first plain argument is the app itself. */
export function ownArguments(argv: readonly string[], isPackaged: boolean): string[] {
  const args = argv.slice(1);
  return isPackaged ? args : args.toSpliced(args.findIndex(isPlain), 1);
}

/** The arguments for the `espalier` command; nothing when they ask for a window that can be opened. */
export function commandIn(args: readonly string[], canOpen: boolean): string[] | undefined {
  const at = args.findIndex((arg) => isPlain(arg) || ASKING.has(arg));
  const word = args[at];
  const isCommand =
    word !== undefined &&
    ([...COMMAND_NAMES, ...ASKING, 'help'].includes(word) ||
      // The command knows how to answer a slip of the hand.
      (!existsSync(word) && nearMiss(word, COMMAND_NAMES) !== undefined));
  if (!isCommand && canOpen) return undefined;
  // The switches before the first word are Chromium's.
  return at < 0 ? [] : args.slice(at).filter((arg) => arg !== NO_SANDBOX);
}
