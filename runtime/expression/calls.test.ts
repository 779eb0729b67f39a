import { expect, test } from 'vitest';
import { compile, keys, n, play, served } from '../testing/trees';
import { namesIn } from './uses';

const DECLARED = {
  enums: [
    { name: 'Alert', options: ['Calm', 'In combat'] },
    { name: 'Axis', options: ['x', 'y'] },
  ],
  keys: keys({
    alert: 'enum of Alert',
    axis: ['enum of Axis', 'y'],
    l: ['list of int', [1]],
    count: ['int', 2],
    who: ['entity', 7],
    at: ['vec2', [3, 4]],
    out: 'double',
  }),
};
const checking = (expression) => ({ ...DECLARED, root: n('a:Check', { expression }) });

test.each([
  'alert < Alert.`In combat` and axis == Axis.y',
  'count(l) < count',
  'not (clamp(0 / 0, 0, 1) >= 0)',
  'mod(5.5, -2) == -0.5 and floor(-0.5) == -1',
  'if(false, "a", "b") == "b" and if(true, at, -at).y == 4',
  'dt() == 0.1',
  'keyOf(self, count) == 2 and keyOf(who, count) == 0 and keyOf(who, who) != who',
])('%s', (expression) => {
  expect(play(checking(expression)).step()).toBe('enter a, success a');
});

test.each([
  ['alert == "Calm"', 'must be an option of Alert, but it is text', 'Write it like Alert.Calm.'],
  ['alert == Axis.x', 'must be an option of Alert, but it is an option of Axis', 'Alert.Calm'],
  ['alert == Alert.Asleep', 'Alert has no option "Asleep"', 'Use one of Calm, In combat.'],
  ['alert == Mood.Calm', 'Expected x, y or z', 'declare the enum "Mood"'],
  ['alert + 1 > 0', 'but it is an option of Alert', 'Use a number'],
  ['l == l', 'Lists cannot be compared', 'count(list)'],
  ['count(stray) > 0', '"stray" is not declared', 'Add it to the blackboard.'],
  ['contains(l, "1")', 'must be a number, but it is text', 'Use a number'],
  ['if(true, 1, "a") == 1', 'the second must be a number', 'Use a number'],
  ['random() < 0.5', 'only where its value is written', 'Set Key'],
  ['dt(1) > 0', 'dt takes no arguments, not 1', 'Give it no arguments.'],
  ['keyOf(who, 1) > 0', 'keyOf takes the name of a key', 'Write the name alone'],
])('%s is refused', (expression, message, remedy) => {
  const errors = compile(checking(expression)).problems.filter((it) => it.severity === 'error');
  expect(errors).toMatchObject([
    { message: expect.stringContaining(message), remedy: expect.stringContaining(remedy) },
  ]);
});

test('a key wins over an enum of its name', () => {
  const tree = { ...checking('Axis.y == 2'), keys: keys({ Axis: ['vec2', [1, 2]] }) };
  expect(play(tree).step()).toBe('enter a, success a');
});

test('visible asks the host about two positions, but not about an entity that is gone', () => {
  const asked = [];
  const host = {
    locate: (entity, out, at) => entity === 0 && out.set([1, 2, 9], at),
    visible: (points, from, to) =>
      asked.push([...points.slice(from, from + 3), ...points.slice(to, to + 3)]) > 0,
  };
  const tree = checking('visible(self, at) and not visible(self, who)');
  expect(play(tree, host).step()).toBe('enter a, success a');
  expect(asked).toEqual([[1, 2, 0, 3, 4, 0]]);
  expect(play(tree, { locate: host.locate }).step(), 'with no host to ask').toBe(
    'enter a, failure a',
  );
});

test("dt() in an event's set is the step's during a step, and 0 between steps", () => {
  const events = [{ name: 'Tick', set: { out: 'dt()' } }];
  const run = play({ ...DECLARED, events, root: n('SendEvent', { event: 'Tick' }) });
  run.step();
  expect(run.get('out')).toBe(0.1);
  run.world.send(run.agent, 'Tick');
  expect(run.get('out')).toBe(0);
});

test("a service's random() comes before its deviation's", () => {
  const drawing = (deviation) =>
    served(n('UpdateKey', { key: 'out', expression: 'random()', deviation }), n('Idle'));
  const [steady, uneven] = [0, 0.2].map((deviation) =>
    play({ ...DECLARED, root: drawing(deviation) }),
  );
  for (const run of [steady, uneven]) run.step();
  expect(uneven.get('out')).toBe(steady.get('out'));
  expect(steady.get('out')).toBeGreaterThan(0);
});

test("an enum is no key, item is none for each item, and keyOf's is another agent's", () => {
  const names = namesIn('keyOf(if(a, b, item), hp) > min(x, y) and e == Alert.Calm', true);
  const told = names.map(({ name, isElsewhere }) => (isElsewhere ? `their ${name}` : name));
  expect(told).toEqual(['a', 'b', 'their hp', 'x', 'y', 'e']);
});
