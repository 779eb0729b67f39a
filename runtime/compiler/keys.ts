import { Slot } from '../engine/key-table';
import { giveType, type TypeOrName, type Value } from '../expression/values';
import type { HostKeys } from '../linker/keys';
import type { KeyRole, PackedKey } from '../pack/format';

/** The keys, timestamps and cooldowns of one compilation, by their names on the blackboard. */
export class Keys {
  readonly slots: Slot[] = [];
  readonly declared = new Set<Slot>();
  private readonly scopes = new Map<Slot, PackedKey['scope']>();
  private readonly byName = new Map<string, Slot>();

  constructor(private readonly host: HostKeys | undefined) {}

  find(name: string, role: KeyRole): Slot | undefined {
    const own = this.byName.get(`${role} ${name}`);
    const hosted = own ? undefined : this.host?.(name, role);
    if (!hosted) return own;
    const slot = this.add(name, role, 'borrowed');
    this.declare(slot, hosted, undefined, hosted.squad);
    return slot;
  }

  shared(name: string, role: KeyRole = 'key'): Slot {
    const found = this.find(name, role);
    if (found && !found.private) return found;
    // A designer may call a key "ammo/max", which is also the address of a private key of the call "ammo".
    if (found) this.byName.set(`${role} ${(found.name = this.freeName(name, role))}`, found);
    return this.add(name, role, undefined);
  }

  /** A key that belongs to one call or node. Its name stays the same from one compilation to the next. */
  private(address: string, role: KeyRole = 'key'): Slot {
    const slot = this.add(this.freeName(address, role), role, 'private');
    slot.private = true;
    return slot;
  }

  /** A key that the top tree marks as local, and so never shares with a tree that runs it dynamically. */
  local(name: string): Slot {
    return this.add(name, 'key', 'local');
  }

  scopeOf(slot: Slot): PackedKey['scope'] {
    return this.scopes.get(slot);
  }

  /** The first declaration wins, and callers come before their subtrees. */
  declare(slot: Slot, type: TypeOrName, start: Value | undefined, squad = false): void {
    if (this.declared.has(slot)) return;
    this.declared.add(slot);
    giveType(slot, type);
    slot.squad = squad && !slot.private;
    slot.start = start;
  }

  private freeName(wanted: string, role: KeyRole): string {
    let name = wanted;
    while (this.byName.has(`${role} ${name}`)) name += "'";
    return name;
  }

  private add(name: string, role: KeyRole, scope: PackedKey['scope']): Slot {
    const slot = new Slot(name, role === 'key' ? undefined : 'double', role);
    this.slots.push(slot);
    this.scopes.set(slot, scope);
    this.byName.set(`${role} ${name}`, slot);
    return slot;
  }
}
