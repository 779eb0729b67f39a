// Runs conformance cases on one of the runtimes. docs/conformance.md says how.
import { ensurePackages } from './setup/packages.js';
import { main } from './setup/run.js';

await main(async () => {
  ensurePackages();
  const { register } = await import('tsx/esm/api');
  register();
  await import('./conform/command.ts');
});
