import { describe, expect, test } from 'vitest';
import { guides, treeOf } from '../../../runtime/project/edit/testing/documents';
import { arrowsIn, linksIn } from '../../../runtime/project/layout/routes';
import { boundsOf, boxOf, encloses, inputOf } from '../../../runtime/project/layout/cards';
import { cardFor, cardsIn, sceneOf } from '../../../runtime/project/layout/scene';
import { n, under } from '../../../runtime/testing/trees';
import {
  attending,
  fitted,
  following,
  isUnderCorner,
  READABLE_ZOOM,
  showing,
  toScreen,
  toWorld,
  viewOf,
  raising,
} from './camera';
import { hitAt } from './hit';
import { opening, openingFolds } from './opening';
import { reachOf, zoneOf } from './reach';
import { walk } from './walk';

const sceneFor = (members, folds) => sceneOf(treeOf(members), guides, folds);
const leaves = (count) => Array.from({ length: count }, () => n('Idle'));
const EVERYWHERE = { left: -1e9, top: -1e9, right: 1e9, bottom: 1e9 };

test('a folded branch is neither drawn nor hit', () => {
  const scene = sceneFor(n('top:Selector', {}, n('a:Idle')), new Set(['top', 'a']));
  const { x, y } = cardFor(scene, 'a');
  expect(cardsIn(scene, EVERYWHERE).map(({ id, folded }) => [id, folded])).toEqual([
    ['', false],
    ['top', true],
  ]);
  expect(hitAt(scene, { x, y: y + 20 }, 1, true).kind).toBe('nothing');
});

test('of 5,000 cards and links, a view holds a handful', () => {
  const scene = sceneFor(n('Sequence', {}, ...leaves(5000)));
  const view = { left: 50_000, right: 51_000, top: 0, bottom: 700 };
  expect(cardsIn(scene, view).length).toBeLessThanOrEqual(36);
  expect(linksIn(scene, view).length).toBeLessThanOrEqual(37);
  expect(linksIn(scene, view).some((child) => child.x > view.right)).toBe(true);
});

test('a tree opens whole if it can be read so, and otherwise at its Root', () => {
  const size = { width: 900, height: 700 };
  const small = sceneFor(n('Sequence', {}, ...leaves(5)));
  expect(toScreen(opening(small, size), { x: small.bounds.left, y: 0 }).x).toBeGreaterThan(0);
  const large = sceneFor(n('Sequence', {}, ...leaves(100)));
  const camera = opening(large, size);
  expect(camera.zoom).toBeGreaterThanOrEqual(READABLE_ZOOM);
  expect(toScreen(camera, large.cards[0])).toEqual({ x: 450, y: 24 });
});

describe('a tree that is too large to read whole', () => {
  const size = { width: 900, height: 700, corner: { width: 180, height: 130 } };
  const branch = (id, count) =>
    n(
      `${id}:Selector`,
      {},
      ...Array.from({ length: count }, (_, i) => n(`${id}${i}:Sequence`, {}, ...leaves(3))),
    );
  const root = n('top:Selector', {}, branch('a', 4), branch('b', 4), branch('c', 4));

  test('opens with its top two levels in view, and a small one with nothing folded', () => {
    const folds = openingFolds(sceneFor(root), guides, size);
    const scene = sceneFor(root, new Set(folds));
    expect(scene.shown.map(({ id }) => id)).toEqual(['', 'top', 'a', 'b', 'c']);
    const camera = opening(scene, size);
    expect(camera.zoom).toBe(1);
    expect(encloses(viewOf(camera, size), scene.bounds)).toBe(true);
    expect(openingFolds(sceneFor(branch('a', 4)), guides, size)).toEqual([]);
  });

  test('has nothing under the minimap, once fitted or when a card is brought into view', () => {
    const scene = sceneFor(branch('a', 4));
    const low = { ...size, height: 420 };
    expect(
      isUnderCorner(fitted(scene.bounds, { ...low, corner: undefined }), low, scene.shown),
    ).toBe(true);
    expect(isUnderCorner(fitted(scene.bounds, low, scene.shown), low, scene.shown)).toBe(false);
    const box = { left: 700, right: 892, top: 600, bottom: 650 };
    const camera = showing({ x: 0, y: 0, zoom: 1, zoomY: 1 }, box, size);
    expect(isUnderCorner(camera, size, box)).toBe(false);
    expect(encloses(viewOf(camera, size), box)).toBe(true);
  });

  test('zooms out to show the whole active path', () => {
    const scene = sceneFor(root);
    const cards = ['top', 'c', 'c3'].map((id) => cardFor(scene, id));
    const path = boundsOf(cards);
    const camera = attending({ x: 0, y: 0, zoom: 1, zoomY: 1 }, path, boxOf(cards[2]), size);
    expect(encloses(viewOf(camera, size), path)).toBe(true);
  });
});

