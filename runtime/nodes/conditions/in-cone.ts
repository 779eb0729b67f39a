import { PLACE_TYPES, VECTOR_TYPES } from '../../expression/values';
import type { NodeGuide } from '../guide';
import { defineNode } from '../node-type';
import { CONDITION_PARAMS } from '../shared-params';
import { literal, word } from '../wording';
import { measure, offset } from './offset';

/** Keeps a target exactly on the cone's edge inside it, whichever way the cosine rounds. */
const EDGE = 1e-9;

export const inCone = defineNode({
  type: 'InCone',
  kind: 'condition',
  params: {
    origin: { type: 'key', access: 'read', accepts: PLACE_TYPES, optional: true },
    direction: { type: 'key', access: 'read', accepts: VECTOR_TYPES },
    target: { type: 'key', access: 'read', accepts: PLACE_TYPES },
    halfAngle: { type: 'number', default: 45, min: 0, max: 180 },
    ...CONDITION_PARAMS,
  },
  build: ({ origin, direction, target, halfAngle }) => ({
    test(run) {
      measure(run, origin, target);
      run.load(direction, offset, 3);
      let dot = 0;
      let far = 0;
      let long = 0;
      for (let i = 0; i < 3; i++) {
        dot += offset[i]! * offset[3 + i]!;
        far += offset[i]! ** 2;
        long += offset[3 + i]! ** 2;
      }
      const cosine = Math.cos((run.amount(halfAngle) * Math.PI) / 180) - EDGE;
      return long > 0 && dot >= cosine * Math.sqrt(far * long);
    },
  }),
});

export const inConeGuide: NodeGuide = {
  node: inCone,
  title: 'In Cone',
  icon: 'cone',
  help: 'Lets its branch in when a target lies inside a cone of endless length.',
  params: {
    origin: {
      title: 'Origin',
      help: 'The tip of the cone: a point or an entity. Left empty, the agent itself.',
    },
    direction: {
      title: 'Direction',
      help: 'Where the cone points. With a zero vector nothing is inside.',
    },
    target: { title: 'Target', help: 'A point or an entity.' },
    halfAngle: { title: 'Half angle', help: 'From the middle of the cone to its edge.', unit: '°' },
  },
  summary: ({ direction, target, halfAngle }) =>
    `${word(target)} within ${literal(halfAngle)}° of ${word(direction)}`,
};
