import type { KeyDeclaration } from '../../document/tree';
import type { KeyType } from '../../expression/values';
import type { Importer, Source } from '../shared/format';
import { COMMENT, elementsIn, joinComments } from '../shared/element';
import { stemOf, type Importing } from '../shared/importing';
import { setMark } from '../shared/origin';
import { mostChildren } from '../shared/stand-ins';
import { wordsOf, type TreeBuilder } from '../shared/tree-builder';
import { outlineOf } from './files';
import { keysReadBy, KeySurvey } from './keys';
import { Palette } from './palette';
import { describe, NodeReader } from './read-nodes';
import { findTrees, type ForeignTree } from './trees';
import { nameOf } from './words';
import { btcpp } from './write';

export const btcppImporter: Importer = {
  recognises: ({ tag, attrs, children }) =>
    tag === 'root' &&
    (attrs.has('BTCPP_format') ||
      children.some((it) => /^(BehaviorTree|TreeNodesModel|include)$/.test(it.tag))),
  read(sources, job) {
    const trees = findTrees(sources);
    const palette = new Palette(sources, job);
    const survey = new KeySurvey(trees, palette.portType);
    const most = mostChildren(
      trees.flatMap(({ element }) => [...elementsIn(element)]),
      nameOf,
    );
    const builders = new Map<ForeignTree, TreeBuilder>();
    for (const tree of trees) {
      const stem = tree.isMain ? stemOf(tree.source.file) : tree.id;
      builders.set(tree, job.addTree(btcpp, tree.source, tree.element, stem, tree.id));
    }
    const calls = trees.flatMap((tree) => [...tree.calls.values()]);
    const called = new Set(calls.map((call) => call.callee));
    const keptApart = new Set(calls.flatMap((call) => (call.shares ? [] : call.callee)));

    for (const [tree, b] of builders) {
      b.know(tree.element, 'ID');
      if (tree.id) setMark(b.tree, 'btcpp', 'name', tree.id);
      if (tree.version === 3) setMark(b.tree, 'btcpp', 'version', '3');
      describe(b, tree.element, b.tree);
      if (tree.isMain) {
        setMark(b.tree, 'btcpp', 'file', outlineOf(tree.source, palette.types, trees));
        const opening = openingOf(tree.source);
        const share = b.tree.comment ? String(opening?.split('\n\n').length) : 'file';
        if (opening) setMark(b.tree, 'btcpp', 'comment', share);
        b.tree.comment = joinComments(opening, b.tree.comment);
      }
      for (const name of survey.keysOf(tree)) {
        if (survey.isEnum(tree, name)) {
          declareEnum(b, name, survey.typeOf(tree, name));
          continue;
        }
        const isRooted = survey.isRooted(tree, name);
        const local =
          !isRooted && (keptApart.has(tree) || (called.has(tree) && name.startsWith('_')));
        b.keys.set(name, { name, type: survey.typeOf(tree, name), local });
        if (isRooted) setMark(b.keys.get(name)!, 'btcpp', 'role', 'root');
      }
    }
    const localNames = new Set(
      [...builders.values()].flatMap((b) =>
        [...b.keys.values()].flatMap((key) => (key.local ? key.name : [])),
      ),
    );
    for (const [tree, b] of builders) {
      for (const key of b.keys.keys()) {
        if (!survey.isRooted(tree, key) || !localNames.has(key)) continue;
        b.remark(
          'approximated',
          tree.element,
          `Under a tree with a private "${key}", "@${key}" means that one here.`,
        );
      }
      const [top] = tree.element.children;
      const reader = new NodeReader(b, tree, { builders, palette, most, survey });
      b.tree.root = top && reader.node(top, { as: 'success', isExact: !called.has(tree) });
    }
    for (const source of sources) {
      const own = trees.filter((tree) => tree.source === source);
      const isPalette = own.length === 0 && job.palette === source.file;
      if (isPalette) {
        job.nodeTypes.comment = openingOf(source);
        setMark(job.nodeTypes, 'btcpp', 'source', source.name);
        setMark(job.nodeTypes, 'btcpp', 'file', outlineOf(source, palette.types, trees));
      }
      reportOnFile(job, source, trees, isPalette || own.length > 0);
    }
  },
};

/** A file's own comment has no origin to bring back its ruled lines, and is on no card, so it keeps them. */
function openingOf({ top }: Source): string | undefined {
  return wordsOf(top) && top.attrs.get(COMMENT);
}

/** As text, an enum is its own name, which is enough to tell it from the others. */
function declareEnum(b: TreeBuilder, name: string, type: KeyType): void {
  const key: KeyDeclaration = { name, type, value: type === 'string' ? name : undefined };
  setMark(key, 'btcpp', 'role', 'enum');
  b.keys.set(name, key);
  const how = key.value ? 'that holds its own name' : 'of 0 until you give it its value';
  const use = [...elementsIn(b.top)].find((it) => keysReadBy(it).includes(name));
  if (use)
    b.remark(
      'approximated',
      use,
      `${name} looks like an enum of the game’s. Here it is a key ${how}.`,
    );
}

function reportOnFile(
  job: Importing,
  source: Source,
  trees: readonly ForeignTree[],
  goesBack: boolean,
): void {
  const { top } = source;
  const main = top.attrs.get('main_tree_to_execute');
  if (main && !trees.some(({ id }) => id === main))
    job.remark('unresolved', source, top, `The main tree "${main}" was not found.`);
  const ids = new Set<string>();
  for (const { id, element } of trees.filter((tree) => tree.source === source)) {
    const twice = `This file has a second tree "${id}". Here calls and export take the first.`;
    if (ids.has(id)) job.remark('approximated', source, element, twice);
    ids.add(id);
  }
  const fate = goesBack ? '' : ' This file has no tree to take it back.';
  for (const other of top.children) {
    if (/^(BehaviorTree|TreeNodesModel|include)$/.test(other.tag)) continue;
    job.remark('kept', source, other, `${other.tag} does nothing here, and is not shown.${fate}`);
  }
}
