import type { JsonObject, Members, MembersOf } from './shape';

/** What one version of a format changed from the version before it. */
export type Migration = { readonly version: number } & (Addition | Rewrite);

/** Older files are sound as they are, and stay at their version until they use what was added. */
interface Addition {
  isUsedBy(document: JsonObject, members: Members): boolean;
}

/** Older files are changed as they are read, and are saved at this version or a later one. */
interface Rewrite {
  /** All the members of the version before, against which a file is mended and checked first. */
  readonly from: Members;
  /** Must keep the members that it does not know. */
  rewrite(older: JsonObject): JsonObject;
}

/** One kind of JSON file. */
export interface FileFormat {
  /** Its `format` member. */
  readonly name: string;
  /** The latest, which every document has in memory. */
  readonly version: number;
  /** One for each version after the first, in order. */
  readonly migrations: readonly Migration[];
  /** Completes "This is not ...": "a tree". */
  readonly noun: string;
  /** All but `format` and `version`. */
  readonly members: Members;
}

/** A format whose files load as `T`. The extra member exists for the type check alone. */
export type FormatOf<T> = FileFormat & { readonly '~document'?: T };

/** The type check fails unless the name, the version and the members are those of `T`. */
export function defineFormat<T extends { format: string; version: number }>(
  format: Omit<FileFormat, 'members'> & {
    readonly name: T['format'];
    readonly version: T['version'];
    readonly members: MembersOf<Omit<T, 'format' | 'version'>>;
  },
): FormatOf<T> {
  const { name, version, migrations } = format;
  if (migrations.length !== version - 1 || migrations.some((it, at) => it.version !== at + 2)) {
    throw new Error(
      `"${name}" needs one migration for each version from 2 to ${version}, in order.`,
    );
  }
  return format;
}

/** The rewrites that a file of this version goes through, in order. */
export function rewritesAfter(format: FileFormat, version: number) {
  return format.migrations.flatMap((it) => ('rewrite' in it && it.version > version ? it : []));
}

/** The oldest version that can hold a document, so that older releases go on reading all they can. */
export function versionToSave(format: FileFormat, document: object): number {
  const isNeeded = (it: Migration) =>
    'rewrite' in it || it.isUsedBy(document as JsonObject, format.members);
  return format.migrations.findLast(isNeeded)?.version ?? 1;
}
