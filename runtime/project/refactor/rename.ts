import { readScript } from '../../document/lua/names';
import { fileKind } from '../../document/paths';
import { hitAt, partsAround, type Hit } from '../index/hits';
import { visitFile } from '../index/in-file';
import { belongsToTrees, KeyReach } from '../index/key-reach';
import type { ProjectIndex } from '../index/project-index';
import type { Reference } from '../index/reference';
import { usageAt } from '../index/usages';
import { nameFault } from '../keys/declarations';
import { filesUsedBy } from './files-used';
import { Refusal, type Rewrite } from './rewrite';

export interface Renaming {
  readonly of: 'key' | 'event' | 'timestamp' | 'signal';
  readonly from: string;
  readonly to: string;
  /** For a key or a timestamp: the tree whose own is meant. Without one, all of that name. */
  readonly tree?: string;
}

/**
 * Renames a key or a timestamp wherever it is the same, or an event or a signal everywhere, since those pass
 * between agents. Scripts are not changed: a string there may mean something else, or serve other trees.
 */
export function renameEverywhere(index: ProjectIndex, { of, from, to, tree }: Renaming): Rewrite {
  const fault = from === to ? `Enter another name for the ${of}.` : nameFault(to, of, []);
  if (fault) throw new Refusal(fault);
  const reach = new KeyReach(index, from, of);
  const trees = belongsToTrees(of) && tree !== undefined ? reach.treesSharing(tree) : undefined;
  const share = (path: string, reference: Reference): 'all' | 'some' | 'none' => {
    if (!trees) return 'all';
    const owners = reach.ownersOf(path, reference);
    const { length } = owners.filter((owner) => trees.has(owner));
    return length === 0 ? 'none' : length === owners.length ? 'all' : 'some';
  };

  const clashesIn = (path: string) =>
    fileKind(path) !== 'script' &&
    index.referencesIn(path, (it) => it.of === of && it.name === to && share(path, it) !== 'none')
      .length > 0;
  const wanted = new KeyReach(index, to, of);
  const clash = [...index.filesNaming(of, to)].sort().find(clashesIn);
  if (clash)
    throw new Refusal(`${clash} already has ${of === 'event' ? 'an' : 'a'} ${of} called "${to}".`);
  const caller = [...(trees ?? [])].find((path) => wanted.has(path));
  if (caller) throw new Refusal(`A subtree of ${caller} already has a ${of} called "${to}".`);

  const { guides } = index.files.catalogue();
  const inTexts = of === 'timestamp' ? [] : index.filesNaming('text', from);
  const mayBeRun = new Set(trees ? reach.possiblyRunBy(trees) : []);
  const scripts = trees ? filesUsedBy(index, [...trees]) : new Set(index.files.paths('script'));
  return {
    title: `Rename ${of} ${from} to ${to}`,
    paths: [...index.filesNaming(of, from), ...inTexts, ...scripts],
    clues: [from],
    change(path, document, report) {
      if (mayBeRun.has(path)) report.review(noteOn('A Dynamic Subtree may run this tree.', from));
      if (fileKind(path) === 'script' && scripts.has(path) && worksOut(document as string, of)) {
        report.review(noteOn(`It works out the names of ${of}s.`, from));
      }
      let isTaken = false;
      const renamed = visitFile(path, document, index.setting, (reference) => {
        const { name } = reference;
        if (name !== from && name !== to) return undefined;
        if (reference.of !== of && (reference.of !== 'text' || of === 'timestamp'))
          return undefined;
        const isScript = fileKind(path) === 'script';
        const shared = isScript ? 'all' : share(path, reference);
        if (shared === 'none') return undefined;
        // What a script calls by the new name would become one with what is renamed.
        if (name === to && isScript && reference.of === of && scripts.has(path))
          report.review({ ...usageAt(index, reference), tag: 'already uses the new name' });
        if (name === to) return void (isTaken ||= reference.role === 'declares');
        if (isScript || reference.of === 'text')
          return void report.review(usageAt(index, reference));
        const parts = partsAround(reference, guides, from);
        report.change(hitAt(reference, guides, { parts, tag: reference.role, becomes: to }));
        if (shared === 'some') {
          report.review(
            hitAt(reference, guides, { parts, tag: 'also meets agents with another tree' }),
          );
        }
        return to;
      });
      // Only a file's saved version can get here with the new name declared.
      return isTaken ? document : renamed;
    },
  };
}

function worksOut(script: string, of: Renaming['of']): boolean {
  return readScript(script).uses.some((use) => use.of === of && !use.string && !use.param);
}

function noteOn(text: string, name: string): Hit {
  return { label: 'File', parts: [text], tag: `may use ${name}` };
}
