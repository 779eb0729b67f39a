import type { SceneDocument } from '../../arena/scene';
import { readScene, writeScene } from '../../arena/scene-file';
import type { ScenarioDocument } from '../../arena/scenarios/scenario';
import { readScenario, writeScenario } from '../../arena/scenarios/scenario-file';
import type { Loaded } from '../../document/json/load';
import type { KeySetDocument } from '../../document/key-set';
import { readKeySet, writeKeySet } from '../../document/key-set-file';
import type { NodeTypesDocument, TeamNode } from '../../document/node-types';
import { readNodeTypes, writeNodeTypes } from '../../document/node-types-file';
import { fileKind, type FileKind } from '../../document/paths';
import type { Problem } from '../../document/problem';
import { readProject, writeProject, type ProjectDocument } from '../../document/project-file';
import type { Signatures } from '../../document/signature';
import { decodeText } from '../../document/text';
import type { TreeDocument } from '../../document/tree';
import { readTree, writeTree } from '../../document/tree-file';
import type { Guides } from '../../nodes/guide';
import type { NodeTypes } from '../../nodes/node-type';
import type { TeamFiles } from '../../nodes/team/types';

/** A file's text or bytes, or why they could not be had. A function is called once, when needed. */
export type FileSource = Contents | (() => Contents);
type Contents = string | Uint8Array | Problem;

export interface ProjectCatalogue {
  readonly types: NodeTypes;
  readonly guides: Guides;
  /** The team's own types, by name. */
  readonly definitions: ReadonlyMap<string, TeamNode>;
  readonly problems: readonly Problem[];
}

export type CatalogueOf = (files: TeamFiles) => ProjectCatalogue;

export interface Documents {
  tree: TreeDocument;
  keySet: KeySetDocument;
  nodeTypes: NodeTypesDocument;
  scene: SceneDocument;
  scenario: ScenarioDocument;
  project: ProjectDocument;
  script: string;
}

interface Entry {
  readonly kind: FileKind;
  source?: FileSource;
  decoded?: { text?: string; problems: Problem[] };
  loaded?: Loaded<unknown>;
}

/** A project's files, each read when it is first asked for, and the node types that they define. */
export class ProjectFiles {
  private readonly entries = new Map<string, Entry>();
  private cachedCatalogue: ProjectCatalogue | undefined;

  constructor(readonly catalogueOf: CatalogueOf) {}

  /** With no source, the file is gone. A file that is not Espalier's is passed over. */
  set(path: string, source: FileSource | undefined): void {
    const kind = fileKind(path);
    if (!kind) return;
    if (source === undefined) this.entries.delete(path);
    else this.entries.set(path, { kind, source });
    if (kind !== 'nodeTypes' || !this.cachedCatalogue) return;
    // How a tree is read depends on the node types.
    this.cachedCatalogue = undefined;
    for (const entry of this.entries.values()) if (entry.kind === 'tree') entry.loaded = undefined;
  }

  has(path: string): boolean {
    return this.entries.has(path);
  }

  paths(kind?: FileKind): string[] {
    return [...this.entries].flatMap(([path, entry]) => (!kind || entry.kind === kind ? path : []));
  }

  /** Nothing for a file that is missing, of another kind, or cannot be read. */
  get<Kind extends FileKind>(kind: Kind, path: string): Documents[Kind] | undefined {
    if (this.entries.get(path)?.kind !== kind) return undefined;
    return this.read(path).document as Documents[Kind] | undefined;
  }

  /** Every file of a kind that can be read. */
  all<Kind extends FileKind>(kind: Kind): Map<string, Documents[Kind]> {
    const pairs = this.paths(kind).map((path) => [path, this.get(kind, path)] as const);
    return new Map(pairs.filter((pair) => pair[1] !== undefined) as [string, Documents[Kind]][]);
  }

  text(path: string): string | undefined {
    return this.entries.has(path) ? this.decode(path).text : undefined;
  }

  /** What came of reading the file, as against checking what it says. */
  readingProblems(path: string): Problem[] {
    return this.entries.has(path) ? this.read(path).problems : [];
  }

  catalogue(): ProjectCatalogue {
    return (this.cachedCatalogue ??= this.catalogueOf(this.all('nodeTypes')));
  }

  private decode(path: string): NonNullable<Entry['decoded']> {
    const entry = this.entries.get(path)!;
    if (entry.decoded) return entry.decoded;
    const contents = typeof entry.source === 'function' ? entry.source() : entry.source!;
    const isProblem = typeof contents === 'object' && 'severity' in contents;
    entry.source = undefined;
    return (entry.decoded = isProblem ? { problems: [contents] } : decodeText(path, contents));
  }

  private read(path: string): Loaded<unknown> {
    const entry = this.entries.get(path)!;
    if (entry.loaded) return entry.loaded;
    const { text, problems } = this.decode(path);
    const loaded = text === undefined ? { problems: [] } : this.parse(entry.kind, path, text);
    return (entry.loaded = { ...loaded, problems: [...loaded.problems, ...problems] });
  }

  /** The canonical text of a document. A tree's depends on the node types, by default the project's. */
  write(kind: FileKind, document: unknown, types?: Signatures): string {
    switch (kind) {
      case 'tree':
        return writeTree(document as TreeDocument, types ?? this.catalogue().types);
      case 'keySet':
        return writeKeySet(document as KeySetDocument);
      case 'nodeTypes':
        return writeNodeTypes(document as NodeTypesDocument, this.catalogueOf(new Map()).types);
      case 'scene':
        return writeScene(document as SceneDocument);
      case 'scenario':
        return writeScenario(document as ScenarioDocument);
      case 'project':
        return writeProject(document as ProjectDocument);
      case 'script':
        return document as string;
    }
  }

  /** Reads a text as a file of this project, without keeping it. */
  parse(kind: FileKind, path: string, text: string, types?: Signatures): Loaded<unknown> {
    switch (kind) {
      case 'tree':
        return readTree(path, text, types ?? this.catalogue().types);
      case 'keySet':
        return readKeySet(path, text);
      case 'nodeTypes':
        return readNodeTypes(path, text, this.catalogueOf(new Map()).types);
      case 'scene':
        return readScene(path, text);
      case 'scenario':
        return readScenario(path, text);
      case 'project':
        return readProject(path, text);
      case 'script':
        return { document: text, problems: [] };
    }
  }
}
