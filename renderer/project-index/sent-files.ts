import { PROJECT_FILE } from '../../runtime/document/paths';
import type { Problem } from '../../runtime/document/problem';
import { filesNamedIn } from '../../runtime/project/check/named-files';
import { useDocuments } from '../shell/documents';
import { useProject } from '../shell/project';
import { toastError } from '../ui/toasts';
import { MOST_AT_ONCE } from '../workers/workers';

/** What a worker holds of each file, and so what it has yet to be sent. */
export class SentFiles {
  private readonly project = useProject();
  private readonly documents = useDocuments();
  /** The file on disk, or an unsaved document. */
  private readonly sources = new Map<string, unknown>();
  private readonly fetched = new Set<string>();

  /** With `saved`, unsaved edits are passed over. */
  constructor(private readonly version: 'edited' | 'saved' = 'edited') {}

  /** For a new worker, which holds nothing. */
  forget(): void {
    this.sources.clear();
  }

  sourceOf(path: string): unknown {
    return this.sources.get(path);
  }

  /** All that a check of this file reads. Nothing while some of that is still on its way from the disk. */
  neededBy(path: string): Set<string> | undefined {
    const { project } = this;
    const needed = new Set([path, PROJECT_FILE, ...project.filesOf('nodeTypes')]);
    for (const each of needed) {
      const text = this.editedTab(each)?.draft() ?? project.onDisk(each)?.text ?? '';
      for (const named of filesNamedIn(each, text)) needed.add(named);
    }
    const unread = [...needed].filter((it) => project.unread.has(it));
    this.fetch(unread);
    return unread.length === 0 ? needed : undefined;
  }

  /**
   * The next files to send, which count as sent: all of `first` that differ, and a portion of the rest.
   * With `holdEdits`, a document that is being edited stays as the worker has it.
   */
  take(first: ReadonlySet<string> = new Set(), holdEdits = false) {
    const { project, sources } = this;
    const files = new Map<string, string | Problem | undefined>();
    let size = 0;
    for (const path of new Set([...first, ...sources.keys(), ...project.files])) {
      const file = project.onDisk(path);
      const edited = this.editedTab(path);
      const source = edited ? edited.history.value : file;
      if (sources.get(path) === source || (edited && holdEdits && sources.has(path))) continue;
      if (size > MOST_AT_ONCE && !first.has(path)) return { files, isAll: false };
      if (source === undefined) sources.delete(path);
      else sources.set(path, source);
      const text = edited?.draft() ?? file?.text;
      files.set(path, text ?? file?.problems[0]);
      size += text?.length ?? 0;
      // An edit may name a file in a folder that was not searched.
      if (edited && project.leftOut.length > 0) this.fetch([...filesNamedIn(path, text!)]);
    }
    return { files, isAll: true };
  }

  private editedTab(path: string) {
    const { project, documents } = this;
    if (this.version === 'saved') return undefined;
    return project.onDisk(path) && documents.isDirty(path) ? documents.opened(path) : undefined;
  }

  private fetch(paths: readonly string[]): void {
    const wanted = paths.filter((path) => !this.project.onDisk(path) && !this.fetched.has(path));
    for (const path of wanted) this.fetched.add(path);
    if (wanted.length > 0) this.project.fetch(wanted).catch(toastError);
  }
}
