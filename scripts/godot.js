// Tests the Godot add-on, or assembles it. docs/godot.md says how.
import { ensurePackages } from './setup/packages.js';
import { main } from './setup/run.js';
import { ensureCompiler } from './setup/system.js';

await main(async () => {
  ensurePackages();
  ensureCompiler();
  const { register } = await import('tsx/esm/api');
  register();
  await import('./godot/command.ts');
});
