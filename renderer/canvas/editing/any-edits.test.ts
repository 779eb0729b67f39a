import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { branchesOf, nodesOf, ROOT_ID } from '../../../runtime/document/tree';
import { KEY_TYPES } from '../../../runtime/expression/values';
import { copy } from '../../../runtime/project/edit/clips';
import { findNode, placesOf } from '../../../runtime/project/edit/places';
import { transitionsOf } from '../../../runtime/project/edit/rewrite';
import { extractSubtree } from '../../../runtime/project/edit/subtrees';
import { guides, treeOf, types } from '../../../runtime/project/edit/testing/documents';
import { setParams } from '../../../runtime/project/edit/update';
import { declare, undeclare } from '../../../runtime/project/keys/declarations';
import { rename } from '../../../runtime/project/keys/rename';
import { retypeKey } from '../../../runtime/project/keys/retype';
import { autoLayout, pinned, settled } from '../../../runtime/project/layout/arrange';
import { bottomOf } from '../../../runtime/project/layout/cards';
import { cardFor } from '../../../runtime/project/layout/scene';
import { overlapIn } from '../../../runtime/project/layout/testing/overlap';
import { keys, n, served, under } from '../../../runtime/testing/trees';
import { codec, editorOn, middleOf } from '../testing/editor';
import * as actions from './actions';
import { create, createAt, createRow, openingBeside, openingUnder, wrapIn } from './create';
import { typingNote, typingOver } from './typing';

const START = codec.write(
  treeOf({
    future: 'kept',
    keys: keys({ hurt: 'bool', health: ['float', 100] }),
    events: [{ name: 'Hit', set: { hurt: 'health < 30' } }],
    root: served(
      n('look:UpdateKey', { key: 'hurt', expression: 'health < 30' }),
      n(
        'top:Selector',
        {},
        under([n('d:Blackboard', { key: 'hurt', aborts: 'both' }), n('cool:Cooldown')], {
          ...n('flee:Idle'),
          future: [1],
        }),
        n(
          'constructor:StateMachine',
          {
            transitions: [
              { from: 'a', to: 'not', on: 'Hit' },
              { from: '*', to: 'a', when: 'hurt' },
            ],
          },
          n('a:Wait', { seconds: { key: 'health' } }),
          n('not:Inverter', {}, n('b:FromTheFuture', { any: 1 })),
        ),
      ),
    ),
    detached: [n('loose:ForceSuccess')],
    notes: [{ id: 'note', text: 'Why' }],
  }),
);

const nth = (list, i) => list[i % list.length];
const idsOf = ({ scene }) => scene.cards.flatMap((card) => card.face.parts.map(({ id }) => id));
const pointOn = (editor, i) => middleOf(editor.scene, nth(idsOf(editor), i));
const cardOn = (editor, i) => nth(editor.scene.cards, i);
const outputOf = (card) => ({ x: card.x, y: bottomOf(card) });
const name = (i) => nth(['hurt', 'health', 'two words', '__proto__'], i);
const oneNode = (act) => (editor, i, j) => actions.onlyPlace(editor) && act(editor, i, j);
const editKeys = (change) => (editor, i, j) => editor.commit('Keys', change(editor, i, j));

