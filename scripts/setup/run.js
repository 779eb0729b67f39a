import { spawnSync } from 'node:child_process';
import { delimiter, resolve } from 'node:path';

export const ROOT = resolve(import.meta.dirname, '../..');

/** How to start a program. On Windows npm and the packages' commands are batch files, which only a shell runs. */
export function programCall(program, args, platform = process.platform) {
  if (platform !== 'win32' || program.endsWith('.exe'))
    return { file: program, args, shell: false };
  // Inside quotes, a quote is doubled, and so are the backslashes just before one.
  const quoted = (word) =>
    /^[\w@:./\\-]+$/.test(word)
      ? word
      : `"${word.replace(/\\+(?="|$)/g, '$&$&').replaceAll('"', '""')}"`;
  return { file: [program, ...args].map(quoted).join(' '), args: [], shell: true };
}

/** Runs a program in the repository, with the packages' commands on the path. Throws if it fails. */
export function run(program, args, env = {}, cwd = ROOT) {
  const call = programCall(program, args);
  const { status, error } = spawnSync(call.file, call.args, {
    cwd,
    stdio: 'inherit',
    shell: call.shell,
    env: {
      ...process.env,
      PATH: `${resolve(ROOT, 'node_modules/.bin')}${delimiter}${process.env.PATH}`,
      ...env,
    },
  });
  if (status !== 0) {
    throw new Error(`Failed: ${[program, ...args].join(' ')}${error ? `\n${error.message}` : ''}`);
  }
}

/** Ends a script with its message rather than a stack trace. */
export async function main(body) {
  try {
    await body();
  } catch (error) {
    console.error(`\n${error.message}`);
    process.exitCode = 1;
  }
}
