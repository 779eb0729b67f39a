import type { Sources } from '../../compiler/compilation';
import type { TeamNode } from '../../document/node-types';
import type { Target } from '../../document/project-file';
import type { NodeKind } from '../../document/signature';
import type { TreeDocument } from '../../document/tree';
import type { NodeTypes } from '../../nodes/node-type';
import type { Element } from './element';
import type { Importing } from './importing';
import type { Written } from './origin';
import type { TreeWriter } from './tree-writer';

/** What import and export need to know of a project. */
export interface ProjectView {
  readonly types: NodeTypes;
  /** The team's own types, by name. */
  readonly definitions: ReadonlyMap<string, TeamNode>;
  /** The files as the project has them. */
  readonly sources: Omit<Sources, 'script'>;
  /** A tree as it is exported: see `flatten.ts`. */
  tree(path: string): TreeDocument | undefined;
  treePaths(): readonly string[];
}

/** A foreign file that has been read. */
export interface Source {
  /** As the host spells it. */
  readonly file: string;
  /** Its path from the folder that holds all the files of its import, with forward slashes. */
  name: string;
  readonly top: Element;
  /** The files that its elements name, where they were found. */
  readonly includes: Map<Element, Source>;
}

/** What a format can hold, and how a tree becomes its elements. */
export interface Exporter {
  readonly name: Target;
  readonly title: string;
  readonly ending: string;
  readonly hasPositions?: boolean;
  /** The built-in types that it can express, at least with some parameters. */
  readonly holds: readonly string[];
  /** For some of the others, what to use instead. */
  readonly alternatives: Readonly<Record<string, string>>;
  /** The kinds of node that a team can add to that engine. */
  readonly teamKinds: readonly NodeKind[];
  /** The names of the engine's own nodes, which would run in place of a team type of that name. */
  readonly builtIns?: RegExp;
  write(writer: TreeWriter): Written;
}

export interface Importer {
  /** Whether this is the top element of one of its files. */
  recognises(top: Element): boolean;
  /** Adds the trees of all these files, which may call each other, to the job. */
  read(sources: readonly Source[], job: Importing): void;
}

/** An entry of the import report. */
export interface Remark {
  /**
   * `unresolved`: something named was not found. `approximated`: it decides differently here.
   * `stand-in`: the engine's own node. `kept`: it does nothing here, and goes back on export.
   */
  readonly kind: 'unresolved' | 'approximated' | 'stand-in' | 'kept';
  /** The source file. */
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly message: string;
  /** Where it is now. */
  readonly tree?: string;
  readonly node?: string;
}

/** A part of a document while the importer is still building it. */
export type Draft<T> = { -readonly [Member in keyof T]: T[Member] };
