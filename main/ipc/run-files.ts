import fs from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import type { BrowserWindow } from 'electron';
import { MAX_RECORDING_BYTES, RECORDING_ENDING } from '../../runtime/debug/wire/messages';
import { formatProblem } from '../../runtime/document/problem';
import { writeAtomically } from '../files/atomic-write';
import { explained, requireWithinLimit } from '../files/errors';
import { readDiskFile } from '../files/scan';
import { askToOpen, askToSave, documentsFolder } from '../windows/dialogs';

// The arena's runs and games' recordings, which lie wherever the user says.

const RUN = { noun: 'run', filters: [{ name: 'Recorded run', extensions: ['json'] }] };
const RECORDING = {
  noun: 'recording',
  filters: [{ name: 'Recording of a game', extensions: [RECORDING_ENDING.slice(1)] }],
};

let lastFolder: string | undefined;

async function save(
  window: BrowserWindow,
  { noun, filters }: typeof RUN,
  suggestedName: string,
  write: (file: string) => Promise<unknown>,
) {
  const filePath = await askToSave(window, {
    title: `Save the ${noun}`,
    defaultPath: join(lastFolder ?? documentsFolder(), basename(suggestedName)),
    filters,
  });
  if (!filePath) return undefined;
  lastFolder = dirname(filePath);
  const name = basename(filePath);
  await explained(`save "${name}"`, () => write(filePath));
  return name;
}

async function open<Contents>(
  window: BrowserWindow,
  { noun, filters }: typeof RUN,
  read: (file: string, name: string) => Promise<Contents>,
) {
  const [file] = await askToOpen(window, {
    title: `Open a ${noun}`,
    defaultPath: lastFolder ?? documentsFolder(),
    filters,
    properties: ['openFile'],
  });
  if (!file) return undefined;
  lastFolder = dirname(file);
  const name = basename(file);
  return explained(`open "${name}"`, async () => ({ name, ...(await read(file, name)) }));
}

export function saveRun(window: BrowserWindow, suggestedName: string, text: string) {
  return save(window, RUN, suggestedName, (file) => {
    requireWithinLimit(Buffer.from(text));
    return writeAtomically(file, text);
  });
}

export function openRun(window: BrowserWindow) {
  return open(window, RUN, async (file, name) => {
    const read = await readDiskFile(file, name);
    if (read?.text !== undefined) return { text: read.text };
    throw new Error(read ? formatProblem(read.problems[0]!) : 'It is no longer there.');
  });
}

export function saveRecording(window: BrowserWindow, suggestedName: string, bytes: Uint8Array) {
  return save(window, RECORDING, suggestedName, (file) => writeAtomically(file, bytes));
}

export function openRecording(window: BrowserWindow) {
  return open(window, RECORDING, async (file) => {
    const stats = await fs.stat(file);
    if (!stats.isFile()) throw new Error('It is not a file.');
    if (stats.size <= MAX_RECORDING_BYTES) return { bytes: await fs.readFile(file) };
    throw new Error(`It is larger than the limit of ${MAX_RECORDING_BYTES / 1024 / 1024} MB.`);
  });
}
