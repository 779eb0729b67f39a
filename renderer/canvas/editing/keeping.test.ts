import { describe, expect, test } from 'vitest';
import { catalogueOf } from '../../../runtime/catalogue';
import { loadNodeTypes } from '../../../runtime/document/node-types';
import { copy } from '../../../runtime/project/edit/clips';
import { extractSubtree } from '../../../runtime/project/edit/subtrees';
import { treeOf } from '../../../runtime/project/edit/testing/documents';
import { keys, n } from '../../../runtime/testing/trees';
import { editorOn } from '../testing/editor';
import { duplicateSelection, pasteClip, remove } from './actions';
import { wrapIn } from './create';

describe('an edit with a caveat', () => {
  const clip = treeOf({
    keys: keys({ hp: ['int', 5] }),
    root: n('Check', { expression: 'hp > 1' }),
  });
  const open = (hp) => editorOn(treeOf({ keys: keys(hp ? { hp } : {}), root: n('top:Sequence') }));

  test.each([true, false])('is made only if the designer agrees (%s)', async (agrees) => {
    const editor = Object.assign(open(['int', 9]), { agrees });
    await pasteClip(editor, clip);
    expect(editor.asked).toEqual([[expect.stringMatching(/"hp" would start as 9, and not as 5/)]]);
    expect(editor.tree.detached).toHaveLength(agrees ? 1 : 0);
  });

  test('asks about the calling trees too', async () => {
    const editor = Object.assign(open(), { caveatsElsewhere: async () => ['For a caller'] });
    await pasteClip(editor, clip);
    expect(editor.asked).toEqual([['For a caller']]);
  });

  test('does not undo what was edited while it asked', async () => {
    const editor = open(['int', 9]);
    const pasting = pasteClip(editor, clip);
    editor.commit('Comment', { ...editor.tree, comment: 'Later' });
    await pasting;
    expect(editor.tree).toMatchObject({ comment: 'Later', detached: [] });
    expect(editor.refusals).toHaveLength(1);
  });
});

describe.each(['StateMachine', 'Stances'])('the arrows of a %s', (type) => {
  const nodes = [{ type: 'Stances', kind: 'composite', playsAs: { type: 'StateMachine' } }];
  const file = { format: 'espalier-nodes', version: 1, nodes };
  const catalogue = catalogueOf(
    new Map([['a.nodes.json', loadNodeTypes('a.nodes.json', file).document]]),
  );
  const transitions = [
    { from: 'a', to: 'b', after: 'any' },
    { from: 'b', to: 'c', after: 'any' },
  ];
  const machine = n(`m:${type}`, { transitions }, n('a:Idle'), n('b:Idle'), n('c:Idle'));

  const EDITS = {
    duplicate: duplicateSelection,
    paste: (editor) => pasteClip(editor, copy(editor.tree, editor.surroundings, ['m'])),
    wrap: (editor) => wrapIn(editor, ['b'], 'Wrap'),
    extract: ({ tree, surroundings, commit }) =>
      commit('Extract', extractSubtree(tree, surroundings, 'b', 'b.bt.json').tree),
    delete: (editor) => remove(editor, true, 'Delete', ['c']),
  };

  test.each([
    ['duplicate', [2, 2]],
    ['paste', [2, 2]],
    ['wrap', [2]],
    ['extract', [2]],
    ['delete', [1]],
  ])('follow their states through %s', async (edit, counts) => {
    const editor = editorOn(treeOf(n('top:Sequence', {}, machine)), catalogue);
    editor.select(['m']);
    await EDITS[edit](editor);
    const machines = editor.scene.cards.filter(({ node }) => node?.type === type);
    // A transition is drawn only between two of its machine's states.
    expect(machines.map(({ face }) => face.arrows.length)).toEqual(counts);
    expect(machines.map(({ node }) => node.params.transitions.length)).toEqual(counts);
  });
});
