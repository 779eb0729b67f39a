import type { Declaring } from '../../document/key-set';
import { fileKind, normalisePath } from '../../document/paths';
import { seenBy, type Seen } from '../../document/seen';
import { PathIndex } from '../check/path-index';
import type { ProjectFiles } from '../check/project-files';
import type { EditSurroundings } from '../edit/edited';
import { visitFile, type Setting } from './in-file';
import { SUBJECTS, type Reference, type Subject } from './reference';

type Names = Partial<Record<Subject, Set<string>>>;

/**
 * Which files name what. It keeps only that: the places are found by walking those few files again,
 * so the index stays small and a change costs one walk of one file.
 */
export class ProjectIndex {
  private readonly byName = new Map(SUBJECTS.map((of) => [of, new PathIndex()]));
  private readonly byFile = new Map<string, Names>();
  private readonly stale: Set<string>;
  private readonly seen = new Map<string, Seen | undefined>();

  constructor(readonly files: ProjectFiles) {
    this.stale = new Set(files.paths());
  }

  /** Call it after each change to `files`. */
  forget(path: string): void {
    this.stale.add(path);
    this.seen.clear();
  }

  /** Catches up with the changes. Every question does so first. */
  refresh(): void {
    if (this.stale.size === 0) return;
    const { files, stale, byFile } = this;
    const changed = [...stale];
    // Node types say what a parameter names, and the scripts that exist say what `require` finds.
    if (changed.some((path) => fileKind(path) === 'nodeTypes')) {
      for (const path of files.paths('tree')) stale.add(path);
    }
    if (
      changed.some((path) => fileKind(path) === 'script' && files.has(path) !== byFile.has(path))
    ) {
      for (const path of files.paths('script')) stale.add(path);
    }
    for (const path of stale) {
      this.register(path, false);
      if (files.has(path)) byFile.set(path, this.read(path));
      else byFile.delete(path);
      this.register(path, true);
    }
    stale.clear();
  }

  get setting(): Setting {
    return { signatures: this.files.catalogue().types, exists: (path) => this.files.has(path) };
  }

  /** Nothing for a file that is missing or cannot be read. */
  documentAt(path: string): unknown {
    const kind = fileKind(path);
    return kind && this.files.get(kind, path);
  }

  get surroundings(): Required<EditSurroundings> {
    const { files } = this;
    const { types, definitions } = files.catalogue();
    return {
      signatures: types,
      treeAt: (path) => files.get('tree', normalisePath(path) ?? ''),
      keySetAt: (path) => files.get('keySet', normalisePath(path) ?? ''),
      scriptOf: (type) => definitions.get(type)?.script || undefined,
      scriptAt: (path) => files.get('script', normalisePath(path) ?? ''),
    };
  }

  /** The tree or the key set at a path. */
  declaringAt(path: string): Declaring | undefined {
    return this.files.get('tree', path) ?? this.files.get('keySet', path);
  }

  /** What the tree or the key set at a path sees. */
  seenIn(path: string): Seen | undefined {
    if (!this.seen.has(path)) {
      const document = this.declaringAt(path);
      this.seen.set(path, document && seenBy(document, (it) => this.files.get('keySet', it), path));
    }
    return this.seen.get(path);
  }

  /** These files, and all that use one of them however indirectly. */
  filesUsing(starts: Iterable<string>): Set<string> {
    const reached = new Set(starts);
    for (const path of reached) {
      for (const user of [...this.filesNaming('file', path)].sort()) reached.add(user);
    }
    return reached;
  }

  filesNaming(of: Subject, name: string): ReadonlySet<string> {
    this.refresh();
    return this.byName.get(of)!.get(name);
  }

  namesIn(path: string, of: Subject): ReadonlySet<string> {
    this.refresh();
    return this.byFile.get(path)?.[of] ?? new Set();
  }

  /** Every name of a kind in the project, with the number of files that hold it. */
  names(of: Subject): Map<string, number> {
    this.refresh();
    const counts = new Map<string, number>();
    for (const names of this.byFile.values()) {
      for (const name of names[of] ?? []) counts.set(name, (counts.get(name) ?? 0) + 1);
    }
    return counts;
  }

  referencesIn(path: string, fits: (reference: Reference) => boolean): Reference[] {
    const found: Reference[] = [];
    this.walk(path, (reference) => fits(reference) && found.push(reference));
    return found;
  }

  private walk(path: string, see: (reference: Reference) => unknown): void {
    const document = this.documentAt(path);
    if (document !== undefined) visitFile(path, document, this.setting, (it) => void see(it));
  }

  private read(path: string): Names {
    const names: Names = {};
    this.walk(path, ({ of, name }) => (names[of] ??= new Set()).add(name));
    return names;
  }

  private register(path: string, isThere: boolean): void {
    const names = this.byFile.get(path);
    for (const [of, index] of this.byName) {
      for (const name of names?.[of] ?? []) index.mark(name, path, isThere);
    }
  }
}
