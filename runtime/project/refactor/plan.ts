import type { NodeTypesDocument } from '../../document/node-types';
import { fileKind } from '../../document/paths';
import type { TreeDocument } from '../../document/tree';
import { treesFirst, type FileHits, type Hit } from '../index/hits';
import type { ProjectIndex } from '../index/project-index';
import { replaceText, type Replacement } from '../search/replace';
import { editTypes, type TypesEdit } from './edit-types';
import { removeOption, renameInEnum, type OptionRemoval } from './enums';
import { moveFiles } from './move';
import { moveToSet, type KeysMove } from './move-to-set';
import { unreadableWith, unsettledWith } from './out-of-reach';
import { renameEverywhere, type Renaming } from './rename';
import { renameEntity, type EntityRenaming } from './rename-entity';
import { renameParam, renameType, type ParamRenaming, type TypeRenaming } from './rename-type';
import { replaceType } from './replace-type';
import { retypeEverywhere, type Retyping } from './retype-key';
import { Refusal, UNHEARD, type Move, type Rewrite } from './rewrite';
import { writeTreeUnder } from './unsaved-defaults';

export type Refactoring =
  | ({ readonly kind: 'move' } & Move)
  | ({ readonly kind: 'rename' } & Renaming)
  | ({ readonly kind: 'removeOption' } & OptionRemoval)
  | ({ readonly kind: 'retypeKey' } & Retyping)
  | ({ readonly kind: 'moveToSet' } & KeysMove)
  | ({ readonly kind: 'renameType' } & TypeRenaming)
  | ({ readonly kind: 'renameParam' } & ParamRenaming)
  | ({ readonly kind: 'renameEntity' } & EntityRenaming)
  | { readonly kind: 'replaceType'; readonly from: string; readonly to: string }
  | ({ readonly kind: 'editTypes' } & TypesEdit)
  | ({ readonly kind: 'replaceText' } & Replacement);

export interface FileEdit extends FileHits {
  readonly before: string;
  readonly after: string;
  /** What `after` reads as, where that takes node types which are not there yet. */
  readonly document?: unknown;
}

/** All that a refactoring will do, as plain data. Paths are those from before the move. */
export interface Plan {
  readonly title: string;
  readonly move?: Move;
  /** A file that is not there yet. It is made with its edit's `before`, and then changed like the others. */
  readonly creates?: string;
  readonly edits: readonly FileEdit[];
  /** The same change to the other versions that were given. */
  readonly otherEdits: readonly FileEdit[];
  /**
   * The places that it does not change, but which will act differently or have problems because of
   * it.
   */
  readonly affected: readonly FileHits[];
  /** What it leaves as it is, though that may need changing by hand. */
  readonly review: readonly FileHits[];
  /** The files that it may concern but cannot read. */
  readonly unreadable: readonly FileHits[];
}

export type Planned = Plan | { readonly refusal: string };

/**
 * Works a refactoring out, and changes nothing. `others` are second versions of files: where the
 * index holds an unsaved tab, the text on disk, which must not be left behind.
 */
export function planRefactoring(
  index: ProjectIndex,
  refactoring: Refactoring,
  others: ReadonlyMap<string, string> = new Map(),
): Planned {
  try {
    return planOf(index, rewriteFor(index, refactoring), others);
  } catch (error) {
    if (error instanceof Refusal) return { refusal: error.message };
    throw error;
  }
}

function rewriteFor(index: ProjectIndex, refactoring: Refactoring): Rewrite {
  switch (refactoring.kind) {
    case 'move':
      return moveFiles(index, { from: refactoring.from, to: refactoring.to });
    case 'rename':
      return refactoring.of === 'enum' || refactoring.of === 'option'
        ? renameInEnum(index, refactoring)
        : renameEverywhere(index, refactoring);
    case 'removeOption':
      return removeOption(index, refactoring);
    case 'retypeKey':
      return retypeEverywhere(index, refactoring);
    case 'moveToSet':
      return moveToSet(index, refactoring);
    case 'renameType':
      return renameType(index, refactoring);
    case 'renameParam':
      return renameParam(index, refactoring);
    case 'renameEntity':
      return renameEntity(index, refactoring);
    case 'replaceType':
      return replaceType(index, refactoring.from, refactoring.to);
    case 'editTypes':
      return editTypes(index, refactoring);
    case 'replaceText':
      return replaceText(index, refactoring);
  }
}

function planOf(index: ProjectIndex, rewrite: Rewrite, others: ReadonlyMap<string, string>): Plan {
  const { files } = index;
  const types = rewrite.types ?? files.catalogue().types;
  const savedTypes = typesOnDisk(index, rewrite, others) ?? types;

  function edit(
    path: string,
    before: string,
    document: unknown,
    lists?: Record<'affected' | 'review', FileHits[]>,
  ): FileEdit[] {
    if (document === undefined) return [];
    const [hits, reached, left]: [Hit[], Hit[], Hit[]] = [[], [], []];
    const changed = rewrite.change(path, document, {
      change: (hit) => void hits.push(hit),
      affect: (hit) => void reached.push(hit),
      review: (hit) => void left.push(hit),
    });
    if (reached.length > 0) lists?.affected.push({ path, hits: reached });
    if (left.length > 0) lists?.review.push({ path, hits: left });
    if (changed === document) return [];
    const kind = fileKind(path)!;
    const after =
      kind === 'tree'
        ? writeTreeUnder(changed as TreeDocument, types, savedTypes)
        : files.write(kind, changed);
    const { document: read, problems } = files.parse(kind, path, after, rewrite.types);
    if (read === undefined)
      throw new Refusal(`${path} could not be read afterwards. ${problems[0]?.message}`);
    return [{ path, before, after, hits, ...(rewrite.types && { document: read }) }];
  }

  const [affected, review]: [FileHits[], FileHits[]] = [[], []];
  const { blank } = rewrite;
  const edits = treesFirst(rewrite.paths).flatMap((path) =>
    path === blank?.path
      ? edit(path, files.write(fileKind(path)!, blank.document), blank.document)
      : edit(path, files.text(path) ?? '', index.documentAt(path), { affected, review }),
  );
  const otherEdits = [...others].flatMap(([path, text]) =>
    edit(path, text, files.parse(fileKind(path)!, path, text).document),
  );
  const { title, move, clues } = rewrite;
  review.push(...unsettledWith(index, clues));
  affected.push(...(rewrite.breaks?.(new Map(edits.map((it) => [it.path, it.after]))) ?? []));
  const unreadable = unreadableWith(index, clues);
  return { title, move, creates: blank?.path, edits, otherEdits, affected, review, unreadable };
}

/** The node types that there will be on disk, if some file of them has unsaved edits. */
function typesOnDisk(
  { files }: ProjectIndex,
  rewrite: Rewrite,
  others: ReadonlyMap<string, string>,
) {
  const all = files.all('nodeTypes');
  if (![...all.keys()].some((path) => others.has(path))) return undefined;
  for (const [path, shown] of all) {
    const text = others.get(path);
    const saved = (text && files.parse('nodeTypes', path, text).document) || shown;
    all.set(path, rewrite.change(path, saved, UNHEARD) as NodeTypesDocument);
  }
  return files.catalogueOf(all).types;
}
