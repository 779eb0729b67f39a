import { expect, test } from 'vitest';
import { withWrites } from '../document/event-writes';
import { traitsOf } from '../document/traits';
import { emptyTree, ROOT_ID } from '../document/tree';
import { readTree, writeTree } from '../document/tree-file';
import { changesForCallers } from '../project/edit/callers';
import { copy, paste } from '../project/edit/clips';
import { link } from '../project/edit/links';
import { findNode, placesOf } from '../project/edit/places';
import { renameCaveats } from '../project/edit/rename-caveats';
import { nodeToRow, rowToNode } from '../project/edit/rows';
import { extractSubtree, inlineSubtree, sharingSet } from '../project/edit/subtrees';
import { onlyGroups, wrapNodes } from '../project/edit/wrapping';
import { rename } from '../project/keys/rename';
import { indexUses } from '../project/keys/uses';
import { MAIN } from './testing/case';
import { Dice } from './testing/dice';
import { EVENTS, randomWrite } from './testing/random-keys';
import { compiled, randomProject, sharedNames, surroundingsOf } from './testing/random-project';
import { Tally, TEAM_TYPES, traceOf } from './testing/random-project';
import { seeds } from './testing/random-run';

const PROJECTS = seeds(60).map((seed) => {
  const project = randomProject(seed);
  const shared = sharedNames(project);
  // The game sets only keys that the tree has.
  const isFor = ({ set = {} }) => Object.keys(set).every((key) => shared.has(key));
  return { ...project, inputs: project.inputs.filter(isFor), shared };
});

const withTrees = (project, trees) => ({ ...project, trees: { ...project.trees, ...trees } });
const saved = (tree) => readTree(MAIN, writeTree(tree, TEAM_TYPES), TEAM_TYPES).document;
const cardsOf = (tree) => [...placesOf(tree).values()].filter(({ slot }) => slot === 'children');
const anyPath = (dice) => dice.pick(MAIN, MAIN, MAIN, 'outer.bt.json');

/**
 * Holds an edit to "the same trace, or a caveat". `edit` gives the project after it, or nothing
 * where it does not apply. It may give another project to compare with, and other keys to watch.
 */
function holds(title, mostWarned, edit) {
  test(title, { timeout: 600_000 }, () => {
    const tally = new Tally();
    for (const project of PROJECTS) {
      const made = edit(project, new Dice(project.seed), surroundingsOf(project));
      if (!made) continue;
      const { before = project, after, caveats = [], watched = project.shared } = made;
      const traces = [before, after].map((it) => traceOf(it, watched));
      tally.add(project.seed, caveats.length > 0, ...traces);
    }
    const share = tally.shareWarned(title);
    expect(tally.silent.slice(0, 5)).toEqual([]);
    expect(tally.edits).toBeGreaterThan(PROJECTS.length / 4);
    expect(share).toBeLessThanOrEqual(mostWarned);
  });
}

/** All that the editor says of an edit to the tree at a path. */
function saidOf({ caveats, joined, ifCalled = [] }, project, path) {
  if (path === MAIN) return caveats;
  if (!joined) return [...caveats, ...ifCalled];
  const callers = new Map([[MAIN, project.trees[MAIN]]]);
  return [...caveats, ...changesForCallers({ ...joined, path }, callers, surroundingsOf(project))];
}

function extracted(project, dice, path) {
  const { node } = dice.pick(...cardsOf(project.trees[path]));
  const around = surroundingsOf(project);
  const copying = extractSubtree(project.trees[path], around, node.id, 'new.bt.json');
  const made = (dice.chance(0.7) && sharingSet(copying, around, 'new.keys.json')) || copying;
  const after = withTrees(
    { ...project, sets: { ...project.sets, 'new.keys.json': made.set } },
    { [path]: made.tree, 'new.bt.json': saved(made.subtree) },
  );
  return { after, call: made.ids[0] };
}

holds('extracting keeps the trace', 0, (project, dice) => extracted(project, dice, anyPath(dice)));

holds(
  'editing the caller’s events does the same after an extract as without it',
  0,
  (project, dice) => {
    const { after } = extracted(project, dice, MAIN);
    const [write, setOn] = [Object.values(randomWrite(dice)), dice.pick(...EVENTS)];
    const edited = (it) => {
      const tree = it.trees[MAIN];
      const events = tree.events.map((event) => withWrites(event, [write]));
      const timestamps = tree.timestamps.map(({ name }) => ({ name, setOn }));
      return withTrees(it, { [MAIN]: { ...tree, events, timestamps } });
    };
    return compiled(edited(project)).template && { before: edited(project), after: edited(after) };
  },
);

holds('inlining what was extracted brings the trace back', 0, (project, dice) => {
  const { after, call } = extracted(project, dice, MAIN);
  const { tree, caveats } = inlineSubtree(after.trees[MAIN], surroundingsOf(after), call);
  return tree && { after: withTrees(after, { [MAIN]: tree }), caveats };
});

holds('inlining keeps the trace, or says what it cannot', 0.45, (project, dice, around) => {
  const path = anyPath(dice);
  const call = dice.pick(...cardsOf(project.trees[path]).filter(({ node }) => node.params?.tree));
  const made = call && inlineSubtree(project.trees[path], around, call.node.id);
  if (!made?.tree) return undefined;
  const after = withTrees(project, { [path]: saved(made.tree) });
  return { after, caveats: saidOf(made, project, path) };
});

