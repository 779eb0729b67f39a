import type { JsonPath } from '../../document/json/shape';
import { fileKind } from '../../document/paths';
import { nodeLabel, type Guides } from '../../nodes/guide';
import { oddsWords, summarise } from '../../nodes/wording';
import type { Spot } from './reference';

/** Past this a list is cut short, and says so. */
export const MOST_HITS = 5000;
const LONGEST_TEXT = 240;
const LEAD = 40;

/** A place in a file as a list shows it. Plain data, so it can cross a port. */
export interface Hit {
  readonly node?: string;
  readonly member?: JsonPath;
  readonly line?: number;
  readonly column?: number;
  /** The node's type, for its picture. */
  readonly type?: string;
  readonly label: string;
  /** A few words on what happens there. */
  readonly tag?: string;
  /** Its text, cut so that the odd parts are what was looked for. */
  readonly parts: readonly string[];
  /** What each odd part will become. */
  readonly becomes?: string;
  /** Names a change that can be left out. */
  readonly id?: string;
}

export interface FileHits {
  readonly path: string;
  readonly hits: readonly Hit[];
}

export interface Found {
  readonly files: readonly FileHits[];
  readonly isCutShort: boolean;
}

export function hitAt(
  spot: Spot,
  guides: Guides,
  shown: Pick<Hit, 'parts' | 'tag' | 'becomes' | 'id'>,
): Hit {
  const { node, member, line, column } = spot;
  const title = node && nodeLabel(node, guides);
  const label = title ?? spot.label ?? (line ? `Line ${line}` : 'File');
  return {
    node: node?.id,
    type: node?.type,
    member,
    line,
    column,
    label,
    ...shown,
    parts: shortened(shown.parts),
  };
}

/** The line of a script or of a node's card, with a name marked in it; else the name alone. */
export function partsAround(spot: Spot, guides: Guides, name: string): string[] {
  const guide = spot.node && guides.get(spot.node.type);
  const isInOdds = spot.member?.[0] === 'weight' || spot.member?.[0] === 'scores';
  const line = guide && (isInOdds ? oddsWords(spot.node!) : summarise(guide, spot.node!.params));
  const text = spot.excerpt ?? line ?? '';
  const at = text.indexOf(name, Math.max(0, (spot.column ?? 0) - 1));
  if (at >= 0) return [text.slice(0, at), name, text.slice(at + name.length)];
  return spot.excerpt === undefined ? ['', name, ''] : [text];
}

/** One line, with the first match near its start. */
function shortened(parts: readonly string[]): string[] {
  const kept: string[] = [];
  let room = LONGEST_TEXT;
  for (const [index, part] of parts.entries()) {
    let text = index === 0 ? part.trimStart() : part;
    if (index === 0 && parts.length > 1 && text.length > LEAD) text = `…${text.slice(-LEAD)}`;
    kept.push(text.slice(0, room).replace(/\s+/g, ' '));
    if ((room -= text.length) <= 0) break;
  }
  return kept;
}

export function treesFirst(paths: Iterable<string>): string[] {
  const rank = (path: string) => Number(fileKind(path) !== 'tree');
  return [...new Set(paths)].sort().sort((a, b) => rank(a) - rank(b));
}

/** Gathers the hits of these files, up to the limit. */
export function gather(paths: Iterable<string>, hitsIn: (path: string) => readonly Hit[]): Found {
  const files: FileHits[] = [];
  let room = MOST_HITS;
  for (const path of treesFirst(paths)) {
    const hits = hitsIn(path);
    if (hits.length > 0 && room > 0) files.push({ path, hits: hits.slice(0, room) });
    if ((room -= hits.length) < 0) break;
  }
  return { files, isCutShort: room < 0 };
}
