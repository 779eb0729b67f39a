import { expect, test } from 'vitest';
import { emptyKeySet } from '../../document/key-set';
import { dropFromPresets, removePreset, setInPreset, setStart } from './overrides';

const set = { ...emptyKeySet(), keys: [{ name: 'hp', type: 'int', value: 9 }] };
const user = { ...emptyKeySet(), uses: ['set.keys.json'], keys: [{ name: 'own', type: 'int' }] };
const start = (document, name, value) => setStart(document, name, value, () => set);

test("a set's key is overridden, until it is given the set's value or none", () => {
  const overridden = start(user, 'hp', 5);
  expect(overridden).toStrictEqual({ ...user, values: { hp: 5 } });
  expect(start(overridden, 'hp', 9)).toStrictEqual(user);
  expect(start(overridden, 'hp', undefined)).toStrictEqual(user);
  expect(start(user, 'own', 1).keys).toEqual([{ name: 'own', type: 'int', value: 1 }]);
});

test('a preset comes with its first value, and outlasts its last', () => {
  expect(setInPreset(user, 'Hard', 'hp', undefined)).toStrictEqual(user);
  const hard = setInPreset(setInPreset(user, 'Hard', 'hp', { times: 2 }), 'Hard', 'toString', 1);
  expect(hard.presets).toEqual([{ name: 'Hard', values: { hp: { times: 2 }, toString: 1 } }]);
  const emptied = setInPreset(dropFromPresets(hard, 'hp'), 'Hard', 'toString', undefined);
  expect(emptied.presets).toStrictEqual([{ name: 'Hard', values: {} }]);
  expect(removePreset(hard, 'Hard')).toStrictEqual(user);
});
