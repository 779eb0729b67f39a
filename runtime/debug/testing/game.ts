import { onTestFinished } from 'vitest';
import { catalogueOf } from '../../catalogue';
import { Engine } from '../../engine/world';
import { Pack } from '../../loaded-pack';
import { LiveTrees } from '../../project/bake/live-trees';
import { Games } from '../games/games';
import { Connection } from '../link/connection';
import { EditorLink } from '../link/link';
import { plainText } from '../protocol';
import { MAIN, named } from './debug';

const textOf = (tree) =>
  JSON.stringify(
    tree.format
      ? tree
      : { format: 'espalier-tree', version: 2, ...(tree.type ? { root: tree } : tree) },
  );

/** Rests for `seconds`, again and again, unless `alarm` is set. */
export const sentry = (seconds = 1) => ({
  keys: [
    { name: 'alarm', type: 'bool', value: false },
    { name: 'fear', type: 'int', value: 0 },
  ],
  events: [{ name: 'Shot', set: { alarm: 'true' } }],
  root: named(
    'Brain:Selector',
    {},
    {
      ...named('Flee:Idle'),
      decorators: [
        { id: 'scared', type: 'Condition', params: { expression: 'alarm', aborts: 'both' } },
      ],
    },
    named('Rest:Wait', { seconds }),
  ),
});

export function projectOf(files) {
  const project = new LiveTrees(catalogueOf);
  for (const [path, file] of Object.entries(files)) project.set(path, textOf(file));
  return project;
}

/** Bytes wait in it until the editor's `pump`. */
class Wire extends Connection {
  waiting = [];

  get unsent() {
    return this.waiting.reduce((sum, { length }) => sum + length, 0);
  }

  send(bytes) {
    this.waiting.push(bytes);
  }

  close() {
    this.state = 'closed';
  }
}

/** An editor's side of the link, with games that dial it through memory, on a clock that moves only with them. */
export function editor(files = { [MAIN]: sentry() }, around = {}) {
  const project = projectOf(files);
  let [now, wires] = [0, []];
  const games = new Games({ project, now: () => now, ...around });
  const it = { isListening: true, isStalled: false, seen: {}, view: undefined, wires: () => wires };
  const links = [];

  function dial() {
    const wire = new Wire();
    wire.state = it.isListening ? 'open' : 'closed';
    const line = { send: (bytes) => wire.arrive(bytes), hangUp: () => wire.close() };
    if (it.isListening) wires.push(Object.assign(wire, { id: games.link(line) }));
    return wire;
  }

  function pump() {
    if (it.isStalled) return;
    for (const wire of wires) {
      for (const bytes of wire.waiting.splice(0)) games.hear(wire.id, bytes);
      if (wire.state === 'closed') games.lose(wire.id);
    }
    wires = wires.filter(({ state }) => state === 'open');
    games.work();
    const { view, anew, reports } = structuredClone(games.collect());
    it.view = view ?? it.view;
    if (anew) it.seen = {};
    for (const { type, body } of reports) it.seen[type] = body;
  }

  /** Lets this many milliseconds pass, in which no game steps. */
  function settle(milliseconds = 1600) {
    for (let turn = 0; turn < 8; turn++) {
      now += milliseconds / 8;
      pump();
      for (const link of links) if (link.world.hooks.includes(link)) link.idle();
    }
    pump();
    return it.seen;
  }

  function game({ agents = 1, pack = new Pack(project.pack()), tree = MAIN, ...options } = {}) {
    const world = new Engine();
    for (let i = 0; i < agents; i++) world.spawn(pack.tree(tree));
    function load(bytes) {
      const { tuned, swapped } = world.reload(bytes);
      return { tuned: tuned.length, swapped: swapped.length };
    }
    const link = new EditorLink(world, options, { dial, now: () => now, load });
    links.push(link);
    onTestFinished(() => link.close());
    /** The game's loop, at ten frames a second. */
    function frames(count, each) {
      for (let frame = 0; frame < count; frame++) {
        now += 100;
        each?.(frame);
        world.step(0.1);
        pump();
      }
    }
    return { world, link, pack, frames };
  }

  function send(...commands) {
    for (const command of commands) games.command(command);
    return settle();
  }

  const attend = (more) => send({ type: 'attend', interest: { agents: [], span: 30, ...more } });
  attend();
  return Object.assign(it, {
    games,
    game,
    settle,
    send,
    attend,
    edit(path, file) {
      project.set(path, textOf(file));
      games.edited();
    },
    breakAt: (...list) =>
      send({
        type: 'breakpoints',
        breakpoints: list.map((each, i) => ({ id: `b${i}`, tree: MAIN, ...each })),
      }),
    why: () => plainText(it.seen.why.aborts[0].sentence),
    event: () => plainText(it.seen.why.event),
    key: (name) => it.seen.agent.keys.find((key) => key.name === name).value,
    task: () => it.seen.agent.tasks.map(({ title }) => title).join(),
    names: () => it.view.entries.map(({ name, state }) => `${name}: ${state}`),
  });
}
