import { expect, test } from 'vitest';
import { keys } from '../../testing/trees';
import { play, shown } from '../testing/play';

const treeWith = (declared) => ({
  tree: { enums: [{ name: 'Alert', options: ['Calm', 'Combat'] }], keys: keys(declared) },
});

// prettier-ignore
test.each([
  ['int', '{ 1.9, -2 }', [1, -2], '1 -2'],
  ['bool', '{ true, false }', [true, false], 'true false'],
  ['string', '{ "a", "" }', ['a', ''], 'a '],
  ['Alert', '{ "Combat", "Calm" }', ['Combat', 'Calm'], 'Combat Calm'],
  ['vec2', '{ Vec2.new(1, 2), Vec3.new(3, 4, 5) }', [[1, 2], [3, 4]], 'Vec2(1, 2) Vec2(3, 4)'],
])('a list of %s is written from a table and read as one', (item, table, value, printed) => {
  const script = `Blackboard:SetList("l", ${table}) print(table.unpack(Blackboard:GetList("l")))`;
  const { world, agent, logs } = play(script, treeWith({ l: `list of ${item}` })).step();
  expect([world.get(agent, 'l'), logs[0].replaceAll('\t', ' ')]).toEqual([value, printed]);
});

test('in a list of entities, none is false', () => {
  const copy = 'local l = Blackboard:GetList("l") l[3] = l[1] Blackboard:SetList("l", l)';
  const options = treeWith({ l: ['list of entity', [null, 0]] });
  expect(shown('l[2] == CurrentEntity, Blackboard:GetList("l")[3]', copy, options)).toBe(
    'true false',
  );
});

test("an option and a tree's path are strings", () => {
  const options = treeWith({ e: 'enum of Alert', t: ['tree', 'main.bt.json'] });
  const script = 'local first = Blackboard:GetString("e") Blackboard:SetString("e", "Combat")';
  const printed = shown(
    'first, Blackboard:GetString("e"), Blackboard:GetString("t")',
    script,
    options,
  );
  expect(printed).toBe('Calm Combat main.bt.json');
});

test.each([
  ['SetString("e", "Asleep")', 'Key "e" takes one of Calm, Combat, not "Asleep".'],
  ['GetInt("e")', 'Key "e" is enum, not int. Use GetString and SetString.'],
  ['GetString("l")', 'Key "l" is list, not string. Use GetList and SetList.'],
  ['SetList("l", { 1, "2" })', 'Item 2 of the list for "l" is not int.'],
  ['SetList("l", many)', 'The list for "l" is longer than the limit of 256 items.'],
  ['SetList("l", 1)', 'Argument 2 of Blackboard:SetList must be a table, not a number.'],
  ['SetList("new", {})', 'There is no key "new". A list must be declared in a tree.'],
])('%s is refused', (call, message) => {
  const script = `local many = {} for i = 1, 257 do many[i] = i end Blackboard:${call}`;
  const { errors, world, agent } = play(
    script,
    treeWith({ e: 'enum of Alert', l: ['list of int', [7]] }),
  ).step();
  expect([errors[0], world.get(agent, 'l')]).toEqual([`a.lua:1: ${message}`, [7]]);
});
