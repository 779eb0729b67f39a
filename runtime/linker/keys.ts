import { Slot, type KeyTable } from '../engine/key-table';
import { addressOf, type Node } from '../engine/template';
import { KEY_TYPES, type KeyType } from '../expression/values';
import type { KeyRole, PackedKey, PackedTree } from '../pack/format';

/** The type of a key that every agent of the tree above has, by its name in a dynamic subtree. */
export type HostKeys = (name: string, role: KeyRole) => KeyType | undefined;

/** The Dynamic Subtree node that a tree is linked under, and the blackboard that it joins. */
export interface Host {
  readonly caller: Node;
  readonly table: KeyTable;
}

export function hostKeysOf({ caller, table }: Host): HostKeys {
  return (name, role) => {
    const slot = (role === 'key' && caller.aliases?.get(name)) || table.find(name, role);
    // Open keys come and go with other agents' runs, and must not decide how this tree links.
    return slot && slot.tagAt < 0 ? slot.type : undefined;
  };
}

/** Why this form of a tree cannot run under that host, as a sentence; nothing when it can. */
export function clashOf({ path, keys }: PackedTree, host: HostKeys): string | undefined {
  for (const { name, role = 'key', type, scope } of keys) {
    if (scope === 'private' || scope === 'local') continue;
    const hosted = host(name, role);
    if (hosted ? type && hosted !== type : scope === 'borrowed') {
      return `Key "${name}" is ${type} in ${path}, but ${hosted ?? 'missing'} in its caller.`;
    }
  }
  return undefined;
}

/** The slots of one template's keys, not yet placed. */
export class LinkedKeys {
  /** Each once. Under a caller that maps keys, two of the tree's names may mean one of these. */
  readonly slots: Slot[] = [];
  /** The names that mean another key in the tree's own nodes. */
  readonly aliases: ReadonlyMap<string, Slot> | undefined;
  private readonly byNumber: readonly Slot[];
  private readonly shared = new Map<string, Slot>();

  constructor(
    keys: readonly PackedKey[],
    private readonly host: Host | undefined,
  ) {
    const aliases = new Map(host?.caller.aliases);
    this.byNumber = keys.map((key) => {
      const isOwn = key.scope === 'private' || (key.scope === 'local' && host);
      const slot = isOwn ? this.own(key) : this.named(key.name, key.role);
      // The engine compares types on its hot path, which is quickest with the very same strings.
      slot.type ??= KEY_TYPES.find((type) => type === key.type);
      if (slot.start === undefined) slot.start = key.start;
      if (key.scope === 'local' && host) aliases.set(key.name, slot);
      return slot;
    });
    this.aliases = aliases.size > 0 ? aliases : undefined;
  }

  at(number: number): Slot {
    return this.byNumber[number]!;
  }

  /** The shared key that the tree means by a name, added if it has none. */
  named(given: string, role: KeyRole = 'key'): Slot {
    const name = (role === 'key' && this.host?.caller.aliases?.get(given)?.name) || given;
    let slot = this.shared.get(`${role} ${name}`);
    if (!slot) {
      this.slots.push(
        (slot = new Slot(name, this.host && hostKeysOf(this.host)(given, role), role)),
      );
      this.shared.set(`${role} ${name}`, slot);
    }
    return slot;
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
