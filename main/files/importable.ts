import { open, stat } from 'node:fs/promises';
import { decodeLoosely } from '../../runtime/document/text';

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

/** Whether a file's name ends as those of other tools' trees do. */
export function isForeign(path: string): boolean {
  return ENDING.test(path);
}

/** Whether a file with another tool's ending holds a tree. Only an `.xml` file must be read to tell. */
export async function holdsForeignTree(file: string): Promise<boolean> {
  return !/\.xml$/i.test(file) || looksLikeTree(file).catch(() => false);
}
