import { normalisePath } from './document/paths';
import { ProblemError } from './document/problem';
import type { TreeAt, TreeSource } from './engine/api';
import { Edition } from './engine/edition';
import type { TreePath } from './engine/names';
import type { Template } from './engine/template';
import { GameCodeRegistry } from './game-code';
import { signatureOf } from './linker/game-types';
import { isTemplate, linkTree, type Linkage } from './linker/link';
import { NO_HOST, PackIndex, readPack } from './linker/read';
import { customType } from './nodes/custom';
import type { NodeType } from './nodes/node-type';
import { bytesOf } from './pack/file';
import type { PackedType } from './pack/format';

/** What problems call the pack, whose file's name is not known here. */
const FILE = 'pack';

/** A pack's file, read. */
interface Contents {
  readonly bytes: Uint8Array;
  readonly index: PackIndex;
  readonly scripts: ReadonlyMap<string, string>;
}

/** A pack that `espalier bake` wrote, and the game's code for its nodes. */
export class Pack extends GameCodeRegistry {
  private contents: Contents;
  private linked: LinkedPack | undefined;

  /**
   * It starts with the code that is registered with `codeOf`, if that is given. Throws a
   * `ProblemError` for a pack that is damaged, or too new for this runtime.
   */
  constructor(bytes: Uint8Array | ArrayBuffer, codeOf?: TreeSource) {
    super();
    this.contents = contentsOf(bytes);
    if (codeOf) this.takeCodeOf(codeOf);
  }

  /** The project's Lua scripts by path, if any tree runs one. For `addLua`. */
  get scripts(): ReadonlyMap<string, string> {
    return this.contents.scripts;
  }

  /** @internal */
  get bytes(): Uint8Array {
    return this.contents.bytes;
  }

  /** @internal */
  get index(): PackIndex {
    return this.contents.index;
  }

  /** The paths of the trees that an agent can be spawned with. */
  get trees(): TreePath[] {
    const paths = new Set(this.index.pack.trees.map(({ path }) => path));
    return [...paths].filter((path) => 'keys' in this.index.find(path, NO_HOST));
  }

  /**
   * Makes a tree ready to spawn agents with, using the code that is registered now. Throws a
   * `ProblemError` that names each of its node types that has no code.
   */
  tree<Path extends TreePath>(path: Path): TreeAt<Path> {
    return this.edition().tree(normalisePath(path) ?? path);
  }

  /** @internal */
  edition(): Edition {
    return (this.linked ??= this.withCode(this.contents));
  }

  /** @internal */
  read(bytes: Uint8Array | ArrayBuffer): Edition {
    return this.withCode(contentsOf(bytes));
  }

  /** @internal */
  adopt(edition: LinkedPack): void {
    this.linked = edition;
    this.contents = edition.contents;
  }

  /** @internal */
  protected changed(): this {
    this.linked = undefined;
    return this;
  }

  /** Dynamic subtrees are linked later, and must find the code as it is now. */
  private withCode(contents: Contents): LinkedPack {
    const [code, plugins] = [new Map(this.code), [...this.plugins]];
    const linkage = contents.index.linkage((needed: PackedType): NodeType | undefined => {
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
    return new LinkedPack(this, contents, linkage);
  }
}

class LinkedPack extends Edition {
  constructor(
    pack: Pack,
    readonly contents: Contents,
    private readonly linkage: Linkage,
  ) {
    super(pack, contents.scripts);
  }

  has(path: string): boolean {
    return this.contents.index.has(path);
  }

  protected link(path: string): Template {
    const packed = this.contents.index.find(path, NO_HOST);
    const linked = 'keys' in packed ? linkTree(packed, this.linkage) : packed;
    if (!isTemplate(linked)) throw new ProblemError([linked]);
    return linked;
  }
}

function contentsOf(given: Uint8Array | ArrayBuffer): Contents {
  const bytes = bytesOf(given, 'pack');
  const pack = readPack(bytes, FILE);
  const scripts = new Map(pack.scripts.map(({ path, text }) => [path, text]));
  return { bytes, index: new PackIndex(pack), scripts };
}