test('the arrow keys go up and down a stack and leave it sideways, and its links end on the left', () => {
  const stack = (...ids) => n(`${ids.join('')}:Sequence`, {}, ...ids.map((id) => n(`${id}:Idle`)));
  const scene = sceneFor(n('Selector', {}, stack('a', 'b', 'c'), stack('d', 'e', 'f')));
  const from = (id) => ['up', 'down', 'left', 'right'].map((way) => walk(scene, id, way));
  expect(from('a')).toEqual(['abc', 'b', undefined, 'd']);
  expect(from('e')).toEqual(['d', 'f', 'a', undefined]);
  const card = cardFor(scene, 'e');
  const { x, y } = inputOf(card);
  expect(hitAt(scene, { x, y }, 1, true)).toEqual({ kind: 'input', card });
  expect(hitAt(scene, { x: x - 14, y }, 1, true)).toEqual({ kind: 'link', card });
});

describe('what a decorator can interrupt', () => {
  function shaded(params, parent = 'Selector', type = 'Blackboard') {
    const guarded = under(n(`d:${type}`, params), n('own:Sequence', {}, n('inner:Idle')));
    const siblings = [
      n('earlier:Idle'),
      n('not:Inverter', {}, guarded),
      n('later:Sequence', {}, n('deep:Idle')),
      { ...n('off:Idle'), disabled: true },
    ];
    const scene = sceneFor(n('Selector', {}, n(parent, {}, ...siblings), n('uncle:Idle')));
    const reach = reachOf(scene, guides, 'd');
    const inZone = (zone) =>
      scene.cards
        .filter((card) => zoneOf(reach, card) === zone)
        .map(({ id }) => id)
        .join(' ');
    return [inZone('own'), inZone('lower')];
  }

  test('follows its abort mode, through standing decorators, and reaches only its siblings', () => {
    expect(shaded({})).toEqual(['', '']);
    expect(shaded({ aborts: 'self' })).toEqual(['not own inner', '']);
    expect(shaded({ continuous: true })).toEqual(['not own inner', '']);
    expect(shaded({ aborts: 'lowerPriority' }, 'Sequence', 'Cooldown')).toEqual(['', 'later deep']);
    expect(shaded({ aborts: 'both' })).toEqual(['not own inner', 'later deep']);
  });

  test('has no lower priorities under a parent that allows none', () => {
    expect(shaded({ aborts: 'both' }, 'Parallel')).toEqual(['not own inner', '']);
  });
});

test('transitions are drawn between their states with no label over another, and bad ones are left out', () => {
  const ids = ['a', 'b', 'c'];
  const pairs = ['*', ...ids].flatMap((from) =>
    ids.map((to) => ({ from, to, when: 'a_long_name < 100000' })),
  );
  const transitions = [...pairs, null, 7, { from: 'a', to: 'typo' }];
  const scene = sceneFor(n('StateMachine', { transitions }, ...ids.map((id) => n(`${id}:Idle`))));
  const arrows = arrowsIn(scene, EVERYWHERE);
  expect(arrows).toHaveLength(pairs.length);
  for (const { points, to, labelBox: a } of arrows) {
    expect(Math.abs(points.at(-1).x - to.x)).toBeLessThan(to.face.width / 2);
    const covering = arrows.filter(
      ({ labelBox: b }) => a.top === b.top && a.left < b.right && b.left < a.right,
    );
    expect(covering).toHaveLength(1);
  }
});

test('from afar a wide tree keeps its height, and a zoom holds the point under the pointer', () => {
  const size = { width: 900, height: 700 };
  const scene = sceneFor(n('top:Sequence', {}, ...leaves(5000)));
  const far = fitted(scene.bounds, size);
  const top = cardFor(scene, 'top');
  const pointer = toScreen(far, { x: top.x, y: top.y + 10 });
  expect(pointer.y - toScreen(far, scene.cards[0]).y).toBeGreaterThan(30);
  expect(hitAt(scene, toWorld(far, { ...pointer, x: pointer.x + 30 }), far.zoom, true).card).toBe(
    top,
  );

  const ratio = 1 / far.zoom;
  const about = (axis) => pointer[axis] - (pointer[axis] - far[axis]) * ratio;
  const near = following(far, { x: about('x'), y: about('y'), zoom: 1 }, { zoom: 1, zoomY: 1 });
  expect(toWorld(near, pointer).y).toBeCloseTo(top.y + 10);
});

test('an unfolded branch rises clear of the minimap, but never out of the top', () => {
  const camera = { x: 0, y: 0, zoom: 1, zoomY: 1 };
  const size = { width: 900, height: 700, corner: { width: 200, height: 150 } };
  const yFor = (box) => raising(camera, { left: 100, top: 400, ...box }, size).y;
  expect(yFor({ right: 600, bottom: 650 })).toBe(0);
  expect(650 + yFor({ right: 800, bottom: 650 })).toBeLessThan(550);
  expect(400 + yFor({ right: 800, bottom: 2000 })).toBeGreaterThan(0);
});
