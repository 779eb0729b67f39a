import { resolve } from 'node:path';
import { app } from 'electron';
import { hasDisplay } from '../scripts/setup/display.js';
import { commandIn, ownArguments } from './app/arguments';
import { launcher } from './app/launcher';
import { startApp } from './app/start-app';

if (process.env.ESPALIER_USER_DATA)
  app.setPath('userData', resolve(process.env.ESPALIER_USER_DATA));

const args = ownArguments(process.argv, app.isPackaged);
const canOpen = hasDisplay() || args.some((arg) => arg.startsWith('--ozone-platform='));
const command = commandIn(args, canOpen);

if (command) {
  // Electron opens the display only once this module has settled, so a command that is awaited
  // here needs none. Nor does it ask for the lock, so it is never handed to an open window.
  const built = new URL('../cli/program.js', import.meta.url).href;
  const { runCommand }: typeof import('./cli/program') = await import(/* @vite-ignore */ built);
  await runCommand(command, launcher);
  for (const stream of [process.stdout, process.stderr]) {
    await new Promise((flushed) => stream.write('', flushed));
  }
  app.exit(Number(process.exitCode ?? 0));
} else {
  startApp(args);
}
