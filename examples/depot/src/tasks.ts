// The game's own code for the nodes that, in the editor, are the arena's. Every name here is checked
// against espalier.d.ts, and leaving out a node that the two trees need is a type error.
import type { Action, Agent, NodeCode } from 'espalier/pack';
import { bodyOf, makeNoise, othersNear, sees, turn, walk } from './bodies';
import { after } from './clock';
import type { Actions } from './espalier';
import { CAST, type Tree } from './level';
import { game } from './state';
import { ahead, distance, type Point } from './vectors';
import { hasRoom, isClear } from './walls';

const GOLDEN_ANGLE = 2.39996;
const ARM_LENGTH = 2;
const EARSHOT = 12;

/** Where the position or the entity in a key is. With no key, where the agent is. */
function placeIn(agent: Agent, key?: Actions['MoveTo']['target']): Point | undefined {
  if (!key) return bodyOf(agent.entity).at;
  const held = agent.isSet(key) ? agent.get(key) : null;
  if (held === null) return undefined;
  return typeof held === 'number' ? bodyOf(held).at : [held[0], held[1]];
}

const attack: Action<{ spent: number }, Actions['Attack']> = {
  state: { spent: 0 },
  tick(agent, { state, params: { target, damage, range, seconds } }) {
    const victim = agent.get(target);
    if (victim === null || bodyOf(victim).health <= 0) return agent.fail('it had no target');
    const [me, to] = [bodyOf(agent.entity), bodyOf(victim).at];
    const gap = distance(me.at, to);
    if (gap > range) return agent.fail('its target was {gap} m away', { gap });
    if (!isClear(me.at, to)) return agent.fail('crates were in the way');

    // What reaches further than the soldier's gun is thrown.
    const weapon = range <= ARM_LENGTH ? 'fist' : range > agent.get('range') ? 'grenade' : 'gun';
    turn(me, to, agent.dt);
    state.spent += agent.dt;
    me.aim = { weapon, at: to, progress: state.spent / seconds };
    if (state.spent < seconds) return 'running';
    game.blows.push({ weapon, by: agent.entity, victim, damage, from: me.at, to, time: game.time });
    return 'success';
  },
  exit: (agent) => delete bodyOf(agent.entity).aim,
};

export const tasks: NodeCode<Tree> = {
  actions: {
    Attack: attack,
    MoveTo(agent, { params: { target, speed, within, follow } }) {
      const [me, to] = [bodyOf(agent.entity), placeIn(agent, target)];
      if (!to) return agent.fail('it had nowhere to go');
      const progress = walk(me, to, speed, within, agent.dt);
      if (progress === 'blocked') return agent.fail('there was no way there');
      if (progress === 'walking') return 'running';
      turn(me, to, agent.dt);
      return follow ? 'running' : 'success';
    },
    Patrol(agent, { params: { speed, until } }) {
      const [me, { route }] = [bodyOf(agent.entity), CAST[agent.entity]!];
      const stop = route[me.stop];
      if (!stop) return agent.fail('it has no route');
      if (walk(me, stop, speed, 0.3, agent.dt) === 'walking') return 'running';
      me.stop = (me.stop + 1) % route.length;
      return until === 'nextPoint' ? 'success' : 'running';
    },
    MakeNoise(agent, { params }) {
      makeNoise(agent.entity, params.loudness * EARSHOT);
      return 'success';
    },
    Say: {
      async run(agent, { params: { text, seconds, wait }, signal }) {
        bodyOf(agent.entity).speech = { text, until: game.time + seconds };
        if (wait) await after(seconds, signal);
      },
    },
  },

  services: {
    Sight(agent, { params }) {
      const near = othersNear(agent.entity, bodyOf(agent.entity).at, params.sees);
      const seen = near.find((other) => sees(agent.entity, other));
      if (seen === undefined) return agent.clear(params.target);
      agent.set(params.target, seen);
      if (params.position) agent.set(params.position, bodyOf(seen).at);
    },
    Hearing(agent, { params, elapsed }) {
      const heard = game.noises.findLast(
        ({ by, at, radius, time }) =>
          game.time - time <= elapsed &&
          CAST[by]!.team !== CAST[agent.entity]!.team &&
          distance(at, bodyOf(agent.entity).at) <= radius,
      );
      if (heard) agent.set(params.position, heard.at);
    },
    ListEntities(agent, { params: { list, named, near, radius, limit } }) {
      const middle = placeIn(agent, near);
      if (!middle) return agent.set(list, []);
      const isNear = (other: number) => distance(middle, bodyOf(other).at) <= radius;
      agent.set(list, othersNear(agent.entity, middle, named).filter(isNear).slice(0, limit));
    },
    ListPoints(agent, { params: { list, near, radius, count, pattern } }) {
      const middle = placeIn(agent, near);
      if (!middle) return agent.set(list, []);
      // Each soldier's pattern is turned its own way, so that the squad spreads out.
      const first = agent.entity * GOLDEN_ANGLE;
      const spots = Array.from({ length: count }, (_, i) =>
        pattern === 'ring'
          ? ahead(middle, first + (i * 2 * Math.PI) / count, radius)
          : ahead(middle, first + i * GOLDEN_ANGLE, radius * Math.sqrt((i + 0.5) / count)),
      );
      agent.set(list, spots.filter(hasRoom));
    },
  },
};
