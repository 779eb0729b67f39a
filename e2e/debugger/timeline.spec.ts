import { expect, test, useApp } from '../harness/test';
import { enter, node, tree, violations } from '../panels/project';
import { expectStatus, openDebugger, press } from './play';

const hurt = {
  id: 'hurt',
  type: 'Condition',
  params: { expression: 'health < 30', aborts: 'both' },
};

const app = useApp({
  open: 'trio.scene.json',
  files: {
    'wary.bt.json': tree({
      keys: [{ name: 'health', type: 'float', value: 80 }],
      root: node('Brain', 'Selector', undefined, {
        children: [node('Flee', 'Idle', undefined, { decorators: [hurt] }), node('Rest', 'Idle')],
      }),
    }),
    'trio.scene.json': {
      format: 'espalier-scene',
      version: 2,
      size: [20, 20],
      entities: ['Ant', 'Bee', 'Cat'].map((name, index) => ({
        name,
        position: [2 * index, 0],
        behaviourTree: { tree: 'wary.bt.json', squad: 'Trio' },
      })),
    },
  },
});

test('the timeline shows states, a pinned key and a squad, and a click on it watches that agent then', async () => {
  const window = await openDebugger(app());
  await app().resize([1280, 720], window);
  const timeline = window.getByRole('region', { name: 'Timeline' });
  const lane = (name: string) => timeline.getByRole('slider', { name, exact: true });
  const expectText = (name: string, text: RegExp) =>
    expect(lane(name)).toHaveAttribute('aria-valuetext', text);
  const watched = window
    .getByRole('listbox', { name: 'Agents' })
    .getByRole('option', { selected: true });

  await press(window, 'Play');
  await expectText('State of Ant', /^Rest, step \d{2,}/);
  await press(window, 'Pause');
  await expect(window.getByRole('button', { name: 'Continue' })).toBeVisible();
  const board = window.getByRole('region', { name: 'Blackboard' });
  await board.getByRole('button', { name: 'Pin health' }).press('Enter');
  await enter(board.getByRole('textbox', { name: 'health' }), '10');
  await expectText('Plot of health', /^10,/);
  await press(window, 'Step forward');
  await expectText('State of Ant', /^Flee,/);

  await press(window, 'Add agents to the timeline');
  await window.getByRole('menuitem', { name: 'Add its squad, Trio' }).click();
  await expectText('State of Cat', /^Rest,/);
  await expect(lane('Plot of health')).toHaveText(/80\s*10/);
  expect(await violations({ page: window })).toEqual([]);

  await lane('State of Bee').press('ArrowLeft');
  await expect(watched).toContainText('Bee');
  await expectText('Plot of health', /^80, step 0,/);

  await timeline.getByRole('group', { name: 'Ant' }).getByTitle('Rest aborted').click();
  await expect(watched).toContainText('Ant');
  await expectStatus(window, 'Rest', 'Aborted');
  await expectStatus(window, 'Flee', 'Running');
  await expect(window.getByRole('group', { name: 'Why' })).toContainText('Flee took over');

  await press(window, 'Remove Cat from the timeline');
  await expect(timeline.getByRole('group')).toHaveCount(2);
});
