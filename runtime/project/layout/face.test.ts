import { expect, test } from 'vitest';
import { keys, n } from '../../testing/trees';
import { guides, treeOf } from '../edit/testing/documents';
import { faceOf } from './face';
import { fittedName, sharedStarts, wrap } from './text';

function wordsOn(node, members = {}) {
  const tree = treeOf({ root: node, ...members });
  const { title, summary } = faceOf(guides, tree.root, tree).body;
  return `${title.text}\n${summary.text}`.trim().replaceAll('\u00a0', ' ').split('\n');
}

test('a card shows each setting that is not its default, and none twice', () => {
  expect(wordsOn(n('Wait', { seconds: 3 }))).toEqual(['Wait 3 s']);
  expect(wordsOn(n('MoveTo', { target: 'home', speed: 2 }))).toEqual(['Move to home at 2 m/s']);
  expect(wordsOn(n('MoveTo', { target: 'home', speed: 2, within: 4 }))).toEqual([
    'Move to home at 2 m/s',
    'within: 4 m',
  ]);
  const call = n('Subtree', { tree: 'a.bt.json', keys: { lead: 'noise' }, values: { pace: 2 } });
  expect(wordsOn(call)).toEqual(['Subtree', 'Run a', 'lead = noise', 'pace = 2']);
});

test('of the built-in types, no switch, choice or number can be changed without its card changing', () => {
  for (const [type, guide] of guides) {
    for (const [name, spec] of Object.entries(guide.node.params)) {
      const other = {
        bool: !spec.default,
        number: 77,
        choice: spec.options?.find((it) => it !== spec.default),
      }[spec.type];
      const base = name === 'retrigger' ? { aborts: 'self' } : {};
      const params = { ...base, [name]: other };
      if (other === undefined || guide.params[name]?.applies?.(params) === false) continue;
      expect(wordsOn(n(type, params)), `${type}.${name}`).not.toEqual(wordsOn(n(type, base)));
    }
  }
});

test('an option of an enum has no quotes, and text has', () => {
  const node = n('SetKey', { key: 'mood', value: 'Calm' });
  const enums = [{ name: 'Mood', options: ['Calm'] }];
  const asEnum = { enums, keys: [{ name: 'mood', type: 'enum', of: 'Mood' }] };
  expect(wordsOn(node, asEnum)[1]).toBe('mood = Calm');
  expect(wordsOn(node, { keys: keys({ mood: 'string' }) })[1]).toBe('mood = "Calm"');
});

test('a long score is shown whole', () => {
  const scores = [
    'ammo / magazine',
    'distance(self, target)',
    'health',
    'since(lastShot)',
    'cover',
  ];
  const node = {
    id: 'a',
    type: 'Idle',
    scores: scores.map((expression) => ({ expression, curve: [[0, 1]] })),
  };
  const { summary } = faceOf(guides, node).body;
  expect([summary.lines > 4, summary.isCut]).toEqual([true, undefined]);
});

test('a long word breaks between its parts, and never within a letter', () => {
  expect(wrap('NavigateWithReplanning', 13, 120)).toEqual(['NavigateWith', 'Replanning']);
  expect(wrap('👩‍🚒'.repeat(4), 13, 80)).toEqual(['👩‍🚒👩‍🚒', '👩‍🚒👩‍🚒']);
});

test('a name is cut where it still tells two apart', () => {
  const names = [
    'Walk to the north gate',
    'Walk to the south gate',
    'Reload the rifle quickly',
    'ComputePathToPose',
    'ComputePathThroughPoses',
  ];
  const shared = sharedStarts(names);
  expect(names.map((name) => fittedName(name, shared.get(name), 10, 64, 1)[0])).toEqual([
    '…north gate',
    '…south gate',
    'Reload the…',
    '…ToPose',
    '…ThroughP…',
  ]);
});
