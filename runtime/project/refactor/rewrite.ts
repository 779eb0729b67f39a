import type { Signatures } from '../../document/signature';
import type { FileHits, Hit } from '../index/hits';

export interface Move {
  readonly from: string;
  readonly to: string;
}

export interface Report {
  /** A place that is being changed. */
  change(hit: Hit): void;
  /** A node that is left as it is written, and will act differently all the same. */
  affect(hit: Hit): void;
  /** A place that is left as it is, and that a designer should look at. */
  review(hit: Hit): void;
}

/** For working a change out without listing it. */
export const UNHEARD: Report = { change() {}, affect() {}, review() {} };

/** A refactoring as a change to any one file, so that it serves a file's saved and unsaved versions alike. */
export interface Rewrite {
  readonly title: string;
  /** The files that it may concern. */
  readonly paths: Iterable<string>;
  /** A file that cannot be read may be concerned if its text holds one of these. */
  readonly clues: readonly string[];
  readonly move?: Move;
  /** A new file among `paths`, as it is before the change. */
  readonly blank?: { readonly path: string; readonly document: unknown };
  /** The node types that there will be, if it changes them. */
  readonly types?: Signatures;
  change(path: string, document: unknown, report: Report): unknown;
  /** The places that would be at fault once the files have these texts, by path. */
  breaks?(texts: ReadonlyMap<string, string>): FileHits[];
}

/** Why a refactoring cannot be made, as sentences for a designer. */
export class Refusal extends Error {}
