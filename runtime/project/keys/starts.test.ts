import { expect, test } from 'vitest';
import { keys, project } from '../../testing/trees';
import { homeOfStart } from './starts';

const { sources } = project(
  {
    uses: ['a.keys.json'],
    keys: keys({ own: ['float', 1] }),
    values: { ammo: 3 },
    presets: [
      { name: 'Sniper', values: { aim: 2 } },
      { name: 'Hard', values: { aim: { times: 0.5 }, ammo: { times: 2 } } },
    ],
  },
  {
    sets: { 'a.keys.json': { keys: keys({ aim: ['float', 1], ammo: ['int', 9] }) } },
    trees: { 'sub.bt.json': { keys: keys({ deep: 'int' }) } },
  },
);

function keep(name, value, more = {}) {
  const files = { treeAt: sources.tree, keySetAt: sources.keySet };
  const agent = { trees: ['main.bt.json', 'sub.bt.json'], presets: [], laterPresets: [], ...more };
  const home = homeOfStart(name, value, files, agent);
  const edited = home.file && home.change(sources.tree(home.file) ?? sources.keySet(home.file));
  return { ...home, edited };
}

test('a value is kept where the agent gets its start from', () => {
  expect(keep('own', 5)).toMatchObject({ file: 'main.bt.json', edited: { keys: [{ value: 5 }] } });
  expect(keep('aim', 5).edited.keys).toMatchObject([{ name: 'aim', value: 5 }, { value: 9 }]);
  expect(keep('ammo', 5).edited.values).toEqual({ ammo: 5 });
  expect(keep('deep', 5).file).toBe('sub.bt.json');
  expect(keep('aim', 5, { presets: ['Sniper'] }).edited.presets[0].values).toEqual({ aim: 5 });
  expect(keep('aim', 5, { presets: ['Sniper'], isGiven: true }).file).toBeUndefined();
});

test('a preset that multiplies is allowed for', () => {
  const home = keep('aim', 5, { presets: ['Sniper'], laterPresets: ['Hard'] });
  expect(home).toMatchObject({ preset: 'Sniper', value: 10, times: 0.5 });
  expect(keep('ammo', 5, { presets: ['Hard'] }).refusal).toMatch(/^Presets multiply ammo by 2\./);
});

test('a key that no file declares is refused', () => {
  expect(keep('made', 5).refusal).toMatch(/declares made/);
});
