// Installs what is missing, and builds and starts an example game: the one named, or else the one for the browser.
import { resolve } from 'node:path';
import { ensureDotnet, environmentFor } from './csharp/sdk.js';
import { ensurePackages } from './setup/packages.js';
import { main, ROOT, run } from './setup/run.js';
import { ensureCompiler, ensureSdl } from './setup/system.js';

const build = (part) => run('npm', ['run', '--silent', `build:${part}`]);

/** Arguments go to Vite. */
function depot(args) {
  build('lib');
  const command = args[0] === 'build' ? args.splice(0, 1) : [];
  run('vite', [...command, 'examples/depot', ...args]);
}

/** Each is given the arguments after its name. */
const NAMED = {
  cpp(args) {
    ensureCompiler();
    ensureSdl();
    const folder = resolve(ROOT, 'dist/squad-cpp');
    run('cmake', ['-S', 'examples/squad/cpp', '-B', folder, '-DCMAKE_BUILD_TYPE=Debug']);
    run('cmake', ['--build', folder, '--parallel', '2']);
    if (args[0] !== 'build') run(resolve(folder, 'squad'), args);
  },

  csharp(args) {
    const dotnet = ensureDotnet();
    const folder = resolve(ROOT, 'dist/squad-csharp');
    const project = resolve(ROOT, 'examples/squad/csharp');
    // The global.json there chooses the SDK.
    const within = resolve(ROOT, 'engines/csharp');
    const options = ['--artifacts-path', folder, '-p:RunAnalyzers=false'];
    run(dotnet, ['build', project, ...options], environmentFor(dotnet), within);
    if (args[0] !== 'build') run(dotnet, [resolve(folder, 'bin/Squad/debug/Squad.dll'), ...args]);
  },
};

await main(() => {
  ensurePackages();
  build('cli');
  const args = process.argv.slice(2);
  if (Object.hasOwn(NAMED, args[0])) NAMED[args[0]](args.slice(1));
  else depot(args);
});
