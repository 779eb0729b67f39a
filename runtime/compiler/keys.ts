import { Slot, type KeyRole, type KeyTable } from '../engine/key-table';
import { KEY_TYPES, type KeyType, type Value } from '../expression/values';

/** The keys, timestamps and cooldowns of one compilation, by their names on the blackboard. */
export class Keys {
  readonly slots: Slot[] = [];
  readonly declared = new Set<Slot>();
  private readonly byName = new Map<string, Slot>();

  /** `host` is the blackboard that a dynamic subtree joins. */
  constructor(readonly host: KeyTable | undefined) {}

  find(name: string, role: KeyRole): Slot | undefined {
    const own = this.byName.get(`${role} ${name}`);
    if (own) return own;
    // Open keys come and go with other agents' runs, and must not decide how this tree compiles.
    const hosted = this.host?.find(name, role);
    if (!hosted || hosted.tagAt >= 0) return undefined;
    const slot = this.add(name, role);
    this.declare(slot, hosted.type!, undefined);
    return slot;
  }

  shared(name: string, role: KeyRole = 'key'): Slot {
    const found = this.find(name, role);
    if (found && !found.private) return found;
    // A designer may call a key "ammo/max", which is also the address of a private key of the call "ammo".
    if (found) this.byName.set(`${role} ${(found.name = this.freeName(name, role))}`, found);
    return this.add(name, role);
  }

  /** A key that belongs to one call or node. Its name stays the same from one compilation to the next. */
  private(address: string, role: KeyRole = 'key'): Slot {
    const slot = this.add(this.freeName(address, role), role);
    slot.private = true;
    return slot;
  }

  /** The first declaration wins, and callers come before their subtrees. */
  declare(slot: Slot, type: KeyType, start: Value | undefined): void {
    if (this.declared.has(slot)) return;
    this.declared.add(slot);
    // The engine compares types on its hot path, which is quickest with the very same strings.
    slot.type = KEY_TYPES.find((each) => each === type);
    slot.start = start;
  }

  private freeName(wanted: string, role: KeyRole): string {
    let name = wanted;
    while (this.byName.has(`${role} ${name}`)) name += "'";
    return name;
  }

  private add(name: string, role: KeyRole): Slot {
    const slot = new Slot(name, role === 'key' ? undefined : 'double', role);
    this.slots.push(slot);
    this.byName.set(`${role} ${name}`, slot);
    return slot;
  }
}
