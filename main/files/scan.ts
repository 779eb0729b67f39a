import { createHash } from 'node:crypto';
import fs from 'node:fs/promises';
import { isAbsolute, relative, sep } from 'node:path';
import { MAX_FILE_BYTES } from '../../runtime/document/limits';
import { decodeLoosely, decodeText, tooLarge } from '../../runtime/document/text';
import type { DiskFile } from '../ipc/contract';
import { codeOf, messageOf, unreadable } from './errors';

export function isInside(root: string, absolute: string): boolean {
  const path = relative(root, absolute);
  return path.split(sep)[0] !== '..' && !isAbsolute(path);
}

/** The way from a folder to something in it, with forward slashes on every system. */
export function pathFrom(root: string, absolute: string): string {
  return relative(root, absolute).split(sep).join('/');
}

/** Hidden files and installed packages are no part of a project. */
export function isSkipped(name: string): boolean {
  return name.startsWith('.') || name === 'node_modules';
}

export function stampOf(bytes: Uint8Array): string {
  return createHash('sha256').update(bytes).digest('base64url');
}

export function fromBytes(path: string, bytes: Uint8Array): DiskFile {
  const { text, problems } = decodeText(path, bytes);
  const stamp = stampOf(bytes);
  return text === undefined
    ? { path, stamp, problems, damaged: decodeLoosely(bytes) }
    : { path, stamp, problems, text };
}

/** Nothing for a file that is not there. */
export async function readDiskFile(absolute: string, path: string): Promise<DiskFile | undefined> {
  try {
    const { size, mtimeMs } = await fs.stat(absolute);
    return size > MAX_FILE_BYTES
      ? { path, stamp: `${size} ${mtimeMs}`, problems: [tooLarge(path)] }
      : fromBytes(path, await fs.readFile(absolute));
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return undefined;
    return { path, stamp: messageOf(error), problems: [unreadable(path, error)] };
  }
}
