import { bakeTree, type Sources } from '../../compiler/compile';
import { fileKind, PROJECT_FILE } from '../../document/paths';
import { formatProblem, type Problem } from '../../document/problem';
import { packedTypeOf } from '../../linker/game-types';
import { checkScript } from '../../lua/check';
import type { NodeType } from '../../nodes/node-type';
import { encode, Encoded } from '../../pack/cbor';
import { MAX_PACK_BYTES, writePack } from '../../pack/file';
import type { PackedTree } from '../../pack/format';
import { packedNodes } from '../../pack/walk';
import { locateInProject } from '../check/check-file';
import { PathIndex } from '../check/path-index';
import { takesScript } from '../check/needs-lua';
import type { ProjectFiles } from '../check/project-files';
import { borrowingForms, hostsIn, type HostTypes } from './forms';
import { bakeSettingProblems } from './setting';

/** What came of baking one tree by itself. */
interface Entry {
  readonly alone: PackedTree | undefined;
  readonly errors: readonly Problem[];
  /** The files that it was baked from, missing ones too. */
  readonly files: ReadonlySet<string>;
  readonly hosts: readonly HostTypes[];
  /** `alone`, and then the forms that borrow keys. */
  forms: readonly Encoded[];
  hashes: readonly string[];
  gameTypes: readonly NodeType[];
}

const isError = ({ severity }: Problem) => severity === 'error';

const runsScript = (type: NodeType) => type.script !== undefined || takesScript(type);

/** Makes a project's pack. After a change it bakes only the trees that the changed file goes into. */
export class Baker {
  private readonly entries = new Map<string, Entry>();
  /** From a file to the trees that were baked from it. */
  private readonly users = new PathIndex();
  /** From a tree to the sound trees that splice it in. */
  private readonly callers = new PathIndex();
  /** The trees that have errors when they stand alone. */
  private readonly refused = new Set<string>();
  private readonly runningLua = new Set<string>();
  private readonly scriptErrors = new Map<string, Problem[]>();
  private readonly stale: Record<'tree' | 'script', Set<string>>;
  private typeErrors: readonly Problem[] | undefined;
  private hosts: readonly HostTypes[] | undefined;

  /** With `names` false, display names are left out. */
  constructor(
    private readonly files: ProjectFiles,
    private readonly names = true,
  ) {
    this.stale = { tree: new Set(), script: new Set(files.paths('script')) };
  }

  /** Call it after each change to `files`. */
  forget(path: string): void {
    const kind = fileKind(path);
    if (kind === 'nodeTypes') this.typeErrors = undefined;
    if (kind === 'tree' || kind === 'script') this.stale[kind].add(path);
    for (const user of this.users.get(path)) this.stale.tree.add(user);
  }

  /** Bakes what has changed, and gives the errors that keep the project from having a pack. */
  errors(): Problem[] {
    this.refresh();
    const stranded = [...this.refused].filter((path) => !this.runsUnderAnother(path)).sort();
    const all = [
      ...this.settingErrors(),
      ...this.typeErrors!,
      ...stranded.flatMap((path) => this.entries.get(path)!.errors),
      ...(this.runningLua.size > 0 ? this.checkScripts() : []),
    ];
    const distinct = new Map(all.map((it) => [`${formatProblem(it)} ${it.path?.join()}`, it]));
    return locateInProject(this.files, [...distinct.values()]);
  }

  /** The pack's file, once `errors` has found none. The same files always give the same bytes. */
  bytes(): Uint8Array {
    const entries = [...this.entries.keys()].sort().map((path) => this.entries.get(path)!);
    const types = [...new Set(entries.flatMap(({ gameTypes }) => gameTypes))];
    const scripts = this.runningLua.size > 0 ? this.files.paths('script').sort() : [];
    const bytes = writePack({
      types: types.map(packedTypeOf).sort((a, b) => (a.name < b.name ? -1 : 1)),
      trees: entries.flatMap(({ forms }) => forms),
      calledOnly: [...this.refused].sort().map((path) => ({
        path,
        reason: this.entries.get(path)!.errors[0]!.message,
      })),
      // Git may check a script out with either line ending, and Lua reads both alike.
      scripts: scripts.map((path) => ({
        path,
        text: this.files.text(path)!.replace(/\r\n/g, '\n'),
      })),
    });
    if (bytes.length <= MAX_PACK_BYTES) return bytes;
    throw new RangeError(`The pack would pass the limit of ${MAX_PACK_BYTES / 1024 / 1024} MB.`);
  }

  /** The hashes of a tree's forms, after `errors`. Nothing if there is no such file. */
  hashesOf(path: string): readonly string[] | undefined {
    return this.entries.get(path)?.hashes;
  }

