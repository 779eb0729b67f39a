// What the printers for C++ and C# both declare, and how they lay a declaration out.
import { defaultOf, type KeySpec, type ParamSpec } from '../../document/signature';
import { typeLabel, type KeyType, type Typed } from '../../expression/values';
import type { KeyNames, ProjectNames } from './gather';
import { identifiersFor, wordsOf } from './source-text';

export interface Named {
  readonly name: string;
  readonly help?: string;
}

export type Spelling = (name: string) => string;

export const named = (names: readonly string[]): Named[] => names.map((name) => ({ name }));

/** The lists that a file declares. Of the arena's node types, it has only those that a tree uses. */
export function listsOf({ trees, keys, events, signals, nodes }: ProjectNames) {
  const needed = new Set(trees.flatMap(({ needs }) => needs));
  return {
    trees: named(trees.map(({ path }) => path)),
    presets: named([...new Set(trees.flatMap(({ presets }) => presets))].sort()),
    keys: keys.map(withTypesNoted),
    events: named(events),
    signals: named(signals),
    nodes: nodes.filter(({ name, isTeams }) => isTeams || needed.has(name)),
  };
}

function withTypesNoted(key: KeyNames): KeyNames {
  if (key.forms.length < 2) return key;
  const places = key.forms.map(({ type, trees }) => `${typeLabel(type)} in ${trees[0]}`);
  return { ...key, help: `${key.help ?? ''} Its type is ${places.join('; ')}.` };
}

/** The part of a tree's path that its identifier is made from. */
export const treeName = (path: string) => path.replace(/^trees\/|\.bt\.json$/g, '');

/** It begins with a capital, so it is no keyword. */
export function pascalCase(name: string): string {
  const capitalised = wordsOf(name).map((it) => it[0]!.toUpperCase() + it.slice(1));
  return capitalised.join('').replace(/^(?![A-Z])/, 'N');
}

export function identifiersOf(items: readonly Named[], spell: Spelling) {
  return identifiersFor(
    items.map(({ name }) => name),
    spell,
  );
}

/**
 * Makes a language's `declare`. That gives a line or more for each item, under its help and, where
 * its identifier hides that, its name. `comment` gives a whole line, or nothing for no words.
 */
export function declaring(comment: (words: string, indent: string) => string) {
  return <T extends Named>(
    items: readonly T[],
    spell: Spelling,
    print: (item: T, identifier: string) => string,
    indent = '',
  ): string[] => {
    const identifiers = identifiersOf(items, spell);
    return items.map((item) => {
      const own = /\P{ASCII}/u.test(item.name) ? `"${item.name}"` : '';
      const text = print(item, identifiers.get(item.name)!);
      return `${comment(`${own} ${item.help ?? ''}`, indent)}${indent}${text}`;
    });
  };
}

/** The types that a parameter's key may have. Several kinds of number count as a double. */
export function typesOfPort({ accepts = [], items }: KeySpec): Typed[] {
  const isNumber = (type: KeyType) => ['int', 'float', 'double'].includes(type);
  if (accepts.length > 1 && accepts.every(isNumber)) return [{ type: 'double' }];
  return accepts.flatMap((type): Typed[] =>
    type === 'list' && items ? items.map((item) => ({ type, item })) : [{ type }],
  );
}

/** Whether a node in a pack may be without this parameter. */
export function mayBeAbsent(spec: ParamSpec): boolean {
  return spec.optional === true && defaultOf(spec) === undefined;
}
