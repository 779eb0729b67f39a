import { fileKind, fileName, foldPath, normalisePath, type FileKind } from '../../document/paths';
import type { TreeDocument } from '../../document/tree';
import type { ScriptRole } from '../../lua/templates';
import { findNode } from '../edit/places';
import { pathFault } from '../refactor/path-fault';
import { meant, setting, type FixContext, type Fixer } from './fix';
import { valueAt } from './members';

const MOST_GUESSES = 3;

const KINDS: Readonly<Record<string, readonly FileKind[]>> = {
  'missing-tree': ['tree'],
  'missing-key-set': ['keySet'],
  'missing-script': ['script'],
  'missing-scene': ['scene', 'tree'],
};

/** Points at the file that was probably meant, or creates the one that is named. */
export const missingFile: Fixer = (problem, document, context) => {
  const written = valueAt(document, problem);
  const path = typeof written === 'string' && normalisePath(written);
  if (!path || context.paths.includes(path)) return [];
  const kinds = KINDS[problem.code] ?? [];
  const others = context.paths.filter((it) => kinds.includes(fileKind(it)!) && it !== problem.file);
  const twin = others.find((it) => foldPath(it) === foldPath(path));
  if (twin) return [setting(`Change to ${twin}`, problem, twin)];

  const name = foldPath(fileName(path));
  const elsewhere = others.filter(
    (it) => foldPath(fileName(it)) === name || foldPath(fileName(it)).startsWith(`${name}.`),
  );
  const guesses = [...new Set([...elsewhere, ...meant(path, others)])].slice(0, MOST_GUESSES);
  const fixes = guesses.map((it) => setting(`Change to ${it}`, problem, it));
  if (!kinds.includes(fileKind(path)!) || pathFault(path, context.paths)) return fixes;
  const role = fileKind(path) === 'script' ? roleAt(problem, document, context) : undefined;
  return [...fixes, { title: `Create ${path}`, path, create: { role } }];
};

function roleAt(
  { file, node, path = [] }: Parameters<Fixer>[0],
  document: unknown,
  { signatures }: FixContext,
): ScriptRole {
  if (fileKind(file) === 'scene') return 'entity';
  const kind =
    node === undefined
      ? valueAt(document, { path: [...path.slice(0, -1), 'kind'] })
      : signatures.get(findNode(document as TreeDocument, node)?.type ?? '')?.kind;
  return kind === 'service' || kind === 'condition' ? kind : 'task';
}
