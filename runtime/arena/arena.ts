import { hasErrors, type Problem } from '../document/problem';
import type { Point } from '../document/tree';
import type { Checkpoint } from '../engine/api';
import { addPreset } from '../engine/presets';
import type { Run } from '../engine/run';
import { Engine } from '../engine/world';
import { fitsType, typeOfValue, type Typed } from '../expression/values';
import { addLua, type Lua } from '../lua/extension';
import type { NodeTypes } from '../nodes/node-type';
import { applyInput, valueFor } from './apply-input';
import { DOOMED } from './bodies';
import { captureFrame } from './capture';
import { checkScene } from './check-scene';
import { Field } from './field';
import type { Frame } from './frame';
import { followHealthKeys, startHealth } from './health';
import type { ArenaInput, ArenaSources, EntityRef, ReloadCounts } from './input';
import { radians } from './kinds';
import { ScriptedField } from './lua-scene';
import { moveBodies } from './physics';
import { compilePrograms, contextOf, playsAlike, type Programs } from './programs';
import { componentOf, type SceneDocument } from './scene';

export const DEFAULT_DT = 1 / 60;

/** All that a run starts from. Plain data. */
export interface ArenaSetup {
  readonly scene: SceneDocument;
  /** The path under which the scene's problems are reported. */
  readonly file?: string;
  readonly sources: ArenaSources;
  readonly seed: number;
  /** Applied last, to each agent whose tree has them. */
  readonly presets?: readonly string[];
  /** The seconds that each step covers. */
  readonly dt?: number;
}

export interface ArenaOptions {
  /** The node types; or how to get them, where they depend on the team's files among the sources. */
  readonly types: NodeTypes | ((sources: ArenaSources) => NodeTypes);
  /** Called before anything spawns, so that listeners miss nothing. */
  readonly onWorld?: (world: Engine) => void;
  /** Told which script is about to run, for a watchdog. */
  readonly onScript?: (path: string | undefined) => void;
  /** Given to one arena after another, it lets each take over the templates of the one before. */
  readonly cache?: { programs?: Programs };
}

export interface ArenaAgent {
  readonly entity: number;
  readonly agent: number;
  readonly name: string;
  readonly tree: string;
}

/** With no `arena`, the problems say why. */
export function createArena(
  setup: ArenaSetup,
  options: ArenaOptions,
): { arena?: Arena; problems: Problem[] } {
  const { cache = {} } = options;
  const { programs, problems } = prepare(setup, setup.sources, options, cache.programs);
  if (hasErrors(problems)) return { problems };
  cache.programs = programs;
  return { arena: new Arena(setup, options, programs), problems };
}

function prepare(
  { scene, file = '' }: ArenaSetup,
  sources: ArenaSources,
  { types }: ArenaOptions,
  earlier?: Programs,
) {
  const known = typeof types === 'function' ? types(sources) : types;
  const { programs, problems } = compilePrograms(scene, sources, known, earlier);
  // The scene says better than the compiler who wanted a tree that is missing.
  const ofScene = checkScene(file, scene, contextOf(sources));
  const isTold = (problem: Problem) =>
    problem.code === 'missing-tree' && problem.node === undefined;
  const all = file
    ? [...ofScene, ...problems.filter((it) => !isTold(it))]
    : [...problems, ...ofScene];
  return { programs, problems: all };
}

/** A scene in play: a world of agents, their bodies, and their scripts, stepped at a fixed rate. */
export class Arena {
  readonly world: Engine;
  readonly field: Field;
  readonly scene: SceneDocument;
  readonly dt: number;
  reloaded: ReloadCounts = { tuned: 0, swapped: 0 };
  /** The run's own. */
  readonly presets: readonly string[];
  private readonly lua: Lua;

  /** Use `createArena`. */
  constructor(
    private readonly setup: ArenaSetup,
    private readonly options: ArenaOptions,
    private programs: Programs,
  ) {
    this.scene = setup.scene;
    this.dt = setup.dt ?? DEFAULT_DT;
    this.presets = setup.presets ?? [];
    const field = (this.field = new Field(this.scene, this.dt));
    this.world = new Engine({
      seed: setup.seed,
      locate: (entity, out, at) => field.locate(entity, out, at),
      visible: (points, from, to) => field.isClear(points, from, to),
    });
    this.world.use(field);
    this.lua = addLua(this.world, {
      scripts: scriptsOf(programs.sources),
      scene: new ScriptedField(field, this.world),
      onScript: options.onScript,
    });
    options.onWorld?.(this.world);
    for (let entity = 0; entity < field.bodies.count; entity++) this.animate(entity);
  }

  /** How many steps have run. */
  get stepCount(): number {
    return this.field.step;
  }

  get time(): number {
    return this.field.time;
  }

  /** The sources that are in play. */
  get sources(): ArenaSources {
    return this.programs.sources;
  }

  step(): void {
    const { field, world } = this;
    field.neighbours.rebuild();
    this.lua.update(this.dt);
    world.step(this.dt);
    followHealthKeys(world, field);
    moveBodies(field);
    this.removeDoomed();
    field.step++;
  }

  /** Between steps. An input that is refused changes nothing, and its problems say why. */
  apply(input: ArenaInput): Problem[] {
    if (input.type === 'reload') return this.reload(input.sources, input.tune === true);
    const refusal = applyInput(this, input);
    this.removeDoomed();
    return refusal
      ? [{ severity: 'error', code: 'refused-input', file: this.setup.file ?? '', ...refusal }]
      : [];
  }