/** A branch of the main tree, run by itself, and pasted under the Root of `target`. */
function pasted(project, dice, target) {
  const [source, around] = [project.trees[MAIN], surroundingsOf(project)];
  const root = dice.chance(0.3) ? source.root : dice.pick(...cardsOf(source)).node;
  const whenFinished = root === source.root ? source.whenFinished : undefined;
  // A tree's own presets go only with the whole of it.
  const presets = root === source.root ? project.presets : [];
  project = { ...project, presets };
  const before = withTrees(project, { [MAIN]: { ...source, root, whenFinished } });
  if (!compiled(before).template) return undefined;
  const { tree, ids, caveats } = paste(target, around, saved(copy(source, around, [root.id])));
  const after = withTrees(project, { [MAIN]: link(tree, TEAM_TYPES, ROOT_ID, ids[0]) });
  return { before, after, caveats };
}

holds('a branch that is pasted into an empty tree keeps its trace', 0, (project, dice) => {
  const made = pasted(project, dice, emptyTree());
  if (!made) return undefined;
  // A set also brings keys that the branch never meets. With no set, Ping no longer draws, which shifts later draws.
  const tree = made.after.trees[MAIN];
  const { key, timestamp } = indexUses(tree, surroundingsOf(project));
  const watched = [...sharedNames(made.after)].filter((it) => key.has(it) || timestamp.has(it));
  const inputs = project.inputs.filter(({ send }) => send !== 'Ping' || tree.uses);
  const [before, after] = [made.before, made.after].map((it) => ({ ...it, inputs }));
  return { ...made, before, after, watched: new Set(watched) };
});

holds(
  'so does one that is pasted among other keys and events, or it says why not',
  0.8,
  (project, dice) => {
    const { uses, values, enums, keys, events, timestamps } = project.trees['inner.bt.json'];
    const target = {
      ...emptyTree(),
      ...{ uses, values, enums },
      keys: keys.filter(() => dice.chance(0.2)),
      events,
      timestamps,
    };
    // A key may be renamed, so the game only sends events.
    const made = pasted(
      { ...project, presets: [], inputs: project.inputs.filter((it) => it.send) },
      dice,
      target,
    );
    return made && { ...made, watched: new Set() };
  },
);

holds(
  'pasting leaves the trace of the tree that it is pasted into, or says why not',
  0.6,
  (project, dice, around) => {
    const source = project.trees[dice.pick(MAIN, 'inner.bt.json')];
    const clip = copy(source, around, [dice.pick(...cardsOf(source)).node.id]);
    const path = anyPath(dice);
    const made = paste(project.trees[path], around, clip);
    const caveats = saidOf(made, project, path);
    if (source === project.trees[path]) expect(caveats).toEqual([]);
    return { after: withTrees(project, { [path]: made.tree }), caveats };
  },
);

function wrapped(project, path, ids, type) {
  const wrapper = { id: 'wrapper', type };
  expect(onlyGroups(project.trees[path], TEAM_TYPES, ids, TEAM_TYPES.get(type))).toBe(true);
  const made = wrapNodes(project.trees[path], surroundingsOf(project), ids, wrapper);
  return { after: withTrees(project, { [path]: made.tree }), caveats: saidOf(made, project, path) };
}

holds('wrapping a node keeps the trace, or says what it cannot', 0.4, (project, dice) => {
  const path = anyPath(dice);
  const type = dice.pick('Sequence', 'Selector', 'Priority', 'TeamReactiveSequence');
  return wrapped(project, path, [dice.pick(...cardsOf(project.trees[path])).node.id], type);
});

holds('so does wrapping the top of a subtree', 0.45, (project, dice) => {
  const path = dice.pick('outer.bt.json', 'inner.bt.json');
  return wrapped(project, path, [project.trees[path].root.id], dice.pick('Sequence', 'Selector'));
});

holds('so does wrapping siblings in their parent’s type', 0.6, (project, dice) => {
  const isFit = ({ node }) => traitsOf(TEAM_TYPES.get(node.type)).goesOn && node.children?.[1];
  const parent = dice.pick(...cardsOf(project.trees[MAIN]).filter(isFit))?.node;
  if (!parent) return undefined;
  const ids = new Set(dice.several(2, 3, () => dice.pick(...parent.children).id));
  return wrapped(project, MAIN, [...ids], parent.type);
});

holds('turning a decorator into a row or a node keeps the trace', 0, (project, dice) => {
  const tree = project.trees[MAIN];
  const id = dice.pick(...placesOf(tree).keys());
  const turn = findNode(tree, id).children ? nodeToRow : rowToNode;
  return { after: withTrees(project, { [MAIN]: turn(tree, TEAM_TYPES, id) }) };
});

holds(
  'renaming in one tree alone keeps its trace, or says what it cannot',
  0.45,
  (project, dice, around) => {
    const [of, from] = dice.pick(
      ...['a', 'b', 'n', 'm', 'f'].map((name) => ['key', name]),
      ['event', 'Hit'],
      ['timestamp', 'Saw'],
    );
    const tree = project.trees[MAIN];
    const renamed = (name) => (name === from ? 'renamed' : name);
    const inputs = project.inputs.map(({ step, send, set = {} }) => ({
      step,
      send: renamed(send),
      set: Object.fromEntries(Object.entries(set).map(([key, value]) => [renamed(key), value])),
    }));
    return {
      after: withTrees(
        { ...project, inputs },
        { [MAIN]: rename(tree, of, from, 'renamed', around) },
      ),
      caveats: renameCaveats(tree, of, from, 'renamed', around),
      watched: new Set(),
    };
  },
);
