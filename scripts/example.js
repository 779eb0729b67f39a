// Installs what is missing, builds the library, and serves the example game. Arguments go to Vite.
import { ensurePackages } from './setup/packages.js';
import { main, run } from './setup/run.js';

await main(() => {
  ensurePackages();
  for (const part of ['cli', 'lib']) run('npm', ['run', '--silent', `build:${part}`]);
  const args = process.argv.slice(2);
  const command = args[0] === 'build' ? args.splice(0, 1) : [];
  run('vite', [...command, 'examples/depot', ...args]);
});
