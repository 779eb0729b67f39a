// Perforce and its like keep a file read-only until it is checked out.
import type { Stats } from 'node:fs';
import fs from 'node:fs/promises';
import { join } from 'node:path';
import { counted } from '../../runtime/nodes/wording';
import { unlessMissing } from './errors';
import { isSkipped, pathFrom } from './scan';

export interface CheckOutResult {
  /** What the command printed. */
  readonly output: string;
  /** Ends the sentence "The check-out command…". Missing if the files are now writable. */
  readonly failure?: string;
}

/** Runs the user's check-out command on these absolute paths. Answers nothing if there is none. */
export type CheckOut = (files: readonly string[]) => Promise<CheckOutResult | undefined>;

const OWNER_MAY_WRITE = 0o200;

/** Goes by the mode, which is also how Node shows the read-only attribute of Windows. */
export const isReadOnly = ({ mode }: Stats) => (mode & 0o222) === 0;

/** A read-only file itself, or those in a folder. Links and hidden folders, such as git's, are passed over. */
export async function readOnlyAt(entry: string): Promise<string[]> {
  const stats = await fs.lstat(entry).catch(unlessMissing);
  if (!stats?.isDirectory()) return stats?.isFile() && isReadOnly(stats) ? [entry] : [];
  const names = (await fs.readdir(entry)).filter((name) => !isSkipped(name)).sort();
  return (await Promise.all(names.map((name) => readOnlyAt(join(entry, name))))).flat();
}

/** A copy is under no version control yet, so nothing could check it out. */
export async function makeCopyWritable(copy: string): Promise<void> {
  for (const file of await readOnlyAt(copy))
    await fs.chmod(file, (await fs.stat(file)).mode | OWNER_MAY_WRITE);
}

/**
 * Checks out whatever is read-only among these files and folders, and answers whether anything was.
 * Where that cannot be done it throws, with the command's output after the first line of the message.
 * The message calls a file "it" if the caller's own sentence has `named` that file.
 */
export async function requireWritable(
  root: string,
  entries: readonly string[],
  { checkOut, named }: { readonly checkOut?: CheckOut; readonly named?: string },
): Promise<boolean> {
  const find = async () => [...new Set((await Promise.all(entries.map(readOnlyAt))).flat())];
  const files = await find();
  if (files.length === 0) return false;
  const result = await checkOut?.(files);
  if (result && !result.failure) return true;

  const left = await find();
  const [first, ...others] = left.length > 0 ? left : files;
  const name = `"${pathFrom(root, first!)}"`;
  const [subject, is, it] =
    others.length > 0
      ? [`${name} and ${counted(others.length, 'other file')}`, 'are', 'them']
      : [first === named ? 'It' : name, 'is', 'it'];
  if (!result) throw new Error(`${subject} ${is} read-only. Check ${it} out first.`);
  const sentence = `${subject} ${is} not checked out: the command ${result.failure}.`;
  throw new Error(`${sentence}\n${result.output}`.trimEnd());
}
