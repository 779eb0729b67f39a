import { readScript } from '../../document/lua/names';
import { traitsOf } from '../../document/traits';
import type { Slot } from '../../engine/key-table';
import type { Findings } from '../analyse';
import { branchesIn, partsOf, type Part } from '../branch';

export function partsIn({ outline: { top } }: Findings): Part[] {
  return top ? branchesIn(top).flatMap(partsOf) : [];
}

/** Who in a tree and its subtrees writes each key. */
export class Writers {
  readonly of = new Map<Slot, Set<Part>>();
  /** Those that may unset it. */
  readonly clearers = new Map<Slot, Set<Part>>();
  /** The keys that a node or an event may give a value. */
  readonly given = new Set<Slot>();
  readonly byEvents: ReadonlySet<Slot>;
  /** A script writes keys whose names it works out. */
  hasOpenScript = false;
  hasDynamicSubtree = false;

  constructor(findings: Findings) {
    const { keys, events } = findings;
    this.byEvents = new Set([...events.values()].flatMap((it) => it.writes.map(({ key }) => key)));
    for (const key of this.byEvents) this.given.add(key);
    for (const part of partsIn(findings)) {
      const { calls, unsets, leavesSet } = traitsOf(part.type);
      // A node that is given the value to write never unsets the key.
      const assigns = Object.values(part.type?.params ?? {}).some((spec) => 'of' in spec);
      for (const key of part.writes) {
        const isLeftSet = leavesSet !== undefined && part.args[leavesSet] === key;
        this.add(key, part, !unsets, !assigns && !isLeftSet);
      }
      this.hasDynamicSubtree ||= calls === 'dynamic';
      const uses = part.script ? readScript(part.script.source).uses : [];
      for (const { role, string, isElsewhere } of uses) {
        if ((role !== 'writes' && role !== 'clears') || isElsewhere) continue;
        const name = string?.text;
        const slot = name && (part.scope.aliases?.get(name) ?? keys.find(name, 'key'));
        if (slot) this.add(slot, part, role === 'writes', role === 'clears');
        this.hasOpenScript ||= !string;
      }
    }
  }

  /** Whether any key at all may be written. */
  get unknown(): boolean {
    return this.hasOpenScript || this.hasDynamicSubtree;
  }

  private add(key: Slot, part: Part, gives: boolean, clears: boolean): void {
    this.of.set(key, (this.of.get(key) ?? new Set()).add(part));
    if (gives) this.given.add(key);
    if (clears) this.clearers.set(key, (this.clearers.get(key) ?? new Set()).add(part));
  }
}
