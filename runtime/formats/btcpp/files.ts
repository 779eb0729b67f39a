import type { NodeTypesDocument, TeamNode } from '../../document/node-types';
import { fileStem, folderOf, normalisePath } from '../../document/paths';
import { attachedNodes } from '../../document/tree';
import {
  childrenNamed,
  COMMENT,
  element,
  elementsIn,
  setAttrs,
  type Element,
} from '../shared/element';
import type { ProjectView, Source } from '../shared/format';
import { markOf, restore, type Owner } from '../shared/origin';
import { readSnippet } from '../shared/read-xml';
import { wordsOf } from '../shared/tree-builder';
import { snippet } from '../shared/write-xml';
import type { WrittenTree } from '../targets';
import { keysNamedBy } from './keys';
import { restoredEntry } from './palette';
import type { ForeignTree } from './trees';
import { commentsOf } from './write';
import { treeId } from './write-calls';

// One of their files holds several trees, includes and a palette. Its main tree keeps an outline of
// it, in which the trees and the palette's entries are only named.

/** On an include, the source that it led to; on a palette's entry, the type that it became. */
const [FOUND, TYPE] = ['#source', '#type'];

/** On the top, the sources whose trees it ran, which a Groot project or the game may have loaded. */
const CALLED = '#called';

export function outlineOf(
  source: Source,
  types: ReadonlyMap<Element, TeamNode>,
  trees: readonly ForeignTree[],
): string {
  const { top, includes } = source;
  const children = top.children.map((child): Element => {
    if (child.tag === 'BehaviorTree') return element(child.tag, { ID: child.attrs.get('ID') });
    const attrs = new Map(child.attrs);
    if (includes.has(child)) attrs.set(FOUND, includes.get(child)!.name);
    const entries = child.children.map((it) =>
      types.has(it) ? element('type', { [TYPE]: types.get(it)!.type }) : it,
    );
    return { ...child, attrs, children: entries };
  });
  const attrs = new Map(top.attrs);
  if (wordsOf(top)) attrs.delete(COMMENT);
  const reached = new Set(trees.filter((tree) => tree.source === source));
  for (const { calls } of reached)
    for (const { callee } of calls.values()) if (callee) reached.add(callee);
  const others = new Set(
    [...reached].flatMap((tree) => (tree.source === source ? [] : tree.source.name)),
  );
  if (others.size > 0) attrs.set(CALLED, [...others].join('|'));
  return snippet([{ ...top, attrs, children }]);
}

const sourceOf = (owner: Owner | undefined) => markOf(owner, 'btcpp', 'source');
const outlineIn = (owner: Owner | undefined): Element | undefined =>
  readSnippet(markOf(owner, 'btcpp', 'file'))[0];

/** The files for a tree. `reach` writes some trees and all that they call. */
export function btcppFiles(
  project: ProjectView,
  path: string,
  layout: 'one' | 'many',
  reach: (paths: readonly string[]) => WrittenTree[],
): [name: string, top: Element][] {
  const neighbours = project.treePaths().filter((it) => folderOf(it) === folderOf(path));
  const idOf = (each: string) => treeId(project, each);

  const from = (source: string | undefined) =>
    neighbours.filter((it) => source && sourceOf(project.tree(it)) === source);
  const outlines = new Map<string, Element | undefined>();
  const outlineAt = (each: string) => {
    if (!outlines.has(each)) outlines.set(each, outlineIn(project.tree(each)));
    return outlines.get(each);
  };
  const lists = (main: string, each: string) => {
    const id = idOf(each);
    return childrenNamed(outlineAt(main), 'BehaviorTree').some(
      (it) => (it.attrs.get('ID') || idOf(main)) === id,
    );
  };

  // The trees that shared a file go back together, called or not, and as files, so do its includes.
  // Two sources may have had one name, so only its outline says which trees a file held.
  const wanted = new Set<string>();
  const want = (each: string | undefined) => {
    if (each === undefined || wanted.has(each) || [...wanted].some((it) => idOf(it) === idOf(each)))
      return;
    for (const { writer } of reach([each])) wanted.add(writer.path);
  };
  want(path);
  for (const each of wanted) {
    const namesakes = from(sourceOf(project.tree(each)));
    const outline = outlineAt(each);
    if (outline) namesakes.filter((it) => lists(each, it)).forEach(want);
    if (layout === 'one') break;
    if (!outline) want(namesakes.find((it) => lists(it, each)));
    for (const include of childrenNamed(outline, 'include')) {
      const included = from(include.attrs.get(FOUND));
      if (!included.some((it) => wanted.has(it))) want(included.find(outlineAt));
    }
  }
  const trees = reach([...wanted]);
  for (const { writer } of trees) {
    const first = trees.find((it) => idOf(it.writer.path) === idOf(writer.path))!.writer;
    if (first !== writer)
      writer.report(
        'error',
        [],
        `This tree and ${first.path} are both called "${idOf(writer.path)}".`,
        'Rename one, and take "btcpp.name" out of its origin.',
      );
  }

  const nameOf = ({ writer }: WrittenTree) => {
    const source = normalisePath(sourceOf(writer.tree) ?? '') ?? '';
    return /\.xml$/i.test(source) ? source : `${fileStem(writer.path)}.xml`;
  };
  // A tree that was made here joins the main one's file.
  const homeOf = (tree: WrittenTree) =>
    nameOf(layout === 'many' && sourceOf(tree.writer.tree) ? tree : trees[0]!);
  const names = [...new Set(trees.map(homeOf))];
  const files = names.map((name): [string, Element] => [
    name,
    fileOf(
      trees.filter((it) => homeOf(it) === name),
      layout,
      project,
    ),
  ]);

  // An edit may have called a tree that none of the includes leads to.
  const included = new Set<string | undefined>([
    names[0],
    ...(files[0]![1].attrs.get(CALLED)?.split('|') ?? []),
  ]);
  for (const name of included) {
    const top = files.find(([it]) => it === name)?.[1];
    for (const include of childrenNamed(top, 'include')) included.add(include.attrs.get(FOUND));
  }
  const up = '../'.repeat(names[0]!.split('/').length - 1);
  files[0]![1].children.unshift(
    ...names.filter((it) => !included.has(it)).map((it) => element('include', { path: up + it })),
  );
  return files;
}

