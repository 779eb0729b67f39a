import type { NodeGuide } from '../../nodes/guide';
import type { NodeType, NodeTypes } from '../../nodes/node-type';
import { attackGuide } from './attack';
import { broadcastGuide } from './broadcast';
import { faceGuide } from './face';
import { fleeGuide } from './flee';
import { hearingGuide } from './hearing';
import { listEntitiesGuide } from './list-entities';
import { listPointsGuide } from './list-points';
import { makeNoiseGuide } from './make-noise';
import { moveToGuide } from './move-to';
import { patrolGuide } from './patrol';
import { pickPointGuide } from './pick-point';
import { sayGuide } from './say';
import { sightGuide } from './sight';
import { wanderGuide } from './wander';

/** In the order of the create menu. */
export const ARENA_GUIDES: readonly NodeGuide[] = [
  sightGuide,
  hearingGuide,
  listEntitiesGuide,
  listPointsGuide,
  moveToGuide,
  patrolGuide,
  fleeGuide,
  wanderGuide,
  pickPointGuide,
  faceGuide,
  attackGuide,
  makeNoiseGuide,
  sayGuide,
  broadcastGuide,
];

export const ARENA_TYPES = ARENA_GUIDES.map((guide) => guide.node as NodeType);

/** The same, by name. */
export const ARENA: NodeTypes = new Map(ARENA_TYPES.map((type) => [type.type, type]));
