import { fileKind } from '../../document/paths';
import { PathIndex } from '../check/path-index';
import type { ProjectFiles } from '../check/project-files';
import { visitFile, type Setting } from './in-file';
import type { Reference, Subject } from './reference';

const SUBJECTS = ['file', 'key', 'event', 'timestamp', 'signal', 'type', 'text'] as const;

type Names = Partial<Record<Subject, Set<string>>>;

/**
 * Which files name what. It keeps only that: the places are found by walking those few files again,
 * so the index stays small and a change costs one walk of one file.
 */
export class ProjectIndex {
  private readonly byName = new Map(SUBJECTS.map((of) => [of, new PathIndex()]));
  private readonly byFile = new Map<string, Names>();
  private readonly stale: Set<string>;

  constructor(readonly files: ProjectFiles) {
    this.stale = new Set(files.paths());
  }

  /** Call it after each change to `files`. */
  forget(path: string): void {
    this.stale.add(path);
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
