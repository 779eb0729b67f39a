import { clashWords, Slot, type KeyTable } from '../engine/key-table';
import { addressOf, type Node } from '../engine/template';
import { areAlike, giveType, KEY_TYPES, sameType, type Typed } from '../expression/values';
import type { KeyRole, PackedKey, PackedTree } from '../pack/format';

/** The type of a key that every agent of the tree above has, by its name in a dynamic subtree. */
export type HostKeys = (name: string, role: KeyRole) => HostKey | undefined;

export type HostKey = Typed & { readonly squad?: boolean };

/** The Dynamic Subtree node that a tree is linked under, and the blackboard that it joins. */
export interface Host {
  readonly caller: Node;
  readonly table: KeyTable;
}

export function hostKeysOf({ caller, table }: Host): HostKeys {
  return (name, role) => {
    const slot = (role === 'key' && caller.aliases?.get(name)) || table.find(name, role);
    // Open keys come and go as other agents run, so they must not decide how this tree links.
    return slot && slot.tagAt < 0 ? (slot as HostKey) : undefined;
  };
}

/** Why this form of a tree cannot run under that host, as a sentence; nothing when it can. */
export function clashOf({ path, keys }: PackedTree, host: HostKeys): string | undefined {
  for (const key of keys) {
    const { name, role = 'key', type, scope } = key;
    if (scope === 'private' || scope === 'local') continue;
    const hosted = host(name, role);
    if (hosted ? type && !sameType(hosted, key) : scope === 'borrowed')
      return clashWords(key, path, hosted, 'in its caller');
  }
  return undefined;
}

/** The slots of one template's keys, not yet placed. */
export class LinkedKeys {
  /** Each once. Under a caller that maps keys, two of the tree's names may mean one of these. */
  readonly slots: Slot[] = [];
  /** The names that mean another key in the tree's own nodes. */
  readonly aliases: ReadonlyMap<string, Slot> | undefined;
  /** Why the tree cannot run with these keys, as a sentence. */
  clash: string | undefined;
  private readonly byNumber: readonly Slot[];
  private readonly shared = new Map<string, Slot>();

  constructor(
    private readonly tree: PackedTree,
    private readonly host: Host | undefined,
  ) {
    const aliases = new Map(host?.caller.aliases);
    this.byNumber = tree.keys.map((key) => {
      const isOwn = key.scope === 'private' || (key.scope === 'local' && host);
      const slot = isOwn ? this.own(key) : this.named(key.name, key.role);
      this.describe(slot, key);
      if (key.scope === 'local' && host) aliases.set(key.name, slot);
      return slot;
    });
    this.aliases = aliases.size > 0 ? aliases : undefined;
  }

  at(number: number): Slot {
    return this.byNumber[number]!;
  }

  /** The keys as a key set's events have them: the agent's own, whatever a caller maps them to. */
  readonly unmapped = {
    at: (number: number): Slot => {
      const key = this.tree.keys[number]!;
      const isMapped = !key.role && this.host?.caller.aliases?.has(key.name);
      if (!isMapped || key.scope === 'private' || key.scope === 'local') return this.at(number);
      const held = this.host!.table.find(key.name);
      const slot = this.share(
        key.name,
        'key',
        held && held.tagAt < 0 ? (held as Typed) : undefined,
      );
      this.describe(slot, key);
      return slot;
    },
  };

  /** The shared key that the tree means by a name, added if it has none. */
  named(given: string, role: KeyRole = 'key'): Slot {
    const name = (role === 'key' && this.host?.caller.aliases?.get(given)?.name) || given;
    return this.share(name, role, this.host && hostKeysOf(this.host)(given, role));
  }

  private share(name: string, role: KeyRole, type: HostKey | undefined): Slot {
    let slot = this.shared.get(`${role} ${name}`);
    if (!slot) {
      this.slots.push((slot = new Slot(name, type, role)));
      slot.squad = type?.squad ?? false;
      this.shared.set(`${role} ${name}`, slot);
    }
    return slot;
  }

  /** The first to give a slot its type, or its starting value, wins. */
  private describe(slot: Slot, key: PackedKey): void {
    if (key.type && !slot.type) {
      // The engine compares the types of items as it steps, which is quickest with the very same strings.
      const [type, item] = [key.type, key.item].map((name) => KEY_TYPES.find((it) => it === name));
      giveType(slot, { type: type!, item, enum: key.enum });
      slot.squad = key.squad === true && !slot.private;
    } else if (key.type && !areAlike(slot as Typed, key as Typed)) {
      this.clash ??= clashWords(key, this.tree.path, slot, `as "${slot.name}" on the blackboard`);
    }
    if (slot.start === undefined) slot.start = key.start;
  }

  /** Under a Dynamic Subtree, a private key's name starts with that node's address. */
  private own({ name, role, scope, ownName }: PackedKey): Slot {
    const slot = new Slot(name, undefined, role);
    slot.private = true;
    slot.ownName = scope === 'local' ? name : ownName;
    if (this.host) {
      const address = addressOf(this.host.caller.info);
      slot.name = role ? `/${address}${name}` : `${address}/${name}`;
      while (this.host.table.find(slot.name, role)?.tagAt === -1) slot.name += "'";
    }
    this.slots.push(slot);
    return slot;
  }
}
