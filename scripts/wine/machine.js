// A Windows of its own for the tests: a Wine prefix with Windows' Node and a copy of the repository.
import { execFileSync, spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { join, relative } from 'node:path';
import { copy } from '../setup/copy.js';
import { cacheFolder } from '../setup/electron.js';
import { ROOT, run } from '../setup/run.js';
import { ensureWine } from '../setup/system.js';

const NODE = 'nodejs=22.22.2';

const PREFIX = join(cacheFolder(), 'wine');
const DRIVE = join(PREFIX, 'drive_c');
/** A space and an accent, as many a user's folder has. */
const HOME = join(DRIVE, 'José María');
export const COPY = join(HOME, 'espalier');
export const TEMP = join(HOME, 'temp');

/** A path on the prefix's drive, as Windows spells it. */
export const onDrive = (path) => `C:\\${relative(DRIVE, path).replaceAll('/', '\\')}`;

const ENV = {
  WINEPREFIX: PREFIX,
  WINEDEBUG: '-all',
  // Wine would offer to download Mono and Gecko, and add to the desktop's menus.
  WINEDLLOVERRIDES: 'mscoree,mshtml,winemenubuilder.exe=',
  WINEPATH: 'C:\\node',
  LC_ALL: 'C.UTF-8',
  DISPLAY: '',
  NO_COLOR: '1',
};

/** Runs Windows' Node. Its output goes by way of a file, since it cannot write to a Unix pipe. */
export function node(args, cwd = COPY) {
  const log = join(HOME, 'output.txt');
  const [input, output] = [fs.openSync('/dev/null', 'r'), fs.openSync(log, 'w')];
  const { status } = spawnSync('wine', [join(DRIVE, 'node/node.exe'), ...args], {
    cwd,
    env: { ...process.env, ...ENV },
    stdio: [input, output, output],
  });
  for (const descriptor of [input, output]) fs.closeSync(descriptor);
  return { status, said: fs.readFileSync(log, 'utf8') };
}

/** Does a slow step unless it has been done before with the same `input`. */
function once(name, input, step) {
  const record = join(PREFIX, `${name}.done`);
  if (fs.existsSync(record) && fs.readFileSync(record, 'utf8') === input) return;
  console.log(`Setting up ${name} in ${PREFIX}…`);
  step();
  fs.writeFileSync(record, input);
}

function makePrefix() {
  run('wineboot', ['--init'], ENV);
  run('wine', ['winecfg', '-v', 'win10'], ENV);
  for (const name of ['TEMP', 'TMP'])
    run('wine', ['reg', 'add', 'HKCU\\Environment', '/f', '/v', name, '/d', onDrive(TEMP)], ENV);
  const library = join(DRIVE, 'windows/system32/bcryptprimitives.dll');
  const source = join(import.meta.dirname, 'process-prng.c');
  if (!fs.existsSync(library)) run('x86_64-w64-mingw32-gcc', ['-shared', source, '-o', library]);
  // The variables hold from the next start on.
  run('wineserver', ['--wait'], ENV);
}

function copyRepository() {
  const listing = ['ls-files', '-z', '--cached', '--others', '--exclude-standard'];
  const paths = execFileSync('git', listing, { cwd: ROOT, encoding: 'utf8' }).split('\0');
  for (const name of fs.readdirSync(COPY))
    if (name !== 'node_modules') fs.rmSync(join(COPY, name), { recursive: true });
  for (const path of [...paths, 'out/cli', 'out/lib'])
    if (path && fs.existsSync(join(ROOT, path))) copy(join(ROOT, path), join(COPY, path));
}

/** Brings the prefix up to date with the repository as it is now, built files included. */
export function prepare() {
  ensureWine();
  fs.rmSync(TEMP, { recursive: true, force: true });
  for (const folder of [COPY, TEMP]) fs.mkdirSync(folder, { recursive: true });
  once('wine', onDrive(TEMP), makePrefix);
  once('node', NODE, () => {
    const from = ['--platform', 'win-64', '-c', 'conda-forge', '--no-deps', NODE];
    run('micromamba', ['create', '-y', '-q', '-p', join(DRIVE, 'node'), ...from]);
  });
  copyRepository();
  once('packages', fs.readFileSync(join(ROOT, 'package-lock.json'), 'utf8'), () => {
    const forWindows = ['--os=win32', '--cpu=x64', '--include=dev', '--ignore-scripts'];
    run('npm', ['ci', '--prefix', COPY, ...forWindows, '--no-audit', '--no-fund']);
  });
}
