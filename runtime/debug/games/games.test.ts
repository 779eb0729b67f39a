import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { attachedNodes } from '../../document/tree';
import { Pack } from '../../loaded-pack';
import { FeedTrees } from '../record/trees';
import { MAIN, named, sampleProject } from '../testing/debug';
import { editor, projectOf, sentry } from '../testing/game';
import { rebuildDocuments } from './rebuild';

const secondsShown = ({ trees }) => trees[MAIN].root.children[1].params.seconds;

test('two games are linked at once, and the debugger goes between them and the arena', () => {
  const app = editor();
  app.game({ name: 'Server', agents: 2 });
  const second = app.game({ name: 'Server', agents: 3 });
  expect(app.settle().roster).toHaveLength(2);
  expect(app.names()).toEqual(['Server: linked', 'Server 2: linked']);
  app.games.useArena(true);
  expect([app.settle(), app.view.shown]).toEqual([{}, undefined]);
  app.breakAt({ on: 'enter', node: 'Rest' });
  second.frames(2);
  expect([app.settle().roster.length, app.view.shown.name]).toEqual([3, 'Server 2']);
});

test('a game that has gone can be played back, and one that returns has the same agent watched', () => {
  const app = editor();
  const first = app.game({ agents: 2 });
  app.settle();
  app.send({ type: 'watch', agent: 1 });
  first.frames(50);
  first.link.close();
  app.settle();
  expect(app.view.shown).toMatchObject({ state: 'ended', can: [] });
  expect(app.send({ type: 'resume' }).status).toMatchObject({ playing: true, at: 16 });
  expect(app.settle(4000).status).toMatchObject({ playing: false, at: 50 });

  app.game({ agents: 2 });
  expect(app.settle().status).toMatchObject({ watched: 1, end: 0 });
  expect(app.names()).toEqual(['Game: ended', 'Game: linked']);
});

test('a game that is back before its old line has ended takes its own place', () => {
  const app = editor();
  const first = app.game();
  app.settle();
  app.game();
  app.settle(400);
  first.link.close();
  app.settle();
  expect([app.names(), app.view.shown.state]).toEqual([['Game: ended', 'Game: linked'], 'linked']);
});

test('a long session begins a new feed, and only the one before is kept', () => {
  const app = editor(undefined, { mostWeight: 15_000 });
  const { frames } = app.game();
  frames(400);
  app.settle();
  expect(app.names()).toEqual(['Game: ended', 'Game: linked']);
  expect(app.seen.status.start).toBeGreaterThan(250);
  expect(app.games.recording().bytes.length).toBeLessThan(15_000);
});

describe('an edit', () => {
  function running() {
    const app = editor();
    const game = app.game({ agents: 2 });
    game.frames(5);
    return { app, ...game };
  }

  test('to a number is tuned in place, and the moments before it show the old tree', () => {
    const { app, frames } = running();
    app.edit(MAIN, sentry(8));
    app.edit(MAIN, sentry(9));
    frames(30);
    expect(secondsShown(app.settle())).toBe(9);
    expect(app.view.shown).toMatchObject({ differing: [], lastEdit: { tuned: 2, swapped: 0 } });
    expect(app.seen.timeline.bars).toMatchObject([{ title: 'Rest', status: 'running' }]);
    expect(secondsShown(app.send({ type: 'seek', at: 4 }))).toBe(1);
  });

  test('at a breakpoint is shown at once, and the game stays held', () => {
    const { app, link, frames } = running();
    app.breakAt({ on: 'enter', node: 'Rest' });
    frames(10);
    app.edit(MAIN, sentry(9));
    expect([secondsShown(app.settle()), link.held]).toEqual([9, true]);
  });

  test('to the shape starts agents over, and one to the layout sends nothing', () => {
    const { app } = running();
    app.edit(MAIN, { ...sentry(), layout: { Rest: [5, 5] } });
    expect(app.settle().trees[MAIN].layout.Rest).toEqual([5, 5]);
    expect(app.view.shown.lastEdit).toBeUndefined();
    app.edit(MAIN, named('Sleep:Idle'));
    app.settle();
    expect(app.view.shown.lastEdit).toMatchObject({ tuned: 0, swapped: 2 });
  });

  test('with an error, or for which the game has no code, changes nothing and says why', () => {
    const { app } = running();
    app.edit(MAIN, sentry(-1));
    expect(secondsShown(app.settle())).toBe(1);
    expect(app.view.shown.lastEdit.refusal).toMatch(/main.bt.json.*seconds/);
    const nodes = [{ type: 'Bark', kind: 'task' }];
    app.edit('dog.nodes.json', { format: 'espalier-nodes', version: 1, nodes });
    app.edit(MAIN, named('Woof:Bark'));
    app.settle();
    expect(app.view.shown.lastEdit.refusal).toContain('Bark');
    expect([app.view.shown.differing, app.task()]).toEqual([[MAIN], 'Rest']);
  });

  test('is not sent to a game of another project', () => {
    const app = editor();
    const pack = new Pack(projectOf({ 'other.bt.json': sentry(3) }).pack());
    app.game({ pack, tree: 'other.bt.json' });
    app.settle();
    app.edit(MAIN, sentry(2));
    app.settle();
    expect([app.view.shown.foreign, app.view.shown.lastEdit]).toEqual([
      ['other.bt.json'],
      undefined,
    ]);
  });
});

test('a game with another version shows that one, until it is sent the project’s', () => {
  const app = editor();
  app.game({ pack: new Pack(projectOf({ [MAIN]: sentry(3) }).pack()) });
  expect([secondsShown(app.settle()), app.view.shown.differing]).toEqual([3, [MAIN]]);
  app.games.sendPack();
  expect([secondsShown(app.settle()), app.view.shown.differing]).toEqual([1, []]);
});

test('trees that are rebuilt from the sample’s pack have the nodes of its files, each in its place', () => {
  const sample = sampleProject();
  const project = projectOf({});
  const paths = ['tree', 'keySet', 'nodeTypes', 'script'].flatMap(sample.filesOf);
  for (const path of paths) {
    project.set(path, readFileSync(new URL(`../../../assets/sample/${path}`, import.meta.url)));
  }
  const trees = new FeedTrees(Infinity);
  trees.addPack(project.pack());
  const outline = (tree) =>
    [...attachedNodes(tree)].map(({ id, name, children = [] }) => [id, name, children.length]);
  const rebuilt = new Pack(project.pack()).index.pack.trees.flatMap(({ hash, keys }) =>
    keys.some(({ scope }) => scope === 'borrowed')
      ? []
      : Object.entries(rebuildDocuments(trees.add(hash), project.guides())),
  );
  expect(rebuilt.length).toBeGreaterThan(sample.filesOf('tree').length);
  for (const [path, tree] of rebuilt) expect(outline(tree)).toEqual(outline(sample.get(path)));
});
