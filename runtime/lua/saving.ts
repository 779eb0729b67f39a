import type { TreeChange } from '../engine/api';
import { visitRunning } from '../engine/inspect';
import { withinNested } from '../engine/nested';
import type { Run } from '../engine/run';
import { addressOf } from '../engine/template';
import type { Engine } from '../engine/world';
import { encode } from '../pack/cbor';
import { hashOf } from '../pack/hash';
import type { Data } from '../pack/verify-data';
import type { Instance } from './instance';
import type { Interpreter } from './interpreter';
import type { ScriptTexts } from './script-texts';

// Lua's part of a saved game: an image of its memory, and what the host holds of it. The image is of
// use only to the very same build of Lua, with the same functions in the same places.

/** As in package.json. */
export const ESPALIER_VERSION = '0.1.0';

const MAX_IMAGE_BYTES = 2 ** 30;

type Scripts = Pick<ScriptTexts, 'get'>;

const hash = (data: unknown) => hashOf(encode(data));

/** Equal for two interpreters that can take each other's images. This one must not have run anything. */
export function buildOf(fresh: Interpreter): string {
  return `${ESPALIER_VERSION} ${hash(fresh.vm.save())}`;
}

/** How a node's instance is found again after a load. */
export function ownerName(agent: number, address: string): string {
  return `${agent} ${address}`;
}

/** A script's text is not saved. Whatever began with an earlier one than the world has now is `old`. */
export function writeState(lua: Interpreter, build: string, scripts: Scripts) {
  const { vm, instances, chunks, connections } = lua.save();
  const old = (path: string, text: string | undefined) => text !== scripts.get(path) || undefined;
  const refsOf = (kept: Iterable<[string, { ref?: number; text: string }]>) =>
    [...kept].flatMap(([path, { ref, text }]) =>
      ref === undefined ? [] : { path, ref, old: old(path, text) },
    );
  return {
    build,
    scripts: [...chunks.keys()].map((path) => ({ path, hash: hash(scripts.get(path)) })),
    used: vm.used,
    size: vm.memory.size,
    spans: vm.memory.spans.map(([start, bytes]) => ({ start, bytes })),
    chunks: refsOf(chunks),
    instances: instances.items.map(
      (it) =>
        it && {
          path: it.path,
          entity: it.entity,
          agent: it.agent,
          node: it.node && addressOf(it.node.info),
          environment: it.environment,
          old: old(it.path, it.text),
          modules: it.modules && refsOf(it.modules),
          stale: it.stale,
          random: it.random >>> 0,
        },
    ),
    free: instances.free,
    connections,
  };
}

export function scriptsMatch(state: Data, scripts: Scripts): boolean {
  const isSame = (it: Data) => it.get('hash').text() === hash(scripts.get(it.get('path').text()));
  return state.get('scripts').list().every(isSame);
}

/** Fills a fresh interpreter of the same build. Gives the instances of nodes, which have yet to find them. */
export function readState(lua: Interpreter, state: Data, scripts: Scripts): Map<string, Instance> {
  const whole = (data: Data, name: string) => data.get(name).index(2 ** 31);
  const pathOf = (data: Data) => data.get('path').text();
  // Any other text will do for an earlier one, since it is only compared.
  const textOf = (data: Data) => `${scripts.get(pathOf(data))}${data.flag('old') ? '\0' : ''}`;
  const refsOf = (list: Data) =>
    new Map(list.list().map((it) => [pathOf(it), { ref: whole(it, 'ref'), text: textOf(it) }]));

  const size = state.get('size').index(MAX_IMAGE_BYTES);
  const spanOf = (span: Data) => {
    const [start, bytes] = [whole(span, 'start'), span.get('bytes').value];
    span.must(bytes instanceof Uint8Array && start + bytes.length <= size, 'bytes within the size');
    return [start, bytes as Uint8Array] as const;
  };

  const ofNodes = new Map<string, Instance>();
  const instanceOf = (it: Data, id: number) => {
    if (it.value === null) return undefined;
    const modules = it.maybe('modules');
    const instance: Instance = {
      id,
      path: pathOf(it),
      entity: whole(it, 'entity'),
      agent: it.maybe('agent')?.index(2 ** 31),
      node: undefined,
      environment: whole(it, 'environment'),
      text: textOf(it),
      modules: modules && refsOf(modules),
      stale: it.flag('stale'),
      random: it.get('random').index(2 ** 32) | 0,
    };
    if (instance.agent !== undefined)
      ofNodes.set(ownerName(instance.agent, it.get('node').text()), instance);
    return instance;
  };
  const items = state.get('instances').list().map(instanceOf);
  state.get('instances').must(items.length > 0 && !items[0], 'a list that begins with null');

  const freeId = (id: Data) => {
    id.must(id.index(items.length) > 0 && !items[id.value as number], 'the place of no instance');
    return id.value as number;
  };
  const connectionOf = (it: Data) => {
    it.get('owner').must(items[whole(it, 'owner')], 'the place of an instance');
    const [name, entity] = [it.get('name').text(), it.get('entity').number()];
    return { name, entity, owner: whole(it, 'owner'), handler: whole(it, 'handler') };
  };
  lua.restore({
    vm: {
      used: whole(state, 'used'),
      memory: { size, spans: state.get('spans').list().map(spanOf) },
    },
    instances: { items, free: [...new Set(state.get('free').list().map(freeId))] },
    chunks: refsOf(state.get('chunks')),
    connections: state.get('connections').list().map(connectionOf),
  });
  // Restoring has copied them.
  return new Map([...ofNodes].map(([name, { id }]) => [name, lua.instances.items[id]!]));
}

/** Tells the scripted nodes of each agent that carries on, those of its dynamic subtrees too. */
export function tellLoaded(world: Engine, changes: readonly TreeChange[]): void {
  const outcomes = new Map(changes.flatMap((it) => it.agents.map((agent) => [agent, it.outcome])));
  const tell = (run: Run) => {
    for (const node of run.template.releasing) node.loaded?.(run, node, outcomes.has(run.id));
  };
  for (const agent of world.agents()) {
    if ((outcomes.get(agent) ?? 'tuned') !== 'tuned') continue;
    world.visit(agent, (run) => {
      tell(run);
      visitRunning(run, (node) => {
        if (node.nests) withinNested(run, node, tell, undefined, true);
      });
    });
  }
}
