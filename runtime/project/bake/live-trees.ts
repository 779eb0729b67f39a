import type { ProjectTrees } from '../../debug/games/project-trees';
import type { Documents } from '../../debug/record/node-index';
import type { Problem } from '../../document/problem';
import type { PackedTree } from '../../pack/format';
import type { CatalogueOf, FileSource } from '../check/project-files';
import { ProjectFiles } from '../check/project-files';
import { Baker } from './baker';

/** So many versions of trees that games have run are remembered, with their files. */
const MOST_REMEMBERED = 200;

/** A project that is baked as it is edited, for the games that are linked to it. */
export class LiveTrees implements ProjectTrees {
  version = 0;
  private readonly files: ProjectFiles;
  private readonly baker: Baker;
  private errors: Problem[] | undefined;
  private bytes: Uint8Array | undefined;
  private readonly remembered = new Map<string, Documents>();

  constructor(catalogueOf: CatalogueOf) {
    this.files = new ProjectFiles(catalogueOf);
    this.baker = new Baker(this.files);
  }

  /** With no source, the file is gone. */
  set(path: string, source: FileSource | undefined): void {
    this.files.set(path, source);
    this.baker.forget(path);
    this.errors = this.bytes = undefined;
    this.version++;
  }

  guides() {
    return this.files.catalogue().guides;
  }

  standingOf({ path, hash }: PackedTree) {
    this.bake();
    const hashes = this.baker.hashesOf(path);
    return !hashes ? 'foreign' : hashes.includes(hash) ? 'same' : 'differing';
  }

  documentsOf(tree: PackedTree): Documents | undefined {
    const { remembered } = this;
    if (this.standingOf(tree) !== 'same') return remembered.get(tree.hash);
    const paths = [tree.path, ...tree.calls.map((call) => call.tree)];
    // The hash and the calls come from a game, so they may not match the project's files.
    const files = paths.map((path) => [path, this.files.get('tree', path)] as const);
    if (files.some(([, file]) => !file)) return undefined;
    remembered.delete(tree.hash);
    remembered.set(tree.hash, Object.fromEntries(files) as Documents);
    if (remembered.size > MOST_REMEMBERED) remembered.delete([...remembered.keys()][0]!);
    return remembered.get(tree.hash);
  }

  pack(): Uint8Array | Problem[] {
    const errors = this.bake();
    return errors.length > 0 ? errors : (this.bytes ??= this.baker.bytes());
  }

  /** Bakes what has changed, and gives the errors that keep the project from having a pack. */
  bake(): Problem[] {
    return (this.errors ??= this.baker.errors());
  }
}
