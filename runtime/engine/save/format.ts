import type { Typed, Value } from '../../expression/values';
import type { KeyRole } from '../../pack/format';
import { addressOf, type Node, type Template } from '../template';

// A saved game as data. docs/saves.md is its specification.

export const SAVE_FORMAT = 'espalier-save';
export const SAVE_VERSION = 1;

export interface SavedKey extends Partial<Typed> {
  readonly name: string;
  readonly role?: KeyRole;
  readonly squad?: true;
  readonly private?: true;
  /** A script or the game made it. */
  readonly made?: true;
}

/** A version of a tree, with what it takes to tune its agents in place to another. */
export interface SavedTree {
  readonly path: string;
  readonly hash: string;
  readonly shape: string;
  readonly presets?: readonly string[];
  /** For a dynamic subtree: the place of the tree above it, and the address of the task that runs it. */
  readonly above?: number;
  readonly caller?: string;
  readonly starts: Readonly<Record<string, Value>>;
  /** The `test` of each observer, by address. */
  readonly tests: Readonly<Record<string, string>>;
}

/** What a node holds, by the names of its fields. */
export type SavedNode = Record<string, unknown>;

/** Nodes are listed by address. */
export interface SavedInstance {
  readonly tree: number;
  running?: Record<string, SavedNode>;
  observers?: Record<string, SavedNode>;
  lasting?: Record<string, SavedNode>;
}

/** The nodes of a template as a save names them. */
export interface Names {
  /** By a node's index. */
  readonly addresses: readonly string[];
  readonly lasting: readonly Node[];
}

const known = new WeakMap<Template, Names>();

export function namesOf(template: Template): Names {
  let names = known.get(template);
  if (!names) {
    const addresses = new Set<string>();
    for (const { info } of template.nodes) {
      let address = addressOf(info);
      // An id may have a slash in it, and so spell the address of a node in a subtree.
      while (addresses.has(address)) address += "'";
      addresses.add(address);
    }
    const lasting = template.nodes.filter((node) => node.lastingFields);
    known.set(template, (names = { addresses: [...addresses], lasting }));
  }
  return names;
}
