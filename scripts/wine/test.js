// Runs the built command, and then unit tests, under Wine with Windows' Node. Arguments go to Vitest.
import { ensurePackages } from '../setup/packages.js';
import { main, run } from '../setup/run.js';
import { compareCommands } from './commands.js';
import { prepare } from './machine.js';
import { runUnitTests } from './unit-tests.js';

const BUILT = '--prebuilt';

await main(() => {
  if (process.platform !== 'linux') throw new Error('The tests under Wine run on Linux.');
  ensurePackages();
  if (!process.argv.includes(BUILT))
    for (const part of ['cli', 'lib']) run('npm', ['run', '--silent', `build:${part}`]);
  prepare();
  const args = process.argv.slice(2).filter((arg) => arg !== BUILT);
  const failures = compareCommands() + runUnitTests(args);
  if (failures > 0) throw new Error(`Failed under Wine, for no known reason: ${failures}.`);
});
