import { execFile } from 'node:child_process';
import { MAX_FILE_BYTES } from '../../runtime/document/limits';

export interface GitAnswer {
  /** Missing when git refused. */
  readonly output?: Buffer;
  readonly complaint: string;
}

/**
 * Runs git on a folder. A project may be a stranger's, so use only commands that run nothing which a
 * repository can configure. The folder is not the working directory, where Windows would look for git.
 */
export function git(folder: string, ...args: string[]): Promise<GitAnswer> {
  return gitWith({}, folder, ...args);
}

/** As `git`, for a command that reads `input`, or prints more than one file's worth of bytes. */
export function gitWith(
  { input, mostBytes = MAX_FILE_BYTES }: { input?: string; mostBytes?: number },
  folder: string,
  ...args: string[]
): Promise<GitAnswer> {
  const env = { ...process.env, GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: 'none', LC_ALL: 'C' };
  const options = {
    env,
    encoding: 'buffer',
    maxBuffer: mostBytes,
    timeout: 30_000,
    windowsHide: true,
  } as const;
  return new Promise((settle, fail) => {
    const { stdin } = execFile(
      'git',
      ['-C', folder, '-c', 'core.fsmonitor=false', ...args],
      options,
      (error, output, said) => {
        if (error?.code === 'ENOENT') fail(new Error('Git is not installed, or not on the path.'));
        else
          settle({
            output: error ? undefined : output,
            complaint: said.toString().trim() || (error?.message ?? ''),
          });
      },
    );
    // If git ends without reading, its exit says why.
    stdin?.on('error', () => {}).end(input);
  });
}

/** Throws, with git's own reason, unless the folder is in a work tree. */
export async function requireRepository(folder: string): Promise<void> {
  const { output, complaint } = await git(folder, 'rev-parse', '--show-toplevel');
  if (output) return;
  throw new Error(
    complaint.includes('not a git repository')
      ? 'This project is not in a git repository.'
      : `Git says: ${complaint}`,
  );
}
