import { fileKind, fileStem } from '../../document/paths';
import { summarise } from '../../nodes/wording';
import { EnumReach } from './enum-reach';
import { gather, hitAt, partsAround, type Found, type Hit } from './hits';
import { belongsToTrees, KeyReach, ownersOf } from './key-reach';
import type { ProjectIndex } from './project-index';
import { mayBeText, type Reference, type Subject } from './reference';

export interface Named {
  readonly of: Exclude<Subject, 'text'>;
  readonly name: string;
  /** For a key, a timestamp, an enum or an option: a tree or key set that sees it. Without one, all of that name. */
  readonly tree?: string;
  /** For an option. */
  readonly enum?: string;
}

export function findUsages(index: ProjectIndex, named: Named): Found {
  const { of, name } = named;
  const isMeant = testFor(index, named);
  // A script may hold a name in a variable, and may reach any agent's blackboard.
  const subjects: Subject[] = mayBeText(of) ? [of, 'text'] : [of];
  const paths = subjects.flatMap((it) => [...index.filesNaming(it, name)]);
  return gather(paths, (path) =>
    index
      .referencesIn(path, (it) => it.name === name && subjects.includes(it.of))
      .filter((it) => fileKind(path) === 'script' || isMeant(path, it))
      .map((reference) => usageAt(index, reference)),
  );
}

/** Tells the thing that is meant from others of its name. */
function testFor(
  index: ProjectIndex,
  { of, name, tree, enum: owner = name }: Named,
): (path: string, reference: Reference) => boolean {
  if (of === 'enum' || of === 'option') {
    const reach = new EnumReach(index, owner, tree);
    return (path, it) => it.of === 'text' || reach.share(path, it) !== 'none';
  }
  if (!belongsToTrees(of) || tree === undefined) return () => true;
  const files = new KeyReach(index, name, of).filesSharing(tree);
  return (path, it) => ownersOf(index, path, it).some((each) => files.has(each));
}

export function usageAt(index: ProjectIndex, reference: Reference): Hit {
  const { guides } = index.files.catalogue();
  const { of, name, node, role, required } = reference;
  const guide = of === 'type' && node && guides.get(node.type);
  const parts = guide
    ? [summarise(guide, node.params)]
    : partsAround(reference, guides, required ?? name);
  const tag = reference.isElsewhere ? `${role} on another entity` : role;
  return hitAt(reference, guides, { parts, tag });
}

export interface KnownName extends Named {
  readonly title: string;
  /** How many files name it. */
  readonly files: number;
}

/** Everything whose usages can be asked for. */
export function knownNames(index: ProjectIndex): KnownName[] {
  const { files } = index;
  const subjects = [
    'key',
    'event',
    'timestamp',
    'signal',
    'type',
    'preset',
    'token',
    'squad',
  ] as const;
  const named = subjects.flatMap((of) =>
    [...index.names(of)].map(([name, count]) => {
      const title = (of === 'type' && files.catalogue().guides.get(name)?.title) || name;
      return { of, name, title, files: count };
    }),
  );
  const paths = (['tree', 'keySet', 'script', 'scene'] as const).flatMap((kind) =>
    files.paths(kind),
  );
  return [
    ...named.sort((a, b) => b.files - a.files),
    ...knownEnums(index),
    ...paths.map((name) => ({
      of: 'file' as const,
      name,
      title: fileStem(name),
      files: index.filesNaming('file', name).size,
    })),
  ];
}

/** The enums that are declared, each with its options. */
function knownEnums(index: ProjectIndex): KnownName[] {
  const paths = [...index.files.paths('keySet'), ...index.files.paths('tree')];
  const enums = paths.flatMap((path) => index.declaringAt(path)?.enums ?? []);
  const known = enums.flatMap(({ name, options }): KnownName[] => {
    const files = index.filesNaming('enum', name).size;
    const option = (it: string) => ({ name: it, enum: name, title: `${name}.${it}`, files });
    return [
      { of: 'enum', name, title: name, files },
      ...options.map((it) => ({ of: 'option' as const, ...option(it) })),
    ];
  });
  return [...new Map(known.map((it) => [`${it.of} ${it.title}`, it])).values()];
}
