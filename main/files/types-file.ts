import fs from 'node:fs/promises';
import { dirname } from 'node:path';
import { HEADING } from '../../runtime/project/types/source-text';
import { writeAtomically } from './atomic-write';
import { unlessMissing } from './errors';

/** How a file compares with the types that it should hold. Git may check it out with either line ending. */
export async function typesStateOf(file: string, types: string) {
  const present = await fs.readFile(file, 'utf8').catch(unlessMissing);
  if (!present) return 'missing';
  if (present.replaceAll('\r\n', '\n') === types) return 'current';
  if (present.includes(HEADING)) return 'stale';
  throw new Error('It was not written by espalier types. Name another file, or remove that one.');
}

/** Leaves a file that is up to date untouched, and refuses to replace a programmer's own. */
export async function saveTypes(file: string, types: string) {
  if ((await typesStateOf(file, types)) === 'current') return 'current';
  await fs.mkdir(dirname(file), { recursive: true });
  await writeAtomically((await fs.realpath(file).catch(unlessMissing)) ?? file, types);
  return 'written';
}
