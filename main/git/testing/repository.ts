import { spawnSync } from 'node:child_process';

/** Makes a folder a git repository that no user's settings reach, and returns a way to run git in it. */
export function repositoryIn(folder) {
  // Git knows this name on every system, and refuses Windows' own.
  const env = {
    ...process.env,
    GIT_CONFIG_GLOBAL: '/dev/null',
    GIT_CONFIG_NOSYSTEM: '1',
    DISPLAY: '',
  };
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid'];
  function git(call, more = {}) {
    const { error, status, stdout, stderr } = spawnSync('git', [...identity, ...call.split(' ')], {
      cwd: folder,
      env: { ...env, ...more },
      encoding: 'utf8',
    });
    if (error) throw error;
    return { code: status, out: stdout, err: stderr };
  }
  git('init -b main');
  return { git, commit: () => (git('add -A'), git('commit -m edit')) };
}
