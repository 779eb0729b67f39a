import { typedOf, type Typed } from '../../expression/values';
import { MAX_PACK_BYTES, seal } from '../../pack/file';
import { packedNodes } from '../../pack/walk';
import { isStopped } from '../inspect';
import type { Slot } from '../key-table';
import { withinNested } from '../nested';
import { intervalOf, isPaused, lastTurnOf } from '../pace';
import { NO_PRESETS } from '../presets';
import { Real, Word } from '../roster';
import type { Run } from '../run';
import { startsOf } from '../starts';
import type { Node, Template } from '../template';
import { isUnsaved } from '../unsaved';
import { current, isRunning, nextRunning } from '../walk';
import type { Engine } from '../world';
import { writeFields } from './fields';
import { namesOf, SAVE_FORMAT, SAVE_VERSION } from './format';
import type { SavedInstance, SavedKey, SavedNode, SavedTree } from './format';

/** A list that holds equal items once. */
class Table<Item> {
  readonly items: Item[] = [];
  private readonly places = new Map<unknown, number>();

  /** The place of an item. `make` is called once for each `source`. */
  place(source: unknown, make: () => Item): number {
    const { places } = this;
    if (!places.has(source)) {
      const item = make();
      const text = JSON.stringify(item);
      if (!places.has(text)) places.set(text, this.items.push(item) - 1);
      places.set(source, places.get(text)!);
    }
    return places.get(source)!;
  }
}

const listed = <Item>(items: readonly Item[] = []) => (items.length > 0 ? items : undefined);

const mapOf = (entries: [string, SavedNode][]) => listed(entries) && Object.fromEntries(entries);

/** Equal worlds give equal bytes, however their memory lies. */
export function writeSave(world: Engine): Uint8Array {
  const keys = new Table<SavedKey>();
  const trees = new Table<SavedTree>();
  const templates: Template[] = [];

  function treePlace(template: Template, presets: readonly string[]): number {
    if (!templates.includes(template)) templates.push(template);
    return trees.place(JSON.stringify([templates.indexOf(template), presets]), () => {
      const { packed, host } = template;
      const { addresses } = namesOf(template);
      const tests = packedNodes(packed.root).map(({ test }, i) => [addresses[i]!, test] as const);
      return {
        path: packed.path,
        hash: packed.hash,
        shape: packed.shape,
        presets: host ? undefined : listed(presets),
        above: host && treePlace(host.template, presets),
        caller: host && namesOf(host.template).addresses[host.caller.index],
        starts: Object.fromEntries(startsOf(template, host ? NO_PRESETS : presets)),
        tests: Object.fromEntries(tests.filter(([, test]) => test)) as SavedTree['tests'],
      };
    });
  }

  const keyPlace = (key: Slot) =>
    keys.place(key, () => ({
      name: key.name,
      role: key.role === 'key' ? undefined : key.role,
      ...(key.type && typedOf(key as Typed)),
      squad: key.squad || undefined,
      private: key.private || undefined,
      made: key.address !== 0 || undefined,
    }));

  function agentOf(run: Run) {
    const { id, entity } = run;
    const presets = world.presets.get(id) ?? NO_PRESETS;
    const placeOf = (template: Template) => treePlace(template, presets);
    const held = keysOf(run);
    const lastTurn = isPaused(run) ? world.time : lastTurnOf(run);
    return {
      id,
      entity,
      clock: run.clock,
      random: run.records.i32[run.record * 2 + Word.Random]! >>> 0,
      squad: world.squads.of(id)?.name,
      stopped: isStopped(run) || undefined,
      paused: isPaused(run) || undefined,
      interval: intervalOf(run) || undefined,
      lastTurn: lastTurn === world.time ? undefined : lastTurn,
      keys: held.map((key) => (run.isSet(key) ? [keyPlace(key), run.read(key)] : [keyPlace(key)])),
      changed: listed(held.filter((key) => run.isMarked(key)).map(keyPlace)),
      cleared: listed([...(run.made?.cleared ?? [])].map(keyPlace)),
      instances: instancesOf(run, placeOf),
      entered: listed(world.entered.get(id)?.map(placeOf)),
    };
  }

  const agents = world.agents().map((agent) => world.visit(agent, agentOf));
  const bytes = seal(SAVE_FORMAT, SAVE_VERSION, {
    seed: world.seed >>> 0,
    steps: world.steps,
    time: world.time,
    turn: world.turn / Real.Count,
    trees: trees.items,
    keys: keys.items,
    agents,
    free: world.roster.freeIds(),
    lua: world.extensions.get('lua')?.write?.(),
  });
  if (bytes.length <= MAX_PACK_BYTES) return bytes;
  throw new RangeError(`The save would pass the limit of ${MAX_PACK_BYTES / 2 ** 20} MB.`);
}

