import type { Run } from '../../engine/run';
import type { NodeGuide } from '../../nodes/guide';
import { defineNode } from '../../nodes/node-type';
import { word } from '../../nodes/wording';
import type { Field } from '../field';
import { Disc, lengthOf, Segment } from '../space/segment';
import { UNDER_WAY, walk } from '../walking';
import { aimAt, arenaTask, DISTANCE, errand, metres, PLACE, SPEED, SPEED_GUIDE } from './shared';
import { failWith, gapWords, spotWords } from './shared';

/** How far it runs before it looks for a way again. */
const DASH = 3;
/** Cosines and sines of the turns away from straight that it weighs, the smallest first. */
// prettier-ignore
const TURNS = new Float64Array([1, 0, 0.866, 0.5, 0.866, -0.5, 0.5, 0.866, 0.5, -0.866, 0, 1, 0, -1, -0.4, 0.917, -0.4, -0.917]);

const disc = new Disc();
const way = new Segment();

/** Writes to `out` the open spot nearby that is furthest from the errand's. False when cornered. */
function pickDash(field: Field, entity: number, out: Float64Array, at: number): boolean {
  const { x, y, faceX, faceY, radius } = field.bodies.columns;
  const gap = lengthOf(x[entity]! - errand.x, y[entity]! - errand.y);
  const awayX = gap > 0 ? (x[entity]! - errand.x) / gap : faceX[entity]!;
  const awayY = gap > 0 ? (y[entity]! - errand.y) / gap : faceY[entity]!;
  let furthest = gap + 0.2;
  let found = false;
  for (let i = 0; i < TURNS.length; i += 2) {
    const dx = (awayX * TURNS[i]! - awayY * TURNS[i + 1]!) * DASH;
    const dy = (awayX * TURNS[i + 1]! + awayY * TURNS[i]!) * DASH;
    field.walls.pushOut(disc.set(x[entity]! + dx, y[entity]! + dy, radius[entity]!));
    const distance = lengthOf(disc.x - errand.x, disc.y - errand.y);
    if (
      distance <= furthest ||
      field.walls.block(way.set(x[entity]!, y[entity]!, disc.x, disc.y, 0))
    )
      continue;
    furthest = distance;
    out[at] = disc.x;
    out[at + 1] = disc.y;
    found = true;
  }
  return found;
}

const cornered = (run: Run, field: Field) =>
  `it was cornered, with the threat ${gapWords(run, field)}`;
const barred = () => `its way to ${spotWords()} was barred`;

export const flee = defineNode({
  type: 'Flee',
  kind: 'task',
  params: { from: PLACE, distance: { ...DISTANCE, default: 10 }, speed: { ...SPEED, default: 4 } },
  // Its bytes: the end of the dash that is under way, and whether there is one.
  build: ({ from, distance, speed }) =>
    arenaTask((run, field, at) => {
      if (!aimAt(run, field, from)) return 'success';
      const { entity } = run;
      const { x, y } = field.bodies.columns;
      if (lengthOf(x[entity]! - errand.x, y[entity]! - errand.y) >= run.amount(distance))
        return 'success';
      const { f64 } = run.heap;
      const dash = at >> 3;
      const nearsEnd = lengthOf(f64[dash]! - x[entity]!, f64[dash + 1]! - y[entity]!) < DASH / 2;
      if ((f64[dash + 2] === 0 || nearsEnd) && !pickDash(field, entity, f64, dash))
        return failWith(run, field, cornered);
      f64[dash + 2] = 1;
      errand.x = f64[dash]!;
      errand.y = f64[dash + 1]!;
      errand.speed = run.amount(speed);
      errand.within = 0.1;
      return walk(field, entity, errand) === UNDER_WAY ? 'running' : failWith(run, field, barred);
    }, 24),
});

export const fleeGuide: NodeGuide = {
  node: flee,
  title: 'Flee',
  group: 'Arena',
  icon: 'rabbit',
  aliases: ['Run Away', 'Escape', 'Retreat'],
  help: 'Runs away from a position or an entity. Succeeds once far enough, or with nothing to flee from. Fails when cornered.',
  params: {
    from: { title: 'From', help: 'The key that holds what to flee from.' },
    distance: { title: 'Distance', help: 'How far is far enough.', unit: 'm' },
    speed: SPEED_GUIDE,
  },
  summary: ({ from, distance }) => `Flee ${metres(distance)} from ${word(from)}`,
  outcomes: () => ['running', 'success', 'failure'],
};
