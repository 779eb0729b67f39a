import type { NodeTypesDocument, TeamNode } from '../../document/node-types';
import { fileKind } from '../../document/paths';
import { sameValue } from '../../document/same-value';
import type { TreeDocument } from '../../document/tree';
import { hitAt, partsAround, type Hit } from '../index/hits';
import type { ProjectIndex } from '../index/project-index';
import { filesUsedBy } from './files-used';
import { Refusal, type Rewrite } from './rewrite';
import { playing, TypeChange, type ChangeOptions } from './type-change';

/** Any edit to the list of node types in one file. */
export interface TypesEdit extends ChangeOptions {
  readonly path: string;
  readonly before: readonly TeamNode[];
  readonly after: readonly TeamNode[];
}

const named = (nodes: readonly TeamNode[], type: string) => nodes.find((it) => it.type === type);

/** A definition as lines to compare, such as "speed, default" with "8". */
function linesOf(node: TeamNode): Map<string, unknown[]> {
  const { kind, params, playsAs } = node;
  const lines: (readonly [string, unknown])[] = [
    ['Kind', kind],
    ['How it plays', playing(node)],
    ...Object.entries(playsAs?.params ?? {}).map(
      ([name, it]) => [`Default of ${name}`, it] as const,
    ),
    ...params.flatMap(({ name, ...members }) =>
      Object.entries(members).map(([member, it]) => [`${name}, ${member}`, it] as const),
    ),
  ];
  return new Map(lines.map(([name, it]) => [name, [it].flat()]));
}

const without = (list: readonly unknown[], other: readonly unknown[]) =>
  list.filter((it) => typeof it !== 'string' || !other.includes(it));

function differences(old: TeamNode | undefined, now: TeamNode | undefined) {
  if (!old || !now) return [{ parts: [old ? 'The type is deleted.' : 'The type is added.'] }];
  const [was, is] = [linesOf(old), linesOf(now)];
  return [...new Set([...was.keys(), ...is.keys()])].flatMap((name) => {
    const [from = [], to = []] = [was.get(name), is.get(name)];
    if (sameValue(from, to)) return [];
    // A list of names shows only those that go and come, unless its order alone has changed.
    const [gone, come] = [without(from, to), without(to, from)];
    const [shown, becomes] = gone.length + come.length > 0 ? [gone, come] : [from, to];
    return {
      parts: [`${name}: `, shown.join(', ') || 'none', ''],
      becomes: becomes.join(', ') || 'none',
    };
  });
}

/** Edits node types, and keeps each existing node as it was or says how it will differ. */
export function editTypes(index: ProjectIndex, edit: TypesEdit): Rewrite {
  const { files } = index;
  const { path: home, before, after } = edit;
  const edited = [...new Set([...before, ...after].map(({ type }) => type))].filter(
    (type) => !sameValue(named(before, type), named(after, type)),
  );

  /** Another version of the file, as on disk under unsaved edits, takes the edited types whole. */
  function withEdit(document: NodeTypesDocument): NodeTypesDocument {
    if (sameValue(document.nodes, before)) return { ...document, nodes: after };
    const nodes = [
      ...document.nodes.flatMap((it) =>
        edited.includes(it.type) ? (named(after, it.type) ?? []) : it,
      ),
      ...after.filter(({ type }) => !named(before, type) && !named(document.nodes, type)),
    ];
    return sameValue(nodes, document.nodes) ? document : { ...document, nodes };
  }

  const all = files.all('nodeTypes');
  const document = all.get(home);
  if (!document) throw new Refusal(`${home} is missing or cannot be read.`);
  const [old, now] = [files.catalogue(), files.catalogueOf(all.set(home, withEdit(document)))];
  const change = new TypeChange(old, now, edit);

  const oldOptions = new Map<string, string[]>();
  for (const type of change.types) {
    const script = now.definitions.get(type)?.script;
    for (const path of filesUsedBy(index, script ? [script] : []))
      oldOptions.set(path, [...(oldOptions.get(path) ?? []), ...change.oldOptions(type)]);
  }
  const mentionsIn = (path: string): Hit[] =>
    index
      .referencesIn(path, ({ of, name }) => of === 'text' && oldOptions.get(path)!.includes(name))
      .map((it) =>
        hitAt(it, old.guides, { parts: partsAround(it, old.guides, it.name), tag: 'mentions' }),
      );

  const verb = edited.length > 0 && edited.every((it) => !named(after, it)) ? 'Delete' : 'Change';
  return {
    title: `${verb} node type ${(edited.length > 0 ? edited : change.types).join(', ')}`,
    paths: [
      home,
      ...change.types.flatMap((it) => [...index.filesNaming('type', it)]),
      ...oldOptions.keys(),
    ],
    clues: change.types,
    types: now.types,
    change(path, contents, report) {
      if (fileKind(path) === 'tree')
        return change.apply(
          contents as TreeDocument,
          report,
          undefined,
          index.surroundings.keySetAt,
        );
      if (oldOptions.has(path)) mentionsIn(path).forEach((hit) => report.review(hit));
      if (path !== home) return contents;
      for (const type of edited) {
        const spot = { member: ['nodes', before.indexOf(named(before, type)!)], label: type };
        for (const shown of differences(named(before, type), named(after, type)))
          report.change(hitAt(spot, old.guides, shown));
      }
      return withEdit(contents as NodeTypesDocument);
    },
  };
}