/**
 * The agent's keys: those of its own tree, and then the others by name, since their order in the
 * table depends on other agents.
 */
function keysOf(run: Run): Slot[] {
  const { keys, table } = run.template;
  const label = ({ role, name }: Slot) => `${role} ${name}`;
  const held = (slots: readonly Slot[]) =>
    slots.filter((key) => key.tagAt < 0 || run.tagOf(key)).map((key) => run.typed(key) ?? key);
  const others = held(table.slots.slice(keys.length)).concat(run.made?.all(run) ?? []);
  return held(keys).concat(others.sort((a, b) => (label(a) < label(b) ? -1 : 1)));
}

/** The agent's own instance, and then those of its running dynamic subtrees. */
function instancesOf(run: Run, placeOf: (template: Template) => number): SavedInstance[] {
  const instances: SavedInstance[] = [];
  const retests = run.world.retests.get(run.id);

  function addInstance(): void {
    const { template, block, heap } = run;
    const { addresses, lasting } = namesOf(template);
    const instance: SavedInstance = { tree: placeOf(template) };
    instances.push(instance);
    const running: [string, SavedNode][] = [];
    const observers: typeof running = [];
    const kept: typeof running = [];

    function addUnlessEmpty(list: typeof running, node: Node, saved: SavedNode): void {
      if (Object.values(saved).some((it) => it !== undefined))
        list.push([addresses[node.index]!, saved]);
    }

    function addObservers(top: Node): void {
      const isOn = (at: number) => (at >= 0 && heap.u8[block + at] !== 0) || undefined;
      for (const node of top.observers) {
        const retest = retests?.has(node) || undefined;
        addUnlessEmpty(observers, node, {
          passed: isOn(node.answerAt),
          waits: isOn(node.waitAt),
          retest,
        });
      }
    }

    function addRunning(node: Node): void {
      for (const each of node.isCondition ? [] : [node, ...node.services]) {
        running.push([addresses[each.index]!, stateOf(run, each)]);
      }
      node.children.forEach(addObservers);
      if (node.nests) withinNested(run, node, addInstance, undefined, true);
      for (let i = nextRunning(run, node, 0); i >= 0; i = nextRunning(run, node, i + 1)) {
        addRunning(node.children[i]!);
      }
    }

    const top = template.nodes[0];
    if (top && isRunning(run, top)) {
      addObservers(top);
      addRunning(top);
    }
    for (const node of lasting) {
      const at = block + node.lastingAt;
      addUnlessEmpty(kept, node, writeFields(heap, at, node, node.lastingFields));
    }
    instance.running = mapOf(running);
    instance.observers = mapOf(observers);
    instance.lasting = mapOf(kept);
  }

  addInstance();
  return instances;
}

/** The state of a running node or service, as a save holds it. */
function stateOf(run: Run, node: Node): SavedNode {
  const { heap, block } = run;
  const { deviation } = node;
  // The length of a timer that tuning would move. A service with a deviation has drawn its own.
  const length = deviation ? run.amount(deviation) <= 0 && node.interval : node.duration;
  return {
    child: (node.currentAt >= 0 && current(run, node)) || undefined,
    bound:
      listed(node.bound) && Object.fromEntries(node.bound.map((it) => [it.name, run.amount(it)])),
    next: deviation && heap.f64[(block + node.nextRunAt) >> 3],
    seconds: length && !length.key ? length.constant : undefined,
    ...(!isUnsaved(run, node) && writeFields(heap, block + node.stateAt, node, node.fields)),
  };
}
