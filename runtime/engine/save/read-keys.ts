import { describeType, fitsKey, sameType, type Typed, type Value } from '../../expression/values';
import type { Data } from '../../pack/verify-data';
import { verifyKeyType } from '../../pack/verify-type';
import { keepKeys } from '../agent';
import { MAX_KEYS, Slot } from '../key-table';
import type { Run } from '../run';

/** A key as a save declares it. It has no place on any blackboard. */
export type DeclaredKey = Slot & { readonly made: boolean };

export function declaredKeys(saved: Data): DeclaredKey[] {
  return saved.list().map((key) => {
    const role = key.maybe('role')?.known(['timestamp', 'cooldown', 'token'], 'role of key');
    const slot = new Slot(key.get('name').text(), key.maybe('type') && verifyKeyType(key), role);
    const made = key.flag('made');
    key.must(!role || (slot.type === 'double' && !made), 'a double, as every key with a role is');
    key.must(slot.type || !made, 'of some type, as every made key is');
    return Object.assign(slot, { made, squad: key.flag('squad'), private: key.flag('private') });
  });
}

/** An agent's keys with their values, each of which fits. */
export function valuesOf(agent: Data, declared: readonly DeclaredKey[]) {
  return agent
    .get('keys')
    .list(2 * MAX_KEYS)
    .map((entry) => {
      const [place, value] = entry.list(2);
      const key = declared[(place ?? entry).index(declared.length)]!;
      const wanted = key.type ? describeType(key as Typed) : 'left out';
      value?.must(key.type && fitsKey(value.value, key), wanted);
      return [key, value?.value as Value | undefined] as const;
    });
}

type Values = ReturnType<typeof valuesOf>;

/**
 * Restores the keys of an agent that starts over. Its Tokens are no longer running, so their counts
 * are left out.
 */
export function carryKeys(run: Run, values: Values): void {
  keepKeys(
    run,
    values.filter(([key]) => key.type && key.role !== 'token'),
  );
}

/** For an agent that carries on: gives it its keys just as they were. */
export function readKeys(
  run: Run,
  agent: Data,
  declared: readonly DeclaredKey[],
  values: Values,
): void {
  const held = new Map<Slot, Slot>();
  for (const [saved, value] of values) {
    const { name, role, made, type } = saved;
    let key = made ? run.declare(name, saved as Typed) : run.template.table.open(name, role);
    run.reach(key);
    if (type) {
      key = run.takeUp(key, saved as Typed);
      agent.must(sameType(key, saved), `with "${name}" of the type that its tree gives it`);
      if (saved.squad && key.tagAt >= 0) run.takeUpForSquad(key);
      if (value !== undefined) run.reset(key, withoutZeros(value));
      if (value !== undefined || run.isSet(key)) run.reset(key, value);
    }
    held.set(saved, key);
  }
  const listed = (member: string) =>
    (agent.maybe(member)?.list() ?? []).map((place) => {
      const key = held.get(declared[place.index(declared.length)]!);
      place.must(key && (key.address || member === 'changed'), "one of the agent's keys");
      // A made key is found anew, since the blackboard may have moved.
      return key!.address ? run.made!.find(run, key!.name)! : key!;
    });
  for (const key of listed('changed')) run.touch(key);
  for (const key of listed('cleared')) run.made!.cleared.add(key);
}

/**
 * The value with each zero replaced. It is written before the real value, because a write of -0
 * over 0 would not be stored.
 */
function withoutZeros(value: Value): Value {
  if (Array.isArray(value)) return value.map(withoutZeros) as Value;
  return Object.is(value, -0) ? NaN : value;
}
