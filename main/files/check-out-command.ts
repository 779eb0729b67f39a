// The command is the user's, but the project may be a stranger's. So no shell reads a file's name,
// and no program is looked for in the project's folder.
import { accessSync, constants, statSync } from 'node:fs';
import { posix, win32 } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import spawn from 'cross-spawn';
import { messageOf } from './errors';
import { readOnlyAt, type CheckOutResult } from './read-only';

/** An app that the Dock starts has only the system's own folders on its path. */
const MAC_FOLDERS = ['/usr/local/bin', '/opt/homebrew/bin'];
const WINDOWS_ENDINGS = ['.exe', '.com', '.cmd', '.bat'];
/** Windows gives a batch file a line of at most 8,191 characters. */
const MOST_CHARACTERS = 6000;
const MOST_OUTPUT = 4000;
/** A helper that the command leaves running may keep its output open for good. */
const LAST_OUTPUT_MS = 500;

export interface System {
  readonly platform: string;
  /** The PATH variable. */
  readonly path: string;
  isProgram(file: string): boolean;
}

export interface Invocation {
  readonly program: string;
  readonly args: readonly string[];
}

const THIS_SYSTEM: System = {
  platform: process.platform,
  path: process.env.PATH ?? '',
  isProgram(file) {
    try {
      accessSync(file, constants.X_OK);
      return statSync(file).isFile();
    } catch {
      return false;
    }
  },
};

const stemOf = (program: string) => win32.parse(program).name.toLowerCase();

/** Quotes keep a word together. A backslash is only itself, as in a Windows path. */
function wordsOf(command: string): string[] {
  const QUOTED = /"([^"]*)"|'([^']*)'/g;
  if (/["']/.test(command.replace(QUOTED, ''))) throw new Error('A quote is not closed.');
  const words = command.match(/(?:"[^"]*"|'[^']*'|[^\s"'])+/g) ?? [];
  return words.map((word) => word.replace(QUOTED, '$1$2'));
}

function findProgram(name: string, { platform, path, isProgram }: System): string {
  const paths = platform === 'win32' ? win32 : posix;
  if (!paths.isAbsolute(name) && paths.basename(name) !== name)
    throw new Error(`Give the whole path of "${name}".`);
  const folders = [...path.split(paths.delimiter), ...(platform === 'darwin' ? MAC_FOLDERS : [])];
  const places = paths.isAbsolute(name)
    ? [name]
    : folders.filter(paths.isAbsolute).map((folder) => paths.join(folder, name));
  const needsEnding =
    platform === 'win32' && !WINDOWS_ENDINGS.includes(win32.extname(name).toLowerCase());
  const found = places
    .flatMap((place) => (needsEnding ? WINDOWS_ENDINGS.map((ending) => place + ending) : place))
    .find(isProgram);
  if (found) return found;
  throw new Error(
    paths.isAbsolute(name)
      ? `"${name}" is not a program that can be run.`
      : `No program named "${name}" is on the PATH. Give its whole path, in quotes if that has spaces.`,
  );
}

/** Throws, in words for the user, if the command cannot be used. */
export function readCommand(command: string, system = THIS_SYSTEM): Invocation {
  const [name = '', ...args] = wordsOf(command);
  const isFile = args.some((arg) => /^-f(ile)?$/i.test(arg));
  const joinsArguments = /^(powershell|pwsh)$/.test(stemOf(name))
    ? !isFile
    : stemOf(name) === 'cmd';
  if (joinsArguments) {
    throw new Error(
      `${name} would read the files’ names as commands. Name a program or a batch file, or give PowerShell a script with -File.`,
    );
  }
  return { program: findProgram(name, system), args };
}

/** The arguments of each run that it takes to name all of these files. */
export function runsFor({ program, args }: Invocation, files: readonly string[]): string[][] {
  // To Perforce these four characters mean revisions and wildcards, unless they are spelled in hex.
  const inHex = (sign: string) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`;
  const names = stemOf(program) === 'p4' ? files.map((it) => it.replace(/[@#%*]/g, inHex)) : files;
  const runs: string[][] = [];
  let length = Infinity;
  for (const name of names) {
    if (length + name.length > MOST_CHARACTERS) {
      runs.push([...args]);
      length = 0;
    }
    runs.at(-1)!.push(name);
    length += name.length + 3;
  }
  return runs;
}

function run(program: string, args: string[], root: string, signal: AbortSignal) {
  const isWindows = process.platform === 'win32';
  const child = spawn(program, args, {
    // Perforce finds its workspace from the folder, and believes PWD about which that is.
    cwd: root,
    env: { ...process.env, PWD: root, NoDefaultCurrentDirectoryInExePath: '1' },
    // With no input and no terminal, a question for a password fails at once.
    stdio: ['ignore', 'pipe', 'pipe'],
    detached: !isWindows,
    windowsHide: true,
  });
  let output = '';
  for (const stream of [child.stdout!, child.stderr!])
    stream.setEncoding('utf8').on('data', (text) => (output = (output + text).slice(-MOST_OUTPUT)));

  function stop() {
    try {
      // The whole group, so that a script takes what it has started with it.
      process.kill(isWindows ? child.pid! : -child.pid!, 'SIGKILL');
    } catch {
      // The command has ended by itself in the meantime.
    }
  }
  signal.addEventListener('abort', stop);

  return new Promise<CheckOutResult>((settle, fail) => {
    child.on('error', fail).on('exit', (code) => {
      const failure = code === null ? 'was stopped' : code ? `ended with code ${code}` : undefined;
      const end = () => settle({ output, failure });
      child.on('close', end);
      setTimeout(end, LAST_OUTPUT_MS).unref();
    });
  }).finally(() => signal.removeEventListener('abort', stop));
}

/** Runs the command in the project's folder, with the files' whole paths after its own words. */
export async function runCheckOut(
  command: string,
  root: string,
  files: readonly string[],
  signal: AbortSignal,
): Promise<CheckOutResult> {
  let printed = '';
  let failure: string | undefined;
  try {
    const invocation = readCommand(command);
    for (const args of runsFor(invocation, files)) {
      if (failure || signal.aborted) break;
      const result = await run(invocation.program, args, root, signal);
      [printed, failure] = [printed + result.output, result.failure];
    }
  } catch (error) {
    [printed, failure] = [printed + messageOf(error), 'could not be started'];
  }
  if (signal.aborted) failure = 'was stopped';
  // Perforce ends with code 0 even when someone else holds the file.
  if (!failure && (await Promise.all(files.map(readOnlyAt))).flat().length > 0)
    failure = `left ${files.length > 1 ? 'some files' : 'it'} read-only`;
  const output = stripVTControlCharacters(printed).replaceAll('\r', '').trim();
  return { output: output.slice(-MOST_OUTPUT), failure };
}
