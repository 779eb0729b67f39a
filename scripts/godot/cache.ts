import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

export const CACHE = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'espalier');

function contentsOf(path: string): Buffer[] {
  if (statSync(path).isFile()) return [readFileSync(path)];
  return readdirSync(path).flatMap((name) => contentsOf(join(path, name)));
}

/** A name for what is made with these settings, from these files and folders. */
export function digest(settings: string[], paths: string[] = []): string {
  const hash = createHash('sha256');
  for (const part of [...settings, ...paths.flatMap(contentsOf)]) hash.update(part);
  return hash.digest('hex').slice(0, 16);
}