  /** The living entity that this names; -1 with none. */
  find(ref: EntityRef): number {
    const entity = typeof ref === 'string' ? this.field.names.find(ref) : ref;
    return this.field.bodies.isAlive(entity) ? entity : -1;
  }

  /** A removed entity keeps its name. A number that was never an entity's is shown as it is. */
  nameOf(entity: number): string {
    return entity >= 0 && entity < this.field.bodies.count
      ? this.field.names.of(entity)
      : `#${entity}`;
  }

  /** -1 for an entity that runs no tree. */
  agentOf(entity: number): number {
    return this.field.bodies.isAlive(entity) ? this.field.bodies.columns.agent[entity]! : -1;
  }

  /** -1 for an agent that is gone. */
  entityOf(agent: number): number {
    return this.world.has(agent) ? this.world.visit(agent, (run) => run.entity) : -1;
  }

  agents(): ArenaAgent[] {
    const agents: ArenaAgent[] = [];
    for (let entity = 0; entity < this.field.bodies.count; entity++) {
      const agent = this.agentOf(entity);
      if (agent >= 0)
        agents.push({ entity, agent, name: this.nameOf(entity), tree: this.treeOf(entity) });
    }
    return agents;
  }

  /** `detailed` are the entities whose paths and targets are wanted. */
  frame(detailed: readonly number[] = []): Frame {
    return captureFrame(this.field, detailed);
  }

  checkpoint(): Checkpoint {
    const world = this.world.checkpoint();
    return { bytes: world.bytes, world, programs: this.programs } satisfies Saved as Checkpoint;
  }

  /** Takes a checkpoint of this arena, or of another with the same setup. */
  restore(checkpoint: Checkpoint): void {
    const { world, programs } = checkpoint as Saved;
    this.world.restore(world);
    this.programs = programs;
  }

  dispose(): void {
    this.world.dispose();
  }

  /** Adds a numbered copy of one of the scene's entities. From outside, go through `apply`. */
  spawnCopy(kind: number, position: Point): void {
    const facing = radians(this.scene.entities[kind]!.facing ?? 0);
    this.animate(this.field.add({ kind, copy: true, position, facing }));
  }

  private treeOf(entity: number): string {
    return this.field.kindOf(entity).entity.behaviourTree?.tree ?? '';
  }

  private animate(entity: number): void {
    const program = this.programs.byPath.get(this.treeOf(entity));
    if (program) {
      const agent = this.world.spawn(program.template, entity);
      this.field.bodies.columns.agent[entity] = agent;
      this.world.visit(agent, startKeys, this);
      const squad = this.field.kindOf(entity).entity.behaviourTree?.squad;
      if (squad) this.world.setSquad(agent, squad);
    }
    const script = this.field.kindOf(entity).entity.luaScript?.script;
    if (script) this.lua.attach(entity, script);
  }

  private removeDoomed(): void {
    const { flags, agent } = this.field.bodies.columns;
    let ended: number[] | undefined;
    // Their scripts may use each other's blackboards, so all of those end before any entity is gone.
    for (let entity = 0; entity < this.field.bodies.count; entity++) {
      if (!(flags[entity]! & DOOMED)) continue;
      this.lua.detach(entity);
      if (this.world.has(agent[entity]!)) this.world.abortFor(agent[entity]!, 'despawn');
      (ended ??= []).push(entity);
    }
    if (!ended) return;
    for (const entity of ended) {
      this.world.despawn(agent[entity]!);
      flags[entity] = 0;
      agent[entity] = -1;
    }
  }

  private reload(sources: ArenaSources, tune: boolean): Problem[] {
    const earlier = this.programs;
    const { programs, problems } = prepare(this.setup, sources, this.options, earlier);
    const errors = problems.filter(({ severity }) => severity === 'error');
    if (errors.length === 0) errors.push(...this.lua.reload(scriptsOf(sources)));
    if (errors.length > 0) return errors;
    this.programs = programs;
    const paths = [...programs.byPath.keys()];
    const tunable = new Set(paths.filter((path) => tune && playsAlike(earlier, programs, path)));
    const counts = (this.reloaded = { tuned: 0, swapped: 0 });
    for (const { agent, entity, tree } of this.agents()) {
      const { template } = programs.byPath.get(tree)!;
      if (template === earlier.byPath.get(tree)!.template) continue;
      if (tunable.has(tree))
        counts[this.world.reloadAgent(agent, template, this.ownKeys(entity))]++;
      else {
        this.world.swap(agent, template);
        counts.swapped++;
      }
    }
    return [];
  }

  /** The keys whose starting values the scene gives, and not the tree. */
  private ownKeys(entity: number): string[] {
    const { entity: source, maxHealth, healthKey } = this.field.kindOf(entity);
    const names = Object.keys(componentOf(source, 'behaviourTree').values);
    return maxHealth > 0 ? [...names, healthKey] : names;
  }
}

interface Saved extends Checkpoint {
  readonly world: Checkpoint;
  readonly programs: Programs;
}

function scriptsOf({ scripts }: ArenaSources): Map<string, string> {
  return new Map(Object.entries(scripts));
}

function startKeys(run: Run, arena: Arena): void {
  startHealth(run, arena.field);
  const { presets, values } = componentOf(arena.field.kindOf(run.entity).entity, 'behaviourTree');
  for (const name of presets) addPreset(run, name);
  for (const [name, given] of Object.entries(values)) {
    const type = (run.find(name) as Typed | undefined) ?? typeOfValue(given);
    const value = valueFor(arena, type, given);
    if (type && fitsType(value, type)) run.reset(run.declare(name, type), value);
  }
  for (const name of arena.presets) addPreset(run, name);
}
