import { counted } from '../../runtime/nodes/wording';
import type { FileHits, Found, Hit } from '../../runtime/project/index/hits';
import { useTabs } from '../shell/tabs';

export function openHit(path: string, { node, member, line, column }: Hit, focus: boolean): void {
  useTabs().open(path, { node, member, line, column }, { focus });
}

/** "3 results in 2 files". */
export function tally(files: readonly FileHits[], noun: string): string {
  const count = files.reduce((sum, { hits }) => sum + hits.length, 0);
  return `${counted(count, noun)} in ${counted(files.length, 'file')}`;
}

export function tallyOf({ files, isCutShort }: Found, noun: string): string {
  return `${isCutShort ? 'The first ' : ''}${tally(files, noun)}`;
}
