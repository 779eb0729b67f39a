import { expect, test, useApp } from '../harness/test';
import { button, card, choose, combobox, enter, group, node, properties } from './project';
import { saved, select, textbox, tree } from './project';

const HOME = 'game.nodes.json';

const getApp = useApp({
  open: HOME,
  files: {
    [HOME]: {
      format: 'espalier-nodes',
      version: 1,
      nodes: [
        {
          type: 'Approach',
          kind: 'task',
          params: [
            { name: 'goal', type: 'key', accepts: ['vec2'] },
            { name: 'gait', type: 'enum', of: 'Gait', default: 'Walk' },
            { name: 'barks', type: 'list', of: 'string' },
          ],
        },
      ],
    },
    'cast.keys.json': {
      format: 'espalier-keys',
      version: 1,
      enums: [{ name: 'Gait', options: ['Walk', 'Sneak'] }],
      keys: [{ name: 'post', type: 'vec2', value: [4, 0] }],
    },
    'guard.bt.json': tree({
      uses: ['cast.keys.json'],
      root: node('Go', 'Approach', { goal: 'post' }),
    }),
  },
});

test("a team's task gets a summary, plays as Move To, and takes an enum's option", async () => {
  const app = getApp();
  const { page } = app;
  const form = page.getByRole('form', { name: 'Node type Approach' });
  await enter(textbox(form, 'Summary'), '{gait} to {goal}');
  await button(group(form, 'Parameter gait'), 'Details').click();
  await choose(combobox(form, 'Plays as'), 'Move To');
  await expect(page.getByRole('dialog')).toContainText('plays as MoveTo');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog')).toBeHidden();
  expect((await saved(app, HOME)).nodes[0].playsAs).toEqual({
    type: 'MoveTo',
    from: { target: 'goal' },
  });

  await app.open('guard.bt.json');
  await select(app, 'Go');
  await choose(combobox(properties(app), 'Gait'), 'Sneak');
  await expect(card(app, 'Go')).toContainText('Sneak to post');
});
