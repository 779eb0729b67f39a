import fs from 'node:fs/promises';
import { join } from 'node:path';
import { app } from 'electron';
import { writeAtomically } from '../files/atomic-write';
import { unlessMissing } from '../files/errors';
import { isTemporaryCopy, launcherScripts } from './launcher-scripts';

/** The words that start this copy of the app. */
function thisCopy(): string[] {
  // An AppImage runs from a mount that ends with it. The variable may be inherited from another one.
  const { APPIMAGE, APPDIR } = process.env;
  const image = APPDIR && process.execPath.startsWith(APPDIR) ? APPIMAGE : undefined;
  return [
    image ?? process.execPath,
    // Where Chromium needs this to start, as it does for root, it will need it again.
    ...(app.commandLine.hasSwitch('no-sandbox') ? ['--no-sandbox'] : []),
    ...(app.isPackaged ? [] : [app.getAppPath()]),
  ];
}

async function writeScript(file: string, text: string): Promise<void> {
  if ((await fs.readFile(file, 'utf8').catch(unlessMissing)) !== text) {
    await writeAtomically(file, text);
  }
  await fs.chmod(file, 0o755);
}

/**
 * Points a script among the user's settings at this copy, and answers its path. The app does so at
 * every start, so that the path outlasts a move of the app and an upgrade under another name.
 */
export async function writeLauncher(
  words = thisCopy(),
  platform = process.platform,
): Promise<string> {
  if (isTemporaryCopy(words[0]!, platform)) {
    throw new Error(
      'macOS is running a temporary copy of Espalier, which git could not find later. Move Espalier to the Applications folder, and open it from there.',
    );
  }
  const folder = join(app.getPath('userData'), 'bin');
  await fs.mkdir(folder, { recursive: true });
  for (const [name, text] of Object.entries(launcherScripts(words, platform)))
    await writeScript(join(folder, name), text);
  return join(folder, 'espalier');
}

/** The words that git should start the command with. */
export async function launcher(): Promise<string[]> {
  return app.isPackaged ? [await writeLauncher()] : thisCopy();
}
