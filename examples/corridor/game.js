// A game of one dimension: a guard (G, or ! in a chase) and a player (P) in a corridor.
import { readFileSync } from 'node:fs';
import { createWorld, Library } from 'espalier/runtime';

// The game owns its entities. A tree knows each by a number: here, its place in this list.
const [GUARD, PLAYER] = [0, 1];
const entities = [{ x: 2, heading: 1, moves: 0 }, { x: 29 }];

const library = new Library()
  .service('Sight', {
    params: { target: '' },
    run(agent, { params }) {
      const gap = Math.abs(entities[PLAYER].x - entities[agent.entity].x);
      if (gap < 8) agent.set(params.target, PLAYER);
      else agent.clear(params.target);
    },
  })
  .action('Patrol', (agent) => {
    const me = entities[agent.entity];
    if (me.x > 8) me.heading = -1;
    if (me.x < 2) me.heading = 1;
    me.x += me.heading * 2 * agent.dt;
    return 'running';
  })
  .action('MoveTo', {
    params: { target: '', speed: 3, within: 1, follow: false },
    enter: (agent) => entities[agent.entity].moves++,
    tick(agent, { params }) {
      const me = entities[agent.entity];
      const target = entities[agent.get(params.target)];
      if (!target) return 'failure';
      const gap = target.x - me.x;
      if (Math.abs(gap) <= params.within) return params.follow ? 'running' : 'success';
      me.x += Math.sign(gap) * params.speed * agent.dt;
      return 'running';
    },
    // An abort comes here too. It counts, since the next Move To may enter before this one exits.
    exit: (agent) => entities[agent.entity].moves--,
  });

const path = 'trees/guard.bt.json';
library.load(path, readFileSync(new URL(path, import.meta.url), 'utf8'));
const world = createWorld();
world.spawn(library.compile(path), GUARD);

for (let frame = 0; frame <= 8 * 60; frame++) {
  // The player comes near, and then runs off.
  entities[PLAYER].x += (frame < 4 * 60 ? -4 : 6) / 60;
  world.step(1 / 60);
  if (frame % 60 === 0) draw(frame / 60);
}

function draw(second) {
  const cells = Array(40).fill('.');
  cells[Math.round(entities[PLAYER].x)] = 'P';
  cells[Math.round(entities[GUARD].x)] = entities[GUARD].moves > 0 ? '!' : 'G';
  console.log(`${second} s  ${cells.join('')}`);
}
