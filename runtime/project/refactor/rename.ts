import { readScript } from '../../document/lua/names';
import { fileKind } from '../../document/paths';
import { ITEM_NAME } from '../../expression/uses';
import { hitAt, partsAround, type Hit } from '../index/hits';
import { visitFile } from '../index/in-file';
import { belongsToTrees, KeyReach, ownersOf, shareOf, type Share } from '../index/key-reach';
import type { ProjectIndex } from '../index/project-index';
import { mayBeText, type Reference } from '../index/reference';
import { usageAt, type Named } from '../index/usages';
import { nameFault } from '../keys/declarations';
import { filesUsedBy } from './files-used';
import { newProblems } from './new-problems';
import { Refusal, type Rewrite } from './rewrite';

export interface Renaming extends Pick<Named, 'tree' | 'enum'> {
  readonly of: Exclude<Named['of'], 'file' | 'type'>;
  readonly from: string;
  readonly to: string;
}

/**
 * Renames a key or a timestamp wherever it is the same. An event, a signal, a preset, a token's tag or a squad is
 * renamed everywhere, since those go by name between agents. Scripts are not changed: a string there may mean
 * something else, or serve other trees.
 */
export function renameEverywhere(index: ProjectIndex, { of, from, to, tree }: Renaming): Rewrite {
  const fault = from === to ? `Enter another name for the ${of}.` : nameFault(to, of, []);
  if (fault) throw new Refusal(fault);
  const reach = new KeyReach(index, from, of);
  const trees = belongsToTrees(of) && tree !== undefined ? reach.filesSharing(tree) : undefined;
  const share = (path: string, reference: Reference): Share =>
    trees ? shareOf(ownersOf(index, path, reference), (owner) => trees.has(owner)) : 'all';

  const clashesIn = (path: string) =>
    fileKind(path) !== 'script' &&
    index.referencesIn(path, (it) => it.of === of && it.name === to && share(path, it) !== 'none')
      .length > 0;
  const clash = [...index.filesNaming(of, to)].sort().find(clashesIn);
  if (clash)
    throw new Refusal(`${clash} already has ${of === 'event' ? 'an' : 'a'} ${of} called "${to}".`);
  const wanted = new KeyReach(index, to, of);
  const user = [...(trees ?? [])].find((path) => wanted.has(path));
  if (user) {
    const seen = index.seenIn(user);
    const home = (of === 'key' ? seen?.keys : seen?.timestamps)?.find(({ name }) => name === to);
    const holder = home ? `${home.file}, which ${user} uses,` : `A subtree of ${user}`;
    throw new Refusal(`${holder} already has a ${of} called "${to}".`);
  }
  if (of === 'key' && trees) refuseMeeting(reach, wanted, trees, to);

  const { guides } = index.files.catalogue();
  const inTexts = mayBeText(of) ? index.filesNaming('text', from) : [];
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
        if (reference.of !== of && (reference.of !== 'text' || !mayBeText(of))) return undefined;
        const isScript = fileKind(path) === 'script';
        const shared = isScript ? 'all' : share(path, reference);
        if (shared === 'none') return undefined;
        // A script that already uses the new name would come to mean the renamed thing.
        if (name === to && isScript && reference.of === of && scripts.has(path))
          report.review({ ...usageAt(index, reference), tag: 'already uses the new name' });
        if (name === to) return void (isTaken ||= reference.role === 'declares');
        if (isScript || reference.of === 'text')
          return void report.review(usageAt(index, reference));
        const parts = partsAround(reference, guides, from);
        report.change(hitAt(reference, guides, { parts, tag: reference.role, becomes: to }));
        if (of === 'key' && to === ITEM_NAME && reference.isPerItem)
          report.affect(hitAt(reference, guides, { parts, tag: 'would mean the list’s item' }));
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
    // A key hides an enum of its name.
    breaks: (texts) =>
      of === 'key' && index.filesNaming('enum', to).size > 0 ? newProblems(index, texts) : [],
  };
}

/** Between agents a key goes by its name alone, so the new name may meet a key of an unrelated tree. */
function refuseMeeting(old: KeyReach, wanted: KeyReach, files: ReadonlySet<string>, to: string) {
  const [home] = old.squadHomes().some((it) => files.has(it)) ? wanted.squadHomes() : [];
  if (home) throw new Refusal(`${home} already has a squad key called "${to}".`);
  const [reader] = wanted.readersOfOthers();
  if (reader)
    throw new Refusal(`${reader} reads "${to}" from other agents, and would find this key.`);
  const [holder] = old.readersOfOthers().length > 0 ? wanted.namers() : [];
  if (holder) throw new Refusal(`${holder} has a key called "${to}", which keyOf would then find.`);
}

function worksOut(script: string, of: Renaming['of']): boolean {
  return readScript(script).uses.some((use) => use.of === of && !use.string && !use.param);
}

function noteOn(text: string, name: string): Hit {
  return { label: 'File', parts: [text], tag: `may use ${name}` };
}
