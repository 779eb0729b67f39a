import type { Declaring } from '../../document/key-set';
import { fileKind } from '../../document/paths';
import { isKeyType } from '../../expression/values';
import { EnumReach } from '../index/enum-reach';
import { hitAt, partsAround } from '../index/hits';
import { visitFile } from '../index/in-file';
import type { ProjectIndex } from '../index/project-index';
import { mapMember, type Reference } from '../index/reference';
import { usageAt } from '../index/usages';
import { nameFault } from '../keys/declarations';
import { newProblems } from './new-problems';
import type { Renaming } from './rename';
import { Refusal, type Report, type Rewrite } from './rewrite';

/** An option of the enum that the tree or key set at `tree` sees. */
export interface OptionRemoval {
  readonly enum: string;
  readonly option: string;
  readonly tree: string;
}

/** Renames an enum or an option wherever it is meant. A script gives an option as a string, and is only listed. */
export function renameInEnum(index: ProjectIndex, renaming: Renaming): Rewrite {
  const { of, from, to, tree, enum: name = from } = renaming;
  const fault = from === to ? `Enter another name for the ${of}.` : nameFault(to, of, []);
  if (fault) throw new Refusal(fault);
  if (of === 'enum' && isKeyType(to)) throw new Refusal(`A key type is called "${to}".`);
  const reach = new EnumReach(index, name, tree);
  const isTakenIn = (path: string) =>
    (index.declaringAt(path)?.enums ?? []).some((it) =>
      of === 'enum' ? it.name === to : reach.isOurs(it) && it.options.includes(to),
    );
  const clash = [...index.filesNaming(of, to)].sort().find(isTakenIn);
  if (clash) throw new Refusal(`${clash} already has an ${of} called "${to}".`);

  const { guides } = index.files.catalogue();
  return {
    title: `Rename ${of} ${from} to ${to}`,
    paths: pathsNaming(index, of, from),
    clues: [from],
    change: (path, document, report) =>
      visitUses(index, reach, { of, name: from, path, document }, report, (reference) => {
        const parts = partsAround(reference, guides, from);
        report.change(hitAt(reference, guides, { parts, tag: reference.role, becomes: to }));
        return to;
      }),
    breaks: (texts) => newProblems(index, texts),
  };
}

/** Takes an option out of its enum, and lists all that would go on naming it. */
export function removeOption(index: ProjectIndex, removal: OptionRemoval): Rewrite {
  const { enum: name, option, tree } = removal;
  const reach = new EnumReach(index, name, tree);
  const options = reach.declared?.options ?? [];
  if (!options.includes(option)) throw new Refusal(`${name} has no option "${option}".`);
  if (options.length === 1) throw new Refusal(`"${option}" is the only option of ${name}.`);
  const isFirst = options[0] === option;

  const { guides } = index.files.catalogue();
  return {
    title: `Remove option ${option} from ${name}`,
    paths: [...pathsNaming(index, 'option', option), ...index.filesNaming('enum', name)],
    clues: [option],
    change(path, document, report) {
      visitUses(index, reach, { of: 'option', name: option, path, document }, report, (it) => {
        if (it.role === 'declares') report.change({ ...usageAt(index, it), tag: 'is removed' });
        else report.affect(usageAt(index, it));
        return undefined;
      });
      const keys = isFirst ? (index.seenIn(path)?.keys ?? []) : [];
      for (const key of keys) {
        const startsUnset = key.type === 'enum' && key.value === undefined;
        if (key.file !== path || !startsUnset || !reach.isOurs(key.enum)) continue;
        const spot = { member: ['keys', key.index], label: `Key ${key.name}` };
        report.affect(hitAt(spot, guides, { parts: [`Unset, it would read as ${options[1]}.`] }));
      }
      if (!index.declaringAt(path)) return document;
      return mapMember(document as Declaring, 'enums', (it) =>
        reach.isOurs(it) ? { ...it, options: it.options.filter((each) => each !== option) } : it,
      );
    },
  };
}

function pathsNaming(index: ProjectIndex, of: Renaming['of'], name: string): string[] {
  const inTexts = of === 'option' ? index.filesNaming('text', name) : [];
  return [...index.filesNaming(of, name), ...inTexts];
}

/** Visits the places in a file that mean an enum or an option, and lists for review those that only may. */
function visitUses(
  index: ProjectIndex,
  reach: EnumReach,
  {
    of,
    name,
    path,
    document,
  }: Pick<Reference, 'of' | 'name'> & { path: string; document: unknown },
  report: Report,
  visit: (reference: Reference) => string | undefined,
): unknown {
  return visitFile(path, document, index.setting, (reference) => {
    if (reference.name !== name) return undefined;
    if (reference.of === 'text' && of === 'option') report.review(usageAt(index, reference));
    if (reference.of !== of || fileKind(path) === 'script') return undefined;
    const share = reach.share(path, reference);
    if (share === 'some')
      report.review({ ...usageAt(index, reference), tag: 'also meets a key of another type' });
    return share === 'none' ? undefined : visit(reference);
  });
}
