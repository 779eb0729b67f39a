import { fileKind } from '../../document/paths';
import { sameValue } from '../../document/same-value';
import type { SeenKey } from '../../document/seen';
import type { Enum } from '../../expression/values';
import { KeyReach, ownersOf, shareOf, type Share } from './key-reach';
import type { ProjectIndex } from './project-index';
import type { Reference } from './reference';

/**
 * Finds the places that mean a given enum, or one of its options. In a run, enums with the same
 * name and options are one type wherever they are declared, so they count as one here too.
 */
export class EnumReach {
  /** As the file sees it. With no file, every enum of the name is meant. */
  readonly declared: Enum | undefined;

  constructor(
    private readonly index: ProjectIndex,
    private readonly name: string,
    file?: string,
  ) {
    this.declared = file === undefined ? undefined : this.seenIn(file);
  }

  /** For a reference to an enum or an option. */
  share(path: string, reference: Reference): Share {
    const { of, name, key, role } = reference;
    if (key !== undefined) {
      const keys = ownersOf(this.index, path, reference).flatMap((it) => this.keysIn(it, key));
      return shareOf(keys, (it) => this.isOurs(it.enum));
    }
    if ((of === 'enum' ? name : reference.enum) !== this.name) return 'none';
    // A node type sees no key set, and means whichever enum of that name its nodes' trees see.
    if (fileKind(path) === 'nodeTypes') return 'all';
    // In an expression, a key wins over an enum of its name.
    const isHidden = role === 'reads' && this.keyIn(path, this.name);
    return !isHidden && this.isOurs(this.seenIn(path)) ? 'all' : 'none';
  }

  isOurs(it: Enum | undefined): boolean {
    const options = this.declared?.options;
    return it?.name === this.name && (!options || sameValue(it.options, options));
  }

  private seenIn(path: string): Enum | undefined {
    return this.index.seenIn(path)?.enums.find((it) => it.name === this.name);
  }

  private keyIn(path: string, name: string): SeenKey | undefined {
    return this.index.seenIn(path)?.keys.find((it) => it.name === name);
  }

  /** The key as a file declares it, or else as those that share it do. */
  private keysIn(path: string, name: string): SeenKey[] {
    const own = this.keyIn(path, name);
    if (own) return [own];
    const sharing = new KeyReach(this.index, name).filesSharing(path);
    return [...sharing].flatMap((it) => this.keyIn(it, name) ?? []);
  }
}
