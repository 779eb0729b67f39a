import { ProblemError } from '../document/problem';
import type { NodeType } from '../nodes/node-type';
import { DamageError } from '../pack/cbor';
import { unpack } from '../pack/file';
import type { Pack, PackedTree, PackedType } from '../pack/format';
import { clashOf } from './keys';
import { cannotRunHere, missingTree, refusal, type Linkage } from './link';
import { LackError } from '../pack/verify-data';
import { verifyPack } from './verify';

/** Reads a pack's file. Throws a `ProblemError`, under the name `file`, for one that cannot be run. */
export function readPack(bytes: Uint8Array, file: string): Pack {
  try {
    return verifyPack(unpack(bytes));
  } catch (error) {
    const { message } = error as Error;
    if (error instanceof LackError) {
      const remedy = 'Update the runtime to the Espalier that baked it.';
      throw new ProblemError([
        refusal(file, 'newer-pack', `The pack is too new. ${message}`, remedy),
      ]);
    }
    if (!(error instanceof DamageError)) throw error;
    const remedy = 'Bake it again, and have version control and bundlers treat it as binary.';
    throw new ProblemError([
      refusal(file, 'damaged-pack', `The pack is damaged. ${message}`, remedy),
    ]);
  }
}

/** Finds a pack's trees. */
export class PackIndex {
  private readonly forms = new Map<string, PackedTree[]>();

  constructor(readonly pack: Pack) {
    for (const tree of pack.trees) {
      if (!this.forms.get(tree.path)?.push(tree)) this.forms.set(tree.path, [tree]);
    }
  }

  /** Whether the project had this tree, even if it cannot run alone. */
  has(path: string): boolean {
    return this.forms.has(path) || this.pack.calledOnly.some((it) => it.path === path);
  }

  /** The first form of the tree that fits: as an agent's own tree, or with `host` as a dynamic subtree. */
  find: Linkage['dynamicTree'] = (path, host) => {
    const forms = this.forms.get(path) ?? [];
    const fitting = forms.find((form) => !clashOf(form, host));
    if (fitting) return fitting;
    const calledOnly = this.pack.calledOnly.find((it) => it.path === path);
    if (calledOnly) {
      const remedy = 'Run the tree that calls it.';
      return cannotRunHere(path, { message: calledOnly.reason, remedy });
    }
    if (!forms[0]) return missingTree(path);
    const remedy = 'Give the two keys one type, or use another key.';
    return cannotRunHere(path, { message: clashOf(forms[0], host)!, remedy });
  };

  /** `supply` gives the game's type for one that the pack needs, if the game has it. */
  linkage(supply: (type: PackedType) => NodeType | undefined): Linkage {
    const needed = new Map(this.pack.types.map((type) => [type.name, type]));
    return { dynamicTree: this.find, gameType: (name) => supply(needed.get(name)!) };
  }
}

/** An agent's own tree has no tree above it. */
export const NO_HOST = () => undefined;