/** A rename does not reach into what is only kept as text, such as a script that cannot be run here. */
function restored({ writer, top }: WrittenTree): Element {
  const tree = restore(top, 'btcpp')!;
  for (const each of sourceOf(writer.tree) ? elementsIn(tree) : []) {
    for (const key of keysNamedBy(each).filter((it) => !writer.keys.has(it))) {
      writer.report(
        'warning',
        ['keys'],
        `An exported ${each.tag} names the key "${key}", which this tree does not declare.`,
        'If you renamed that key, rename it in the exported file too.',
      );
    }
  }
  return tree;
}

function fileOf(
  trees: readonly WrittenTree[],
  layout: 'one' | 'many',
  project: ProjectView,
): Element {
  const { writer } =
    (layout === 'many' && trees.find((it) => outlineIn(it.writer.tree))) || trees[0]!;
  const isOld = writer.mark(writer.main, 'version') === '3';
  const id = treeId(project, writer.path);
  const outline = outlineIn(writer.tree);
  const top =
    outline ?? element('root', { BTCPP_format: isOld ? undefined : 4, main_tree_to_execute: id });
  const left = new Set(trees.map(restored));
  top.children = top.children.flatMap((child) => {
    if (child.tag === 'include') return layout === 'one' && child.attrs.has(FOUND) ? [] : child;
    if (child.tag !== 'BehaviorTree') return child;
    const tree = [...left].find((it) => it.attrs.get('ID') === child.attrs.get('ID'));
    return tree && left.delete(tree) ? tree : [];
  });
  top.children.splice(
    top.children.findLastIndex(({ tag }) => tag === 'BehaviorTree') + 1,
    0,
    ...left,
  );
  // With other trees beside it, the file must say which one is to run.
  if (outline && left.size > 0 && !top.attrs.has('main_tree_to_execute'))
    top.attrs.set('main_tree_to_execute', id);
  setAttrs(top, { [COMMENT]: commentsOf(writer).file });

  const used = trees.flatMap(({ writer: { tree } }) => [...attachedNodes(tree)]);
  const definitions = new Set(used.flatMap(({ type }) => project.definitions.get(type) ?? []));
  // Groot cannot open a node that no palette describes, so the types made here are described.
  const isNew = (it: TeamNode) =>
    !sourceOf(writer.tree) || markOf(it, 'btcpp', 'name') === undefined;
  fillPalette(top, project, [...definitions].filter(isNew));
  return top;
}

/** Writes out the entries that an outline only names, and adds those of `others` that it lacks. */
function fillPalette(top: Element, project: ProjectView, others: readonly TeamNode[]): void {
  const listed = new Set([...elementsIn(top)].map(({ attrs }) => attrs.get(TYPE)));
  const models = childrenNamed(top, 'TreeNodesModel');
  for (const model of models) {
    model.children = model.children.flatMap((entry) => {
      const definition = project.definitions.get(entry.attrs.get(TYPE) ?? '');
      return entry.attrs.has(TYPE) ? (definition ? restoredEntry(definition) : []) : entry;
    });
  }
  const entries = others.filter(({ type }) => !listed.has(type)).map(restoredEntry);
  if (models[0]) models[0].children.push(...entries);
  else if (entries.length > 0) top.children.push(element('TreeNodesModel', {}, entries));
}

/** A file of node types as a palette for Groot, or as the Groot project that it came from. */
export function paletteFile(
  project: ProjectView,
  path: string,
  document: NodeTypesDocument,
): [name: string, top: Element] {
  const top =
    outlineIn(document) ?? element('root', { BTCPP_format: 4 }, [element('TreeNodesModel')]);
  setAttrs(top, { [COMMENT]: document.comment });
  fillPalette(
    top,
    project,
    document.nodes.filter(({ kind }) => kind !== 'service'),
  );
  return [fileStem(path) + (/\.btproj$/i.test(sourceOf(document) ?? '') ? '.btproj' : '.xml'), top];
}