  private settingErrors(): Problem[] {
    const project = this.files.get('project', PROJECT_FILE);
    if (project) return bakeSettingProblems(PROJECT_FILE, project);
    return this.files.readingProblems(PROJECT_FILE).filter(isError);
  }

  private runsUnderAnother(path: string): boolean {
    return this.callers.get(path).size > 0 || this.entries.get(path)!.forms.length > 0;
  }

  private refresh(): void {
    const { files, entries } = this;
    const stale = this.stale.tree;
    if (!this.typeErrors) {
      const unread = files.paths('nodeTypes').flatMap((path) => files.readingProblems(path));
      this.typeErrors = [...unread, ...files.catalogue().problems].filter(isError);
      for (const path of files.paths('tree')) stale.add(path);
    }
    for (const path of stale) {
      const before = entries.get(path);
      if (before) this.register(path, before, false);
      const entry = files.has(path) ? this.bakeAlone(path) : undefined;
      if (entry) this.register(path, entry, true);
      if (textOf(before?.hosts) !== textOf(entry?.hosts)) this.hosts = undefined;
    }
    const changed = this.hosts ? [...stale].filter((path) => entries.has(path)) : entries.keys();
    this.hosts ??= [...entries.values()].flatMap(({ hosts }) => hosts);
    for (const path of changed) this.finish(path, stale.has(path));
    stale.clear();
  }

  private sources(note: (file: string) => void = () => {}): Sources {
    return {
      tree: (path) => (note(path), this.files.get('tree', path)),
      keySet: (path) => (note(path), this.files.get('keySet', path)),
      script: (path) => (note(path), this.files.get('script', path)),
    };
  }

  private bakeAlone(path: string): Entry {
    const files = new Set<string>();
    const sources = this.sources((file) => files.add(file));
    const { types } = this.files.catalogue();
    const { packed, problems } = bakeTree(path, sources, types, { names: this.names });
    // To the compiler a file that cannot be read is only missing. The reader knows why.
    const unread = this.files.readingProblems(path).filter(isError);
    const unreadSets = [...files]
      .flatMap((file) => (fileKind(file) === 'keySet' ? this.files.readingProblems(file) : []))
      .filter(isError);
    const errors = unread.length > 0 ? unread : [...unreadSets, ...problems.filter(isError)];
    const alone = errors.length > 0 ? undefined : packed;
    const hosts = alone ? hostsIn(alone, packedNodes(alone.root)) : [];
    return { alone, errors, files, hosts, forms: [], hashes: [], gameTypes: [] };
  }

  /** Adds the forms that the project's hosts need, and encodes them all. */
  private finish(path: string, isNew: boolean): void {
    const entry = this.entries.get(path)!;
    const { alone } = entry;
    const { types } = this.files.catalogue();
    const setting = { sources: this.sources(), types, names: this.names };
    const others = borrowingForms(path, alone, this.hosts!, setting);
    const forms = alone ? [alone, ...others] : others;
    if (!isNew && others.length === 0 && forms.length === entry.forms.length) return;
    entry.forms = forms.map((form) => new Encoded(encode(form)));
    entry.hashes = forms.map(({ hash }) => hash);
    const supplied = packedNodes(forms[0]?.root).filter(({ op }) => op === undefined);
    entry.gameTypes = [...new Set(supplied.map(({ type }) => types.get(type)!))];
    mark(this.runningLua, path, entry.gameTypes.some(runsScript));
  }

  private register(path: string, entry: Entry, isThere: boolean): void {
    if (isThere) this.entries.set(path, entry);
    else this.entries.delete(path);
    for (const file of entry.files) this.users.mark(file, path, isThere);
    for (const { tree } of entry.alone?.calls ?? []) this.callers.mark(tree, path, isThere);
    mark(this.refused, path, isThere && !entry.alone);
    this.runningLua.delete(path);
  }

  /** Any script may be a module that another requires, so all go into the pack and all must be sound. */
  private checkScripts(): Problem[] {
    for (const path of this.stale.script) {
      const text = this.files.get('script', path);
      const found = text === undefined ? this.files.readingProblems(path) : checkScript(path, text);
      if (found.some(isError)) this.scriptErrors.set(path, found.filter(isError));
      else this.scriptErrors.delete(path);
    }
    this.stale.script.clear();
    return [...this.scriptErrors.keys()].sort().flatMap((path) => this.scriptErrors.get(path)!);
  }
}

function mark(paths: Set<string>, path: string, isThere: boolean): void {
  if (isThere) paths.add(path);
  else paths.delete(path);
}

function textOf(hosts: readonly HostTypes[] = []): string {
  return JSON.stringify(hosts.map((types) => [...types]));
}
