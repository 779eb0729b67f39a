import { fileKind, fileStem } from '../../document/paths';
import { summarise } from '../../nodes/wording';
import { gather, hitAt, partsAround, type Found, type Hit } from './hits';
import { belongsToTrees, KeyReach } from './key-reach';
import type { ProjectIndex } from './project-index';
import type { Reference, Subject } from './reference';

export interface Named {
  readonly of: Exclude<Subject, 'text'>;
  readonly name: string;
  /** For a key or a timestamp: the tree whose own is meant. Without one, all of that name. */
  readonly tree?: string;
}

export function findUsages(index: ProjectIndex, { of, name, tree }: Named): Found {
  const reach = new KeyReach(index, name, of);
  const trees = belongsToTrees(of) && tree !== undefined ? reach.treesSharing(tree) : undefined;
  // A script may hold a name in a variable, and may reach any agent's blackboard.
  const mayBeText = of !== 'file' && of !== 'type' && of !== 'timestamp';
  const paths = [
    ...index.filesNaming(of, name),
    ...(mayBeText ? index.filesNaming('text', name) : []),
  ];
  return gather(paths, (path) =>
    index
      .referencesIn(
        path,
        (it) => it.name === name && (it.of === of || (mayBeText && it.of === 'text')),
      )
      .filter(
        (it) =>
          !trees ||
          fileKind(path) === 'script' ||
          reach.ownersOf(path, it).some((owner) => trees.has(owner)),
      )
      .map((reference) => usageAt(index, reference)),
  );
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
  const named = (['key', 'event', 'timestamp', 'signal', 'type'] as const).flatMap((of) =>
    [...index.names(of)].map(([name, count]) => {
      const title = (of === 'type' && files.catalogue().guides.get(name)?.title) || name;
      return { of, name, title, files: count };
    }),
  );
  const paths = (['tree', 'script', 'scene'] as const).flatMap((kind) => files.paths(kind));
  return [
    ...named.sort((a, b) => b.files - a.files),
    ...paths.map((name) => ({
      of: 'file' as const,
      name,
      title: fileStem(name),
      files: index.filesNaming('file', name).size,
    })),
  ];
}
