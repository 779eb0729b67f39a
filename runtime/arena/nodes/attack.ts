import type { Run } from '../../engine/run';
import type { NodeGuide } from '../../nodes/guide';
import { defineNode } from '../../nodes/node-type';
import { literal, word } from '../../nodes/wording';
import type { Field } from '../field';
import { damage } from '../health';
import { lengthOf, Segment } from '../space/segment';
import { turn, TURN_SPEED } from '../walking';
import { aimAt, aimless, arenaTask, DISTANCE, errand, failWith, gapWords, rounded } from './shared';

const line = new Segment();

const walledOff = (run: Run, field: Field) =>
  `a wall was in the way of its target, ${gapWords(run, field)}`;

export const attack = defineNode({
  type: 'Attack',
  kind: 'task',
  traits: { reaches: 'range' },
  params: {
    target: { type: 'key', access: 'read', accepts: ['entity'] },
    damage: { type: 'number', default: 10, min: 0 },
    range: { ...DISTANCE, default: 1.5 },
    seconds: { type: 'number', default: 0.6, min: 0 },
  },
  build: (args) => ({
    ...arenaTask((run, field, at) => {
      const victim = run.entityIn(args.target);
      if (!aimAt(run, field, args.target)) return aimless(run, args.target);
      if (field.isDown(victim)) return run.fail('its target had no health left');
      const { x, y } = field.bodies.columns;
      line.set(x[run.entity]!, y[run.entity]!, errand.x, errand.y, 0);
      const isNear = lengthOf(line.bx - line.ax, line.by - line.ay) <= run.amount(args.range);
      if (!isNear) {
        if (!run.traced) return 'failure';
        const range = rounded(run.amount(args.range));
        return run.fail(`its target was ${gapWords(run, field)}, beyond its range of ${range} m`);
      }
      if (field.walls.block(line)) return failWith(run, field, walledOff);
      errand.speed = TURN_SPEED;
      turn(field, run.entity, errand);
      if (!run.isDue(at)) return 'running';
      damage(run.world, field, victim, run.amount(args.damage), run.entity);
      return 'success';
    }, 8),
    duration: args.seconds,
    enter: (run, at) => run.startTimer(at, run.amount(args.seconds)),
    dueAt: (run, at) => run.heap.f64[at >> 3]!,
  }),
});

export const attackGuide: NodeGuide = {
  node: attack,
  title: 'Attack',
  group: 'Arena',
  icon: 'swords',
  aliases: ['Hit', 'Strike', 'Shoot', 'Damage'],
  help: 'Winds up, then damages an entity, which is sent the event Hit, and succeeds. Fails as soon as the entity is out of range, behind a wall, gone or out of health.',
  params: {
    target: { title: 'Target', help: 'The key that holds whom to attack.' },
    damage: { title: 'Damage', help: 'The health that a hit takes.' },
    range: { title: 'Range', help: 'How far it reaches, from centre to centre.', unit: 'm' },
    seconds: { title: 'Wind-up', help: 'The time until the hit lands.', unit: 's', usual: [0, 15] },
  },
  summary: (params) => `Hit ${word(params.target)} for ${literal(params.damage)}`,
  outcomes: () => ['running', 'success', 'failure'],
};
