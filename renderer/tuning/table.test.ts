import { expect, test } from 'vitest';
import { emptyKeySet } from '../../runtime/document/key-set';
import { seenBy } from '../../runtime/document/seen';
import { cellOf, columnsOf, parseCell, sliderOf, slidTo, straysOf } from './table';

const [SET, TREE] = ['set.keys.json', 'tree.bt.json'];
const set = {
  ...emptyKeySet(),
  keys: [
    { name: 'aim', type: 'float', value: 2, min: 0, max: 3 },
    { name: 'ammo', type: 'int', value: 5 },
    { name: 'nerve', type: 'float' },
  ],
  presets: [
    { name: 'Hard', values: { aim: { times: 0.7 }, ammo: { times: 1.5 }, nerve: { times: 2 } } },
    { name: 'Easy', values: { own: 1 } },
  ],
};
const tree = {
  ...emptyKeySet(),
  uses: [SET],
  keys: [{ name: 'own', type: 'int' }],
  presets: [{ name: 'Hard', values: { aim: { times: 0.5 } } }],
};
const seen = seenBy(tree, () => set, TREE);
const hasKey = (file, key) => file === TREE || key.file === SET;
const [aim, ammo, nerve, own] = seen.keys;
const [hard, easy] = columnsOf(seen);
const cell = (key, column) => cellOf(key, column, TREE, hasKey);

test('the layers of a preset apply in order, and a factor is stored as a write would be', () => {
  expect(cell(aim, hard)).toEqual({ given: { times: 0.5 }, before: 1.4, after: 0.7, file: TREE });
  expect(cell(ammo, hard).after).toBe(7);
  expect(cell(nerve, hard).after).toBeUndefined();
});

test('a change goes where the value is, or else to the preset, if its file has the key', () => {
  expect(cell(ammo, hard).file).toBe(SET);
  expect(cell(aim, easy)).toMatchObject({ given: undefined, after: 2, file: SET });
  expect(cell(own, easy)).toMatchObject({ given: undefined, file: TREE });
  expect(straysOf(seen, hasKey)).toEqual([{ preset: 'Easy', file: SET, key: 'own' }]);
});

test("a cell takes a number within the key's range, or in a preset a factor", () => {
  for (const text of ['x0.7', '× 0,7', '*.7', '0.7x'])
    expect(parseCell(text, aim, true)).toEqual({ value: { times: 0.7 } });
  expect(parseCell('2.5', aim, true)).toEqual({ value: 2.5 });
  expect(parseCell('4', aim, true).fault).toContain('3');
  expect(parseCell('x', aim, true).fault).toContain('factor');
  expect(parseCell('x2', aim, false).fault).toBe('Only a preset can multiply.');
});

test('a range gives a slider, which keeps a factor a factor', () => {
  expect(sliderOf(aim)).toEqual({ min: 0, max: 3, step: 0.1 });
  expect(sliderOf({ ...ammo, min: 0, max: 10 }).step).toBe(1);
  expect(sliderOf(ammo)).toBeUndefined();
  expect(slidTo(cell(aim, hard), 2.8)).toEqual({ times: 2 });
  expect(slidTo(cell(aim, easy), 2.8)).toBe(2.8);
});
