import { createArena, type Arena, type ArenaSetup } from '../../arena/arena';
import type { ArenaInput, ArenaSources } from '../../arena/input';
import { PLAYER } from '../../arena/scene';
import type { NodeTypesDocument } from '../../document/node-types';
import type { Problem } from '../../document/problem';
import type { Value } from '../../expression/values';
import type { Guides } from '../../nodes/guide';
import type { NodeTypes } from '../../nodes/node-type';
import type { Intervention } from '../protocol';
import type { Target } from '../replay/target';

export interface PlayOptions {
  catalogueOf(files: ReadonlyMap<string, NodeTypesDocument>): { types: NodeTypes; guides: Guides };
  /** Told which script is about to run and when it has returned, for a watchdog. */
  onScript?(path: string | undefined): void;
  onStep?(): void;
}

export interface ArenaTarget extends Target<ArenaInput> {
  readonly arena: Arena;
}

const MOST_BYSTANDERS = 20;

/** An entity goes by its name, so that a scenario recorded from the run outlives edits to the scene. */
function portable(arena: Arena, entity: number, key: string, value: Value | undefined) {
  const agent = arena.agentOf(entity);
  const type = agent < 0 ? undefined : arena.world.visit(agent, (run) => run.find(key)?.type);
  const name = type === 'entity' && typeof value === 'number' && arena.nameOf(value);
  return name && arena.find(name) === value ? name : value;
}

function inputFor(arena: Arena, entity: number, it: Intervention): ArenaInput {
  if (it.type === 'set') {
    return { type: 'set', entity, key: it.key, value: portable(arena, entity, it.key, it.value) };
  }
  if (it.type === 'send') return { type: 'send', entity, event: it.event };
  return { type: 'force', entity, tree: it.node.tree, node: it.node.node, result: it.result };
}

/** With no `target`, the problems say why. */
export function arenaTarget(
  setup: ArenaSetup,
  options: PlayOptions,
): { target?: ArenaTarget; problems: readonly Problem[] } {
  const catalogues = new WeakMap<ArenaSources, ReturnType<PlayOptions['catalogueOf']>>();
  function catalogueFor(sources: ArenaSources) {
    if (!catalogues.has(sources)) {
      catalogues.set(
        sources,
        options.catalogueOf(new Map(Object.entries(sources.nodeTypes ?? {}))),
      );
    }
    return catalogues.get(sources)!;
  }
  const types = (sources: ArenaSources) => catalogueFor(sources).types;
  let script: string | undefined;
  function onScript(path: string | undefined): void {
    script = path;
    options.onScript?.(path);
  }
  const { arena, problems } = createArena(setup, { types, onScript });
  if (!arena) return { problems };

  const treeless = setup.scene.entities.filter((it) => !it.behaviourTree?.tree);
  const names = new Set([PLAYER, ...treeless.slice(0, MOST_BYSTANDERS).map((it) => it.name)]);
  const target: ArenaTarget = {
    arena,
    world: arena.world,
    host: {
      host: 'arena',
      name: 'The arena',
      dt: arena.dt,
      // Pausing and edits belong to the replay, which must log them.
      can: ['replay'],
      nameOf: (entity) => arena.nameOf(entity),
      bystanders: () => [...names].map((name) => arena.find(name)).filter((entity) => entity >= 0),
      script: () => script,
      edition: () => arena.sources,
    },
    dt: arena.dt,
    get guides() {
      return catalogueFor(arena.sources).guides;
    },
    step() {
      options.onStep?.();
      arena.step();
    },
    apply: (input) => arena.apply(input),
    checkpoint: () => arena.checkpoint(),
    restore: (saved) => arena.restore(saved),
    trees: () => arena.sources.trees,
    agents: () => arena.agents().map(({ entity, name, tree }) => ({ id: entity, name, tree })),
    agentOf: (entity) => arena.agentOf(entity),
    inputFor: (entity, intervention) => inputFor(arena, entity, intervention),
    isReload: (input) => input.type === 'reload',
  };
  return { target, problems };
}
