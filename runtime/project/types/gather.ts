// What a game's code may name in a project, in terms of no language. A printer makes source code of it.
import type { Declaring } from '../../document/key-set';
import { readScript } from '../../document/lua/names';
import { reachedFrom } from '../../document/reach';
import type { ParamSpec } from '../../document/signature';
import { typedOf, type Enum, type Typed } from '../../expression/values';
import { packedTypeOf } from '../../linker/game-types';
import { paramGuide } from '../../nodes/shared-params';
import { isReserved } from '../../nodes/reserved';
import { OPERATIONS } from '../../nodes/operations';
import { playsAsBuiltIn } from '../../nodes/team/specs';
import type { Pack, PackedKey, PackedTree, PackedType } from '../../pack/format';
import { packedNodes } from '../../pack/walk';
import type { ProjectFiles } from '../check/project-files';
import { visitDeclaring } from '../index/in-tree';

/** Every list is sorted by name, but options and parameters, which keep their order. */
export interface ProjectNames {
  readonly trees: readonly TreeNames[];
  /** Where two files give one name to different enums, it has the options of both. */
  readonly enums: readonly (Enum & { readonly help?: string })[];
  readonly keys: readonly KeyNames[];
  readonly events: readonly string[];
  readonly signals: readonly string[];
  /** The types that a game may give code to: the team's own, and the arena's. */
  readonly nodes: readonly NodeNames[];
}

export interface TreeNames {
  readonly path: string;
  readonly presets: readonly string[];
  /** The types that must have code for it to run, with its subtrees and the dynamic ones that it names. */
  readonly needs: readonly string[];
}

export interface KeyNames {
  readonly name: string;
  readonly help?: string;
  /** One for each type that it has somewhere. None if no tree says what it holds. */
  readonly forms: readonly { readonly type: Typed; readonly trees: readonly string[] }[];
}

export interface NodeNames {
  readonly name: string;
  readonly kind: PackedType['kind'];
  /** False for one of the arena's. */
  readonly isTeams: boolean;
  readonly help?: string;
  readonly params: readonly ({ readonly name: string; readonly help?: string } & ParamSpec)[];
}

const sorted = (names: Iterable<string>) => [...new Set(names)].sort();

const byName = <T extends { name: string }>(list: Iterable<T>) =>
  [...list].sort((a, b) => (a.name < b.name ? -1 : 1));

/** `pack` is what was baked from `files`. */
export function gatherNames(files: ProjectFiles, pack: Pack): ProjectNames {
  const declaring: Declaring[] = (['keySet', 'tree'] as const).flatMap((kind) =>
    sorted(files.paths(kind)).flatMap((path) => files.get(kind, path) ?? []),
  );
  const inScripts = pack.scripts.flatMap(({ text }) => readScript(text).uses);
  const named = { key: new Set<string>(), event: new Set<string>(), signal: new Set<string>() };
  for (const { of, string } of inScripts) if (string && of !== 'module') named[of].add(string.text);
  for (const document of declaring) {
    visitDeclaring(document, files.catalogue().types, ({ of, name }) => {
      if (of === 'event' || of === 'signal') named[of].add(name);
      return undefined;
    });
  }
  // A team's type may name one by default, so that no node spells it.
  const nodes = nodesIn(files);
  for (const param of nodes.flatMap(({ params }) => params)) {
    if ((param.type === 'event' || param.type === 'signal') && param.default)
      named[param.type].add(param.default);
  }
  return {
    trees: treesIn(pack),
    enums: enumsIn(declaring),
    keys: keysIn(pack, declaring, named.key),
    events: sorted(named.event),
    signals: sorted(named.signal),
    nodes,
  };
}

function treesIn({ trees, types }: Pack): TreeNames[] {
  // A tree's first form is the one that stands alone, if any does.
  const firstForms = new Map(trees.toReversed().map((tree) => [tree.path, tree]));
  const needed = new Set(types.filter(needsCode).map(({ name }) => name));
  const ownNeeds = new Map(
    [...firstForms].map(([path, { root }]) => [
      path,
      packedNodes(root).flatMap(({ op, type }) => (!op && needed.has(type) ? type : [])),
    ]),
  );
  return sorted(firstForms.keys()).map((path) => ({
    path,
    presets: sorted(firstForms.get(path)!.presets?.map(({ name }) => name) ?? []),
    needs: sorted(
      [...reachedFrom([path], (it) => firstForms.get(it))].flatMap((it) => ownNeeds.get(it)!),
    ),
  }));
}

function needsCode({ name, script }: PackedType): boolean {
  return script === undefined && !isReserved(name);
}

function enumsIn(declaring: readonly Declaring[]): ProjectNames['enums'] {
  const enums = new Map<string, ProjectNames['enums'][number]>();
  for (const { name, options, comment } of declaring.flatMap((it) => it.enums ?? [])) {
    const known = enums.get(name);
    const all = new Set([...(known?.options ?? []), ...options]);
    enums.set(name, { name, options: [...all], help: known?.help ?? comment });
  }
  return byName(enums.values());
}

/** A tree's keys, under the names by which its nodes and those of its subtrees know them. */
function namedKeys({ keys, calls }: PackedTree): [string, PackedKey][] {
  return [
    ...keys.map((key): [string, PackedKey] => [key.ownName ?? key.name, key]),
    ...calls.flatMap((call) =>
      call.keys.map((it): [string, PackedKey] => [it.name, keys[it.key]!]),
    ),
  ].filter(([, { role }]) => role === undefined);
}

function keysIn(pack: Pack, declaring: readonly Declaring[], others: Set<string>): KeyNames[] {
  const forms = new Map<string, Map<string, { type: Typed; trees: Set<string> }>>();
  for (const name of others) forms.set(name, new Map());
  for (const tree of pack.trees) {
    for (const [name, key] of namedKeys(tree)) {
      const known = forms.get(name) ?? new Map();
      forms.set(name, known);
      if (!key.type) continue;
      const type = typedOf(key as Typed);
      const id = JSON.stringify(type);
      known.set(id, { type, trees: (known.get(id)?.trees ?? new Set()).add(tree.path) });
    }
  }
  // Where trees say different things of a key, none of them is true of all.
  const help = new Map<string, string | undefined>();
  for (const { name, comment } of declaring.flatMap(({ keys }) => keys)) {
    if (comment) help.set(name, help.has(name) && help.get(name) !== comment ? undefined : comment);
  }
  return sorted(forms.keys()).map((name) => ({
    name,
    help: help.get(name),
    forms: [...forms.get(name)!.values()].map((it) => ({ ...it, trees: sorted(it.trees) })),
  }));
}

function nodesIn(files: ProjectFiles): NodeNames[] {
  const { types, guides, definitions } = files.catalogue();
  const nodes = [...types.values()].flatMap((type) => {
    const team = definitions.get(type.type);
    const isSupplied = team
      ? !playsAsBuiltIn(team.kind)
      : !OPERATIONS.has(type.type) && !isReserved(type.type);
    if (!isSupplied) return [];
    const { name, kind, params } = packedTypeOf(type);
    const guide = guides.get(name)!;
    const described = params.map((it) => ({ ...it, help: paramGuide(guide, it.name).help }));
    const help = team ? team.help : guide.help;
    return { name, kind, isTeams: team !== undefined, help, params: described };
  });
  return byName(nodes);
}