/** Each takes two arbitrary numbers, and acts on an arbitrary selection. */
const COMMANDS = {
  add: (editor) => create(editor, openingUnder(editor) ?? openingBeside(editor)),
  addAt: (editor, i, j) => createAt(editor, { x: i - 500.5, y: j }),
  addRow: (editor, i) => createRow(editor, nth(['decorator', 'service'], i)),
  dragAway: (editor, i, j) => editor.drag(pointOn(editor, i), { x: j - 500, y: i }),
  dragOnto: (editor, i, j) => editor.drag(pointOn(editor, i), pointOn(editor, j)),
  dragOntoLink: (editor, i, j) =>
    editor.drag(pointOn(editor, i), { x: cardOn(editor, j).x, y: cardOn(editor, j).y - 15 }),
  linkDown: (editor, i, j) => editor.drag(outputOf(cardOn(editor, i)), pointOn(editor, j)),
  linkUp: (editor, i, j) => editor.drag(cardOn(editor, i), pointOn(editor, j)),
  linkToNew: (editor, i, j) =>
    editor.drag(nth([outputOf(cardOn(editor, i)), cardOn(editor, i)], j), { x: j, y: -900 }),
  linkUnder: oneNode(
    (editor) => actions.onlyPlace(editor).slot === 'children' && actions.linkUnder(editor),
  ),
  unlink: (editor) => actions.detach(editor, editor.selection),
  shift: (editor, i) =>
    actions.canShift(editor, nth([-1, 1], i)) && actions.shift(editor, nth([-1, 1], i)),
  remove: (editor, i) => actions.remove(editor, i % 3 === 0),
  duplicate: actions.duplicateSelection,
  disable: actions.toggleDisabled,
  retype: (editor) => actions.selectedPlaces(editor).length > 0 && actions.retype(editor),
  wrap: (editor) => wrapIn(editor, editor.selection, 'Wrap'),
  stand: oneNode(actions.stand),
  sit: oneNode(actions.sit),
  paste(editor, i, j) {
    const clip = copy(pinned(editor.scene), editor.surroundings, editor.selection);
    editor.select([nth(idsOf(editor), i)]);
    return actions.pasteClip(
      editor,
      codec.read(codec.write(clip)).document,
      j % 2 ? openingUnder(editor) : undefined,
    );
  },
  extract: oneNode((editor) => {
    const path = `${editor.trees.size}.bt.json`;
    const result = extractSubtree(editor.tree, editor.surroundings, editor.selection[0], path);
    if (!result) return;
    expectWellFormed(result.subtree);
    editor.trees.set(path, result.subtree);
    editor.commit('Extract', settled(editor.scene, result.tree, guides));
  }),
  inline(editor) {
    const call = [...placesOf(editor.tree).values()].find(({ node }) => node.type === 'Subtree');
    if (!call) return;
    editor.select([call.node.id]);
    return actions.inline(editor);
  },
  autoLayout: (editor) => editor.commit('Auto layout', autoLayout(editor.scene, guides)),
  note: (editor, i, j) => typingNote(editor, { x: i, y: j }).keep('A “note”\non two lines'),
  type: (editor, i) =>
    editor.selection[0] && typingOver(editor, editor.selection[0]).keep(nth(['', 'Name'], i)),
  transition(editor, i, j) {
    const machine = editor.scene.cards.find(
      ({ node }) => node?.type === 'StateMachine' && node.children,
    )?.node;
    if (!machine) return;
    const added = {
      from: nth(machine.children, i).id,
      to: nth(machine.children, j).id,
      after: 'any',
    };
    editor.commit(
      'Transition',
      setParams(editor.tree, [machine.id], { transitions: [...transitionsOf(machine), added] }),
    );
  },
  addKey: editKeys(({ tree }, i, j) =>
    declare(tree, 'key', { name: name(i), type: nth(KEY_TYPES, j) }),
  ),
  renameKey: editKeys(({ tree, surroundings }, i, j) =>
    rename(tree, 'key', name(i), name(j), surroundings),
  ),
  retypeKey: editKeys(({ tree }, i, j) => retypeKey(tree, name(i), nth(KEY_TYPES, j), types)),
  deleteKey: editKeys(({ tree }, i) => undeclare(tree, 'key', name(i))),
  undo: (editor) => editor.tab.history.undo(),
  redo({ tab: { history } }) {
    history.undo();
    history.undo();
    history.redo();
  },
};

