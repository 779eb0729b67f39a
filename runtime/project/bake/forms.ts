import { bakeTree, type Sources } from '../../compiler/compile';
import { sameValue } from '../../document/same-value';
import { seenBy } from '../../document/seen';
import { traitsOf } from '../../document/traits';
import { sameType, typedOf, type Typed } from '../../expression/values';
import { clashOf, type HostKey, type HostKeys } from '../../linker/keys';
import type { NodeTypes } from '../../nodes/node-type';
import { OPERATIONS } from '../../nodes/operations';
import type { PackedKey, PackedNode, PackedTree } from '../../pack/format';

// A dynamic subtree takes the type of a key that it does not declare from the tree that runs it, and may
// use that tree's timestamps. A game has no compiler to work that out, so a pack holds a form of the
// tree for each host that its own form does not fit.

/** The types of a host's keys, by role and by the names that a dynamic subtree has for them. */
export type HostTypes = ReadonlyMap<string, HostKey | undefined>;

const entryFor = (name: string, role = 'key') => `${role} ${name}`;

const hostKey = (key: PackedKey): HostKey | undefined =>
  key.type && { ...typedOf(key as Typed), squad: key.squad };

/**
 * For each Dynamic Subtree node among these: the keys that it offers to the tree that it runs, when
 * its own tree is an agent's top tree.
 */
export function hostsIn({ keys, calls }: PackedTree, nodes: readonly PackedNode[]): HostTypes[] {
  const isDynamic = ({ op = '' }: PackedNode) => traitsOf(OPERATIONS.get(op)).calls === 'dynamic';
  function typesUnder(number: number | undefined): Map<string, HostKey | undefined> {
    const call = calls[number ?? -1];
    if (!call) return new Map(keys.map((key) => [entryFor(key.name, key.role), hostKey(key)]));
    const types = typesUnder(call.call);
    for (const { name, key } of call.keys) types.set(entryFor(name), hostKey(keys[key]!));
    return types;
  }
  return [...new Set(nodes.filter(isDynamic).map(({ call }) => call))].map(typesUnder);
}

/** The forms of a tree that these hosts need beside `alone`. Those that borrow more come first. */
export function borrowingForms(
  path: string,
  alone: PackedTree | undefined,
  hosts: readonly HostTypes[],
  { sources, types, names }: { sources: Sources; types: NodeTypes; names: boolean },
): PackedTree[] {
  const tree = hosts.length > 0 ? sources.tree(path) : undefined;
  const seen = tree ? seenBy(tree, sources.keySet, path).keys : [];
  const declared = seen.filter(({ local }) => !local);
  const forms = new Map<string, PackedTree>();
  /**
   * For each form that was tried: the types that its host gave for the keys that the compiler asked
   * about.
   */
  const tried: HostTypes[] = [];
  for (const offered of hosts) {
    const host: HostKeys = (name, role) => offered.get(entryFor(name, role));
    if (alone && !clashOf(alone, host)) continue;
    // If both trees declare a key, with different types, no form can fit.
    if (declared.some((key) => !sameType(host(key.name, 'key') ?? key, key))) continue;
    if (tried.some((said) => [...said].every(([name, type]) => sameValue(offered.get(name), type))))
      continue;
    const said = new Map<string, HostKey | undefined>();
    tried.push(said);
    const noting: HostKeys = (name, role) => {
      said.set(entryFor(name, role), host(name, role));
      return host(name, role);
    };
    const { packed } = bakeTree(path, sources, types, { host: noting, names });
    if (packed) forms.set(packed.hash, packed);
  }
  const borrowed = ({ keys }: PackedTree) =>
    keys.filter(({ scope }) => scope === 'borrowed').length;
  return [...forms.values()].sort(
    (a, b) => borrowed(b) - borrowed(a) || (a.hash < b.hash ? -1 : 1),
  );
}
