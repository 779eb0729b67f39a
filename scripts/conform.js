// Runs conformance cases on one of the runtimes. docs/conformance.md says how.
import { ensurePackages } from './setup/packages.js';
import { main } from './setup/run.js';
import { ensureCompiler } from './setup/system.js';

await main(async () => {
  ensurePackages();
  if (['cpp', 'godot'].includes(process.argv[2])) ensureCompiler();
  const { register } = await import('tsx/esm/api');
  register();
  await import('./conform/command.ts');
});
