import { expect, test } from 'vitest';
import { checkExpression, suggest, withItem } from './assist';

const vocabulary = {
  keys: [
    { name: 'health', type: 'float' },
    { name: 'last seen', type: 'vec2' },
  ],
  timestamps: [{ name: 'LastHit' }],
};
const inserts = (text) => suggest(text, vocabulary)?.suggestions.map((each) => each.insert);

test('a value can be a key, a function or a literal word', () => {
  expect(inserts('1 < he')).toEqual(
    expect.arrayContaining(['health', '`last seen`', 'distance()', 'true']),
  );
  expect(inserts('')).not.toContain('and');
  expect(suggest('1 < he', vocabulary).from).toBe(4);
  expect(suggest('not `last s', vocabulary).from).toBe(4);
  expect(suggest('1 < 2 and not', vocabulary).from).toBe(10);
});

test('what precedes the caret narrows the choice', () => {
  expect(inserts('since(')).toEqual(['LastHit']);
  expect(inserts('isSet( h')).toEqual(['health', '`last seen`']);
  expect(inserts('`last seen`.')).toEqual(['x', 'y']);
  expect(inserts('health < 30 a')).toEqual(['and', 'or', 'xor']);
});

test('nothing is suggested inside text or a number', () => {
  expect(inserts('name == "he')).toBeUndefined();
  expect(inserts('health < 3.')).toBeUndefined();
});

test('a fault is found at its place, with the way to mend it', () => {
  expect(checkExpression('health = 3', vocabulary, 'bool')).toEqual([
    { severity: 'error', message: '"=" has no meaning here. Write == instead.', start: 7, end: 8 },
  ]);
  expect(checkExpression('health', vocabulary, 'bool')[0].message).toMatch(/must be true or false/);
  expect(checkExpression('health', vocabulary, 'int')).toEqual([]);
});

test('an undeclared name is a warning, and checking does not declare it', () => {
  for (const source of ['helth < 3', 'helth == "low"', 'never(helth)']) {
    expect(checkExpression(source, vocabulary, 'bool')).toMatchObject([{ severity: 'warning' }]);
  }
});

const alert = { name: 'Alert', options: ['Calm', 'On edge'] };
const cast = {
  enums: [alert],
  keys: [
    { name: 'alert', type: 'enum', enum: alert },
    { name: 'cover', type: 'list', item: 'vec2' },
  ],
  timestamps: [],
};
const insertsIn = (words, text) => suggest(text, words).suggestions.map((each) => each.insert);

test('an option is suggested whole, and alone after its enum', () => {
  expect(insertsIn(cast, 'alert == ')).toContain('Alert.`On edge`');
  expect(insertsIn(cast, 'alert == Alert.')).toEqual(['Calm', '`On edge`']);
  expect(checkExpression('alert > Alert.Calm', cast, 'bool')).toEqual([]);
  expect(checkExpression('alert > Alert.Clam', cast, 'bool')[0].severity).toBe('error');
});

test('item and random() are known only where they mean something', () => {
  const perItem = withItem(cast, 'cover');
  expect(checkExpression('item.x > 0', perItem, 'bool')).toEqual([]);
  expect(checkExpression('item', perItem, 'bool')[0].severity).toBe('error');
  expect(insertsIn(perItem, 'item.')).toEqual(['x', 'y']);
  expect(insertsIn(perItem, 'count(')).toEqual(['cover']);
  expect(insertsIn(cast, '')).not.toContain('item');
  expect(insertsIn(cast, '')).not.toContain('random()');
  expect(insertsIn({ ...cast, draws: true }, '')).toContain('random()');
  expect(checkExpression('random()', { ...cast, draws: true }, 'float')).toEqual([]);
});
