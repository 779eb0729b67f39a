import { emptyNodeTypes, type NodeTypesDocument } from '../../document/node-types';
import { FILE_ENDINGS, fileName, folderOf } from '../../document/paths';
import type { Element } from './element';
import type { Draft, Exporter, ProjectView, Remark, Source } from './format';
import { markOf } from './origin';
import type { StandIns } from './stand-ins';
import { TreeBuilder } from './tree-builder';

/** What the importer may ask of the world outside. */
export interface Surroundings {
  readonly project: ProjectView;
  /** The project folder that the files go to. */
  readonly folder: string;
  /** Whether a tree goes where the project has an earlier import of it, in place of `folder`. */
  readonly followsCopies: boolean;
  /** Whether a path must be left to the file that has it, unless that has this very text. */
  isTaken(path: string, text?: string): boolean;
  /** The text of a script that a source names, from beside that source or a folder above it. */
  findScript(source: Source, path: string): string | undefined;
  hasScript(path: string): boolean;
}

/** The uses of an element that failed when last tried as built-in nodes, each with the reason. */
export type Demotions = Map<Element, Map<string, string>>;

/** A name that every file system takes. */
function safeStem(name: string): string {
  const stem = name
    .replace(/[\p{Cc}<>:"/\\|?*]+/gu, '_')
    .slice(0, 100)
    .replace(/^[. ]+|[. ]+$/g, '');
  return /^(con|prn|aux|nul|(com|lpt)\d|)(\.|$)/i.test(stem) ? `_${stem}` : stem;
}

export function stemOf(file: string): string {
  return file.replace(/^.*[\\/]/s, '').replace(/(?<=.)\.[^.]*$/, '');
}

const identityOf = (source: string, name?: string) => JSON.stringify([fileName(source), name]);

/** The project's imported trees. Each is listed under its source alone, and with its own name. */
function copiesIn(project: ProjectView, format: Exporter): Map<string, string[]> {
  const copies = new Map<string, string[]>();
  for (const path of project.treePaths().toSorted()) {
    const mark = (name: string) => markOf(project.tree(path), format.name, name);
    const source = mark('source');
    if (source === undefined) continue;
    for (const identity of [identityOf(source), identityOf(source, mark('name') ?? '')])
      if (!copies.get(identity)?.push(path)) copies.set(identity, [path]);
  }
  return copies;
}

/** One import: what has been made so far, and what there is to say about it. */
export class Importing {
  readonly trees: TreeBuilder[] = [];
  readonly scripts = new Map<string, string>();
  readonly remarks: Remark[] = [];
  /** What can be done only once the node types are complete. */
  readonly lastSteps: (() => void)[] = [];
  /** The first file to describe node types, after which their file is named. */
  palette: string | undefined;
  /** Their file, but for the types themselves. */
  readonly nodeTypes: Draft<NodeTypesDocument> = emptyNodeTypes();
  private readonly paths = new Set<string>();
  private folder: string;
  private readonly copies = new Map<Exporter, Map<string, string[]>>();

  constructor(
    readonly around: Surroundings,
    readonly standIns: StandIns,
    readonly demotions: Demotions,
  ) {
    this.folder = around.folder;
  }

  pathOf(name: string): string {
    return this.folder ? `${this.folder}/${name}` : name;
  }

  /** A path that no other file of this import has, in any letter case. */
  freePath(stem: string, ending: string, isTaken = this.around.isTaken): string {
    for (let count = 1; ; count++) {
      const path = this.pathOf(`${safeStem(stem)}${count > 1 ? `-${count}` : ''}${ending}`);
      if (this.paths.has(path.toLowerCase()) || isTaken(path)) continue;
      this.paths.add(path.toLowerCase());
      return path;
    }
  }

  /** `name` is the tree's own, in a format whose files hold several. */
  addTree(
    format: Exporter,
    source: Source,
    top: Element,
    stem = stemOf(source.file),
    name?: string,
  ): TreeBuilder {
    const copy = this.around.followsCopies
      ? this.earlierCopy(format, source, stem, name)
      : undefined;
    if (copy !== undefined) this.paths.add(copy.toLowerCase());
    // What the source has gained since then goes beside its first tree.
    if (copy !== undefined && this.trees.length === 0) this.folder = folderOf(copy);
    const path = copy ?? this.freePath(stem, FILE_ENDINGS.tree);
    const builder = new TreeBuilder(this, format, source, top, path);
    this.trees.push(builder);
    return builder;
  }

  /** Among several copies, the one that has the usual path, or else is in the folder, or else comes first. */
  private earlierCopy(format: Exporter, source: Source, stem: string, name?: string) {
    if (!this.copies.has(format)) this.copies.set(format, copiesIn(this.around.project, format));
    const all = this.copies.get(format)!.get(identityOf(source.name, name)) ?? [];
    const free = all.filter((path) => !this.paths.has(path.toLowerCase()));
    const usual = this.pathOf(safeStem(stem) + FILE_ENDINGS.tree);
    return (
      free.find((it) => it === usual) ?? free.find((it) => folderOf(it) === this.folder) ?? free[0]
    );
  }

  /** Gives the script's path in the project. Two scripts of one name each get their own. */
  addScript(name: string, text: string): string {
    for (let count = 1; ; count++) {
      const path = this.pathOf(count > 1 ? name.replace(/\.lua$/i, `-${count}$&`) : name);
      if ((this.scripts.get(path) ?? text) !== text || this.around.isTaken(path, text)) continue;
      this.scripts.set(path, text);
      return path;
    }
  }

  /** The path of a tree that is called and is not in this import, which the project may have. */
  absentTree(format: Exporter, name: string): string {
    const { project } = this.around;
    const isIt = (path: string) => markOf(project.tree(path), format.name, 'name') === name;
    const own = this.pathOf(safeStem(name) + FILE_ENDINGS.tree);
    return [own, ...project.treePaths()].find(isIt) ?? own;
  }

  remark(kind: Remark['kind'], source: Source, at: Element, message: string, tree?: string): void {
    const { line = 1, column = 1 } = at;
    this.remarks.push({ kind, file: source.file, line, column, message, tree });
  }
}
