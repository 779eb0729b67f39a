import { normalisePath } from './document/paths';
import { ProblemError } from './document/problem';
import type { CompiledTree } from './engine/api';
import { GameCodeRegistry } from './game-code';
import { signatureOf } from './linker/game-types';
import { isTemplate, linkTree, type Linkage } from './linker/link';
import { NO_HOST, PackIndex, readPack } from './linker/read';
import { customType } from './nodes/custom';
import type { NodeType } from './nodes/node-type';
import type { PackedType } from './pack/format';

/** What problems call the pack, whose file's name is not known here. */
const FILE = 'pack';

/** A pack that `espalier bake` wrote, and the game's code for its nodes. */
export class Pack extends GameCodeRegistry {
  /** The project's Lua scripts by path, if any tree runs one. For `addLua`. */
  readonly scripts: ReadonlyMap<string, string>;
  private readonly index: PackIndex;
  private linkage: Linkage | undefined;

  /** Throws a `ProblemError` for a pack that is damaged, or too new for this runtime. */
  constructor(bytes: Uint8Array | ArrayBuffer) {
    super();
    if (!ArrayBuffer.isView(bytes) && !(bytes instanceof ArrayBuffer)) {
      throw new TypeError(
        'A pack is bytes. Pass a Uint8Array or an ArrayBuffer, not text or a promise.',
      );
    }
    this.index = new PackIndex(
      readPack(ArrayBuffer.isView(bytes) ? bytes : new Uint8Array(bytes), FILE),
    );
    this.scripts = new Map(this.index.pack.scripts.map(({ path, text }) => [path, text]));
  }

  /** The paths of the trees that an agent can be spawned with. */
  get trees(): string[] {
    const paths = new Set(this.index.pack.trees.map(({ path }) => path));
    return [...paths].filter((path) => 'keys' in this.index.find(path, NO_HOST));
  }

  /**
   * Makes a tree ready to spawn agents with, using the code that is registered now. Throws a
   * `ProblemError` that names each of its node types that has no code.
   */
  tree(path: string): CompiledTree {
    const packed = this.index.find(normalisePath(path) ?? path, NO_HOST);
    const linked =
      'keys' in packed ? linkTree(packed, (this.linkage ??= this.takeLinkage())) : packed;
    if (!isTemplate(linked)) throw new ProblemError([linked]);
    return linked;
  }

  /** @internal */
  protected changed(): this {
    this.linkage = undefined;
    return this;
  }

  /** Dynamic subtrees are linked later, and must find the code as it is now. */
  private takeLinkage(): Linkage {
    const [code, plugins] = [new Map(this.code), [...this.plugins]];
    return this.index.linkage((needed: PackedType): NodeType | undefined => {
      const signature = signatureOf(needed);
      const game = code.get(needed.name);
      if (game) return game.kind === needed.kind ? customType(signature, game) : undefined;
      for (const { nodes, scripted } of plugins) {
        if (needed.script !== undefined) return scripted(signature, needed.script);
        const runsItsScript =
          'script' in signature.params && signature.params.script!.type === 'script';
        if (runsItsScript && nodes.some(({ type }) => type === needed.name))
          return scripted(signature);
      }
      return undefined;
    });
  }
}
