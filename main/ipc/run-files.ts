import { basename, join } from 'node:path';
import { app, dialog, type BrowserWindow } from 'electron';
import { formatProblem } from '../../runtime/document/problem';
import { writeAtomically } from '../files/atomic-write';
import { explained, requireWithinLimit } from '../files/errors';
import { readDiskFile } from '../files/scan';

const filters = [{ name: 'Recorded run', extensions: ['json'] }];

export async function saveRun(window: BrowserWindow, suggestedName: string, text: string) {
  const { filePath } = await dialog.showSaveDialog(window, {
    title: 'Save the run',
    defaultPath: join(app.getPath('documents'), basename(suggestedName)),
    filters,
    properties: ['createDirectory', 'showOverwriteConfirmation'],
  });
  if (!filePath) return undefined;
  const name = basename(filePath);
  await explained(`save "${name}"`, async () => {
    requireWithinLimit(Buffer.from(text));
    await writeAtomically(filePath, text);
  });
  return name;
}

export async function openRun(window: BrowserWindow) {
  const options = { title: 'Open a run', filters, properties: ['openFile' as const] };
  const [file] = (await dialog.showOpenDialog(window, options)).filePaths;
  if (!file) return undefined;
  const name = basename(file);
  return explained(`open "${name}"`, async () => {
    const read = await readDiskFile(file, name);
    if (read?.text !== undefined) return { name, text: read.text };
    throw new Error(read ? formatProblem(read.problems[0]!) : 'It is no longer there.');
  });
}
