import { ARENA } from '../../arena/nodes/list';
import { conflictsIn, type Conflict } from '../../document/conflicts';
import type { FileKind } from '../../document/paths';
import { ProblemError } from '../../document/problem';
import { sameValue } from '../../document/same-value';
import type { Signatures } from '../../document/signature';
import { isTree, type TreeDocument } from '../../document/tree';
import type { ProjectFiles } from '../check/project-files';
import { aligned } from './identity';
import { mergeDocuments, withConflicts } from './merge';
import { settle } from './settle';
import { mapVersions, type Versions } from './sides';

/** A version of a file. `text` is what it was read from, which tells whether its ids were written. */
export interface Version {
  readonly document: object;
  readonly text?: string;
}

const FORMATS = new Map<FileKind, string>([
  ['tree', 'espalier-tree'],
  ['keySet', 'espalier-keys'],
  ['nodeTypes', 'espalier-nodes'],
  ['scene', 'espalier-scene'],
  ['scenario', 'espalier-scenario'],
  ['project', 'espalier-project'],
]);

/** The kind of file that a text says it is. */
export function kindOfText(text: string): FileKind | undefined {
  const format = /"format"\s*:\s*"(espalier-\w+)"/i.exec(text)?.[1]?.toLowerCase();
  return [...FORMATS].find(([, name]) => name === format)?.[0];
}

/**
 * Reads and writes versions of a file without losing a parameter. Another version may have been
 * written against other definitions of the team's types, so their parameters are taken as they stand.
 * It may also have redefined one of the arena's types, so a value for those is kept too.
 */
export function versionCodec(files: ProjectFiles, kind: FileKind, types: Signatures) {
  const forReading = new Map(types);
  const forWriting = new Map(types);
  for (const [name, signature] of types) {
    if (!signature.teamParams && !ARENA.has(name)) continue;
    const teamParams = signature.teamParams ?? Object.keys(signature.params);
    const fixed = Object.entries(signature.params).filter(([it]) => !teamParams.includes(it));
    if (signature.teamParams)
      forReading.set(name, { ...signature, params: Object.fromEntries(fixed) });
    forWriting.set(name, { ...signature, teamParams });
  }
  const write = (document: object) => files.write(kind, document, forWriting);
  function parse(name: string, text: string): object {
    const { document, problems } = files.parse(kind, name, text, forReading);
    if (!document) throw new ProblemError(problems);
    return document;
  }
  /** Through the canonical text, so that spelling out a built-in default is no change. */
  const read = (name: string, text: string): Version => ({
    document: parse(name, write(parse(name, text))),
    text,
  });
  /** An empty text stands for a file that did not exist. */
  const orBlank = (text: string) =>
    text.trim() === '' ? JSON.stringify({ format: FORMATS.get(kind), version: 1 }) : text;
  return { read, write, orBlank };
}

/** A three-way merge of a file of any JSON kind. Clashes are listed in the result's `conflicts`. */
export function mergeVersions(versions: Versions<Version>, types: Signatures): object {
  let documents = mapVersions(versions, ({ document }) => document);
  let doubts: readonly Conflict[] = [];
  if (Object.values(documents).every(isTree)) {
    const trees = mapVersions(versions, (it) => ({ ...it, tree: it.document as TreeDocument }));
    ({ trees: documents, doubts } = aligned(trees));
  }
  const merged = mergeDocuments(documents, types);
  return withConflicts(merged, [...doubts, ...settledApart(documents, merged, types)]);
}

/**
 * The base's own conflicts that the two sides settled differently. Where branches have merged each
 * other, git makes the base by a merge, and a side that chose ours then seems to have changed nothing.
 */
function settledApart(documents: Versions<object>, merged: object, types: Signatures): Conflict[] {
  const open = [...conflictsIn(documents.ours), ...conflictsIn(documents.theirs)];
  return conflictsIn(documents.base).filter((conflict) => {
    if (open.some((it) => sameValue(it, conflict))) return false;
    const base = settle(documents.base, conflict, 'theirs', types);
    return !sameValue(mergeDocuments({ ...documents, base }, types), merged);
  });
}