function expectWellFormed(tree) {
  const ids = [...nodesOf(branchesOf(tree)), ...tree.notes].map(({ id }) => id);
  const known = new Set([ROOT_ID, ...ids]);
  const faults = Object.keys(tree.layout).filter((id) => !known.has(id));
  if (known.size <= ids.length) faults.push('an id is used twice');
  for (const { node, slot } of placesOf(tree).values()) {
    const kind = types.get(node.type)?.kind ?? 'task';
    const decorates = kind === 'decorator' || kind === 'condition';
    const states = ['*', ...(node.children ?? []).map(({ id }) => id)];
    const most = slot !== 'children' || kind === 'task' ? 0 : decorates ? 1 : Infinity;
    const sound =
      (node.children?.length ?? 0) <= most &&
      (slot === 'services') === (kind === 'service') &&
      (slot !== 'decorators' || decorates) &&
      !((decorates || kind === 'service') && (node.decorators || node.services)) &&
      transitionsOf(node).every(({ from, to }) => states.includes(from) && states.includes(to));
    if (!sound) faults.push(node);
  }
  expect(faults).toEqual([]);
}

afterEach(() => vi.restoreAllMocks());

test('any edits leave a well-formed tree that reopens equal, is unsaved exactly when it differs, and undoes to the same bytes', async () => {
  // New ids must not make a failure differ between runs.
  vi.spyOn(Math, 'random').mockReturnValue(0);
  const number = fc.nat(999);
  const step = fc.tuple(
    fc.constantFrom(...Object.keys(COMMANDS)),
    number,
    number,
    fc.array(number, { minLength: 1, maxLength: 2 }),
  );
  const effective = new Set();

  const property = fc.asyncProperty(
    fc.array(step, { maxLength: 30, size: 'max' }),
    async (steps) => {
      const editor = editorOn(codec.read(START).document);
      const { history, dirty } = editor.tab;
      for (const [command, i, j, chosen] of steps) {
        const { tree: before, scene } = editor;
        editor.select([...new Set(chosen.map((k) => nth(idsOf(editor), k)))]);
        editor.pick = (choices) => nth(choices, i + j);
        await COMMANDS[command](editor, i, j);
        const { tree } = editor;
        if (tree === before) continue;
        effective.add(command);

        expectWellFormed(tree);
        const text = codec.write(tree);
        const reopened = codec.read(text).document;
        expect(codec.write(reopened)).toBe(text);
        expect(withDefaultsOut(reopened)).toEqual(withDefaultsOut(tree));
        expect(dirty.value).toBe(text !== START);
        expect(tree.future).toBe('kept');
        expect(findNode(tree, 'flee')?.future ?? [1]).toEqual([1]);
        for (const id of placesOf(tree).keys()) expect(cardFor(editor.scene, id)).toBeDefined();

        if (command === 'undo' || command === 'redo') continue;
        const isOneNew = (a, b) => scene.indexes.has(a.id) !== scene.indexes.has(b.id);
        expect(overlapIn(editor.scene, isOneNew), 'a new card lands on no other').toBeUndefined();
        history.undo();
        expect(editor.tree, 'one command is one step').toBe(before);
        history.redo();
      }
      while (history.undoLabel.value) history.undo();
      expect(codec.write(editor.tree)).toBe(START);
      expect(dirty.value).toBe(false);
    },
  );

  await fc.assert(property, { seed: 4, numRuns: 150 });
  expect([...effective].sort()).toEqual(Object.keys(COMMANDS).sort());
});

/** A parameter that is given its default means the same as one left out, which is how it is saved. */
function withDefaultsOut(tree) {
  return JSON.parse(
    JSON.stringify(tree, (_name, value) => {
      const specs = value?.params && types.get(value.type)?.params;
      if (!specs) return value;
      const given = Object.entries(value.params).filter(
        ([param, it]) => it !== specs[param]?.default,
      );
      return { ...value, params: given.length > 0 ? Object.fromEntries(given) : undefined };
    }),
  );
}
