import { open, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { decodeLoosely } from '../../runtime/document/text';
import { Listing } from './listing';

export const FOREIGN_ENDINGS = ['behaviourtree', 'vxbt', 'btproj', 'xml'];

const ENDING = new RegExp(`\\.(${FOREIGN_ENDINGS.join('|')})$`, 'i');
/** Room for a long opening comment. */
const HEAD_BYTES = 32 * 1024;

const seen = new Map<string, { changed: number; isTree: boolean }>();

/** A game's folder is full of other XML. */
async function looksLikeTree(file: string): Promise<boolean> {
  const { mtimeMs: changed } = await stat(file);
  if (seen.get(file)?.changed !== changed) {
    const handle = await open(file);
    const { buffer } = await handle.read(Buffer.alloc(HEAD_BYTES)).finally(() => handle.close());
    const head = decodeLoosely(buffer);
    seen.set(file, {
      changed,
      isTree: /<(Behaviou?rTree|TreeNodesModel)[\s>/]|BTCPP_format/.test(head),
    });
  }
  return seen.get(file)!.isTree;
}

/** A project's files that hold other tools' trees. */
export async function listImportable(root: string): Promise<string[]> {
  const found: string[] = [];
  for (const path of (await new Listing(root, { isWanted: (it) => ENDING.test(it) }).search())
    .files) {
    if (!/\.xml$/i.test(path) || (await looksLikeTree(join(root, path)).catch(() => false)))
      found.push(path);
  }
  return found;
}
