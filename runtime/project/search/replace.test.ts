import { expect, test } from 'vitest';
import { keys, n } from '../../testing/trees';
import { linesOf, projectOf, sceneWith } from '../index/testing/project';

const make = () =>
  projectOf({
    'main.bt.json': {
      keys: keys({ hp: ['int', 9], life: ['int', 1], plan: ['string', 'fight.bt.json'] }),
      events: [{ name: 'Hit', set: { life: 'hp - 1' } }],
      root: n(
        'top:Sequence',
        {},
        { ...n('call:Subtree', { tree: 'fight.bt.json' }), name: 'Fight', comment: 'Costs hp' },
        n('test:Check', { expression: 'min(hp, life) > 0' }),
      ),
    },
    'fight.bt.json': { keys: keys({ hp: ['int', 9] }), root: n('drop:ClearKey', { key: 'hp' }) },
    'hurt.lua': 'Blackboard:SetInt("hp", 1)\nlocal tree = "fight.bt.json"\n',
  });
const replacing = (text, to, leftOut?) => ({ kind: 'replaceText', query: { text }, to, leftOut });
const tagsOf = (files) => files.flatMap(({ hits }) => hits.map(({ tag }) => tag));

test('a path that would name a missing file stays, wherever it is written', () => {
  const project = make();
  const plan = project.refactor(replacing('Fight', 'Combat'));
  expect(linesOf(plan.edits)).toEqual(['main.bt.json: Fight: name']);
  expect(tagsOf(plan.review)).toEqual(Array(3).fill('would name a missing file'));
});

test('a path may become that of another file', () => {
  const project = make();
  project.set('Combat.bt.json', n('Idle'));
  expect(project.refactor(replacing('Fight', 'Combat')).review).toEqual([]);
});

test.each([
  ['life', '“life” would be declared twice'],
  ['max hp', 'would break the expression'],
  ['a+b', 'would break the expression'],
  ['true', 'would break the expression'],
])('a key that cannot become "%s" stays in every file', (to, reason) => {
  const plan = make().refactor(replacing('hp', to));
  expect(linesOf(plan.edits)).toEqual(['main.bt.json: Fight: comment']);
  expect(tagsOf(plan.review)).toContain(reason);
  expect(plan.review.map(({ path }) => path)).toEqual([
    'fight.bt.json',
    'main.bt.json',
    'hurt.lua',
  ]);
});

test.each([
  ['min', 'least'],
  ['> 0', '>'],
])('an expression stays where "%s" as "%s" would break it', (text, to) => {
  const plan = make().refactor(replacing(text, to));
  expect([plan.edits, tagsOf(plan.review)]).toEqual([[], ['would break the expression']]);
});

test('a sound replacement lists nothing', () => {
  const plan = make().refactor(replacing('hp', 'health'));
  expect([tagsOf(plan.edits).length, plan.review, plan.affected]).toEqual([7, [], []]);
});

test('a hit can be left out, and what that breaks is listed', () => {
  const project = make();
  const [declared] = project.ask('plan', replacing('life', 'lives')).edits[0].hits;
  const plan = project.refactor(replacing('life', 'lives', [declared.id]));
  expect(project.get('main.bt.json').keys[1].name).toBe('life');
  expect(project.get('main.bt.json').events[0].set).toEqual({ lives: 'hp - 1' });
  expect(plan.affected[0].hits[0].parts[0]).toContain('"lives" is not declared');
});

test('a scene or a scenario that would keep the old name of a key or an event is listed', () => {
  const project = make();
  project.set('yard.scene.json', sceneWith('main.bt.json', { life: 3 }));
  project.set('other.bt.json', n('Idle'));
  project.set('other.scene.json', sceneWith('other.bt.json', { life: 3 }));
  project.set('hit.scenario.json', {
    scene: 'yard.scene.json',
    inputs: [{ type: 'send', at: 0, entity: 'Bot', event: 'Hit' }],
    expectations: [{ type: 'key', entity: 'Bot', key: 'life', value: 8, to: 1 }],
  });
  const broken = (...args) => linesOf(project.ask('plan', replacing(...args)).affected);
  expect(broken('life', 'vigour')).toContain(
    'hit.scenario.json: Expectation 1: keeps the old name',
  );
  // A name so near the old one gives each file a warning of its own.
  expect(broken('life', 'lives')).toEqual([
    'hit.scenario.json: Line 1: warning',
    'yard.scene.json: Line 1: warning',
  ]);
  expect(broken('Hit', 'Struck')).toEqual(['hit.scenario.json: Input 1: keeps the old name']);
});

test('replacing a key in one file lists the subtree and the script that shared it', () => {
  const query = { text: 'hp', path: 'main.bt.json' };
  const plan = make().ask('plan', { kind: 'replaceText', query, to: 'health' });
  expect(plan.affected.map(({ path }) => path)).toEqual(['fight.bt.json', 'hurt.lua']);
});

test('a script that would stop compiling is listed', () => {
  const plan = make().ask('plan', replacing('local', 'let'));
  expect(linesOf(plan.affected)).toEqual(['hurt.lua: Line 2: error']);
});
