import { normalisePath } from '../document/paths';
import type { Problem } from '../document/problem';
import type { Checkpoint, TreeChange, TreeSource, World } from '../engine/api';
import type { Extension } from '../engine/checkpoint';
import type { ScriptHost, ScriptPlan } from '../engine/reload';
import type { NodeInfo } from '../engine/template';
import type { Engine } from '../engine/world';
import { requireEntity } from '../expression/values';
import { checkFunctions, type LuaFunctions } from './api/game';
import type { Data } from '../pack/verify-data';
import { checkScript } from './check';
import type { Instance } from './instance';
import { Interpreter, type Surroundings } from './interpreter';
import { buildOf, readState, scriptsMatch, tellLoaded, writeState } from './saving';
import { EMPTY_SCENE, type LuaScene } from './scene';
import { ScriptTexts } from './script-texts';

export interface LuaOptions {
  /** The text of each script, by its path from the project folder. A `Library` has this. */
  readonly scripts: ReadonlyMap<string, string>;
  /** Without one, scripts find no entities and no components but their own tree. */
  readonly scene?: LuaScene;
  /** The game's own functions, which scripts find in the table `Game`. */
  readonly functions?: LuaFunctions;
  /**
   * Called with a script's path as it starts to run, and with nothing when none is running. It lets
   * a watchdog name a script that is stuck where instructions are not counted. It must not throw.
   */
  readonly onScript?: (path: string | undefined) => void;
}

/** The Lua of one world. */
export interface Lua {
  /** Gives an entity a script of its own, in place of any that it had. It starts at `update`. */
  attach(entity: number, path: string): void;
  /** Runs `OnDestroy` and frees the entity's script, if it has one. */
  detach(entity: number): void;
  /** Runs the entities' scripts: `OnCreate` of the new ones, then `OnUpdate`. Call before `step`. */
  update(dt: number): void;
  /**
   * Takes new texts. A script whose text or modules changed begins again: a node's at its next
   * entry, an entity's at the next `update`. With any problem, nothing changes.
   */
  reload(scripts: ReadonlyMap<string, string>): Problem[];
}

/** Lets a world's agents run scripts. Lua itself is started when the first script runs. */
export function addLua(world: World, options: LuaOptions): Lua {
  const extension = new LuaExtension(world as Engine, options);
  extension.world.use(extension);
  return {
    attach: (entity, path) => extension.attachScript(entity, path),
    detach: (entity) => extension.detachScript(entity),
    update: (dt) => extension.update(dt),
    reload: (scripts) => extension.reload(scripts),
  };
}

export function luaOf(world: Engine): LuaExtension | undefined {
  return world.extensions.get('lua') as LuaExtension | undefined;
}

interface Saved extends Checkpoint {
  readonly scripts: ScriptTexts;
  readonly functions: LuaFunctions;
  readonly attached: ReadonlyMap<number, number>;
  readonly state: ReturnType<Interpreter['save']> | undefined;
}

const INSTANCE_BYTES = 100;

class LuaExtension implements Extension<Saved>, Surroundings, ScriptHost {
  readonly name = 'lua';
  readonly scene: LuaScene;
  readonly onScript: LuaOptions['onScript'];
  readonly functions: LuaFunctions;
  scripts: ScriptTexts;
  private state: Interpreter | undefined;
  /** The id of each entity's instance. */
  private attached = new Map<number, number>();
  private stopListening: (() => void) | undefined;
  private build: string | undefined;
  /** During a load: the saved instances that no node has taken yet, by `ownerName`. */
  unclaimed: Map<string, Instance> | undefined;

  constructor(
    readonly world: Engine,
    options: LuaOptions,
  ) {
    this.scripts = new ScriptTexts(options.scripts);
    this.scene = options.scene ?? EMPTY_SCENE;
    this.onScript = options.onScript;
    this.functions = { ...options.functions };
    checkFunctions(this.functions);
  }

  get interpreter(): Interpreter {
    return (this.state ??= new Interpreter(this));
  }

  script(): string | undefined {
    return this.state?.current?.path;
  }

  attach(): void {
    this.stopListening = this.world.on('signal', (signal) => this.state?.signals.hear(signal));
  }

  attachScript(entity: number, path: string): void {
    requireEntity(entity);
    this.detachScript(entity);
    const owner = { path: normalisePath(path) ?? path, entity, agent: undefined, node: undefined };
    this.attached.set(entity, this.interpreter.add(owner).id);
  }

  detachScript(entity: number): void {
    const instance = this.scriptOf(entity);
    if (!instance) return;
    const lua = this.interpreter;
    this.attached.delete(entity);
    lua.hook(instance, undefined, 'OnDestroy');
    lua.remove(instance);
  }

  update(dt: number): void {
    const lua = this.state;
    if (!lua || this.attached.size === 0) return;
    for (const id of this.attached.values()) {
      const instance = lua.instances.items[id]!;
      if (!instance.stale) continue;
      lua.hook(instance, undefined, 'OnDestroy');
      lua.renew(instance);
      lua.start(instance, undefined);
      lua.hook(instance, undefined, 'OnCreate');
    }
    for (const id of this.attached.values()) {
      lua.hook(lua.instances.items[id]!, undefined, 'OnUpdate', dt);
    }
  }

  reload(scripts: ReadonlyMap<string, string>): Problem[] {
    const { problems, apply } = this.planScripts(scripts);
    if (problems.length > 0) this.refuseScripts(scripts);
    else apply();
    return problems;
  }

  planScripts(given: ReadonlyMap<string, string>, earlier?: TreeSource['scripts']): ScriptPlan {
    // A game may have given Lua scripts of its own, beside those of its library or pack.
    // And a pack in which no tree runs a script brings none, not even those of entities.
    const isOwn = (path: string) => earlier && (given.size === 0 || !earlier.has(path));
    const own = [...this.scripts].filter(([path]) => isOwn(path));
    const scripts = own.length > 0 ? new Map([...own, ...given]) : given;
    const changes = this.scripts.changesIn(scripts);
    const instances = (this.state?.instances.items ?? []).filter((instance) => !!instance);
    const nodes = new Map<number, NodeInfo[]>();
    for (const { agent, node } of instances.filter((it) => isOutdated(it, scripts))) {
      if (node) nodes.set(agent!, [...(nodes.get(agent!) ?? []), node.info]);
    }
    return {
      problems: changes.flatMap(([path, text]) => checkScript(path, text)),
      paths: changes.map(([path]) => path),
      nodes,
      apply: () => {
        this.scripts = new ScriptTexts(scripts);
        // One that failed to start gets another try: the edit may be to a module that it never got.
        for (const it of instances) it.stale ||= it.environment === 0 || isOutdated(it, scripts);
      },
    };
  }

  refuseScripts(scripts: ReadonlyMap<string, string>): void {
    const known = [...this.world.users.keys()].flatMap((it) => [...(it.edition?.scripts ?? [])]);
    this.scripts = this.scripts.refusing(scripts, known);
  }

  save(): Saved {
    const state = this.state?.save();
    let bytes = (state?.instances.items.length ?? 0) * INSTANCE_BYTES;
    for (const [, span] of state?.vm.memory.spans ?? []) bytes += span.length;
    const { functions } = this;
    return {
      bytes,
      scripts: this.scripts.copy(),
      functions,
      attached: new Map(this.attached),
      state,
    };
  }

  check(saved: Saved): void {
    const [had, has] = [saved, this].map((it) => Object.keys(it.functions).sort().join(', '));
    if (had === has) return;
    throw new Error(`The checkpoint's functions for Lua (${had}) are not this world's (${has}).`);
  }

  restore(saved: Saved): void {
    this.scripts = saved.scripts.copy();
    this.attached = new Map(saved.attached);
    if (saved.state) this.interpreter.restore(saved.state);
    else this.state = undefined;
  }

  write(): unknown {
    const lua = this.state;
    if (!lua) return undefined;
    this.build ??= buildOf(new Interpreter(this));
    const attached = [...this.attached].map(([entity, instance]) => {
      return { entity, path: lua.instances.items[instance]!.path, instance };
    });
    return { attached, state: writeState(lua, this.build, this.scripts) };
  }

  read(part: Data | undefined): (changes: readonly TreeChange[]) => boolean {
    const { world, scripts } = this;
    const state = part?.maybe('state');
    const fresh = state && scriptsMatch(state, scripts) ? new Interpreter(this) : undefined;
    const lua = fresh && buildOf(fresh) === state!.get('build').text() ? fresh : undefined;
    const unclaimed = lua && readState(lua, state!, scripts);
    const attached = (part?.get('attached').list() ?? []).map((it) => {
      const [entity, id] = [it.get('entity').index(2 ** 31), it.get('instance').index(2 ** 31)];
      const instance = lua?.instances.items[id];
      it.must(!lua || (instance && instance.agent === undefined), "with an entity's instance");
      return { entity, id, path: it.get('path').text() };
    });
    return (changes) => {
      this.state = lua;
      this.attached = new Map(lua && attached.map(({ entity, id }) => [entity, id]));
      if (!lua) {
        for (const { entity, path } of attached) this.attachScript(entity, path);
        return false;
      }
      this.unclaimed = unclaimed;
      tellLoaded(world, changes);
      this.unclaimed = undefined;
      for (const it of lua.instances.items) if (it?.agent !== undefined && !it.node) lua.remove(it);
      return true;
    };
  }

  stop(): void {
    for (const entity of this.attached.keys()) this.detachScript(entity);
  }

  dispose(): void {
    this.stopListening?.();
    this.state = undefined;
  }

  private scriptOf(entity: number): Instance | undefined {
    return this.state?.instances.items[this.attached.get(entity) ?? 0];
  }
}

function isOutdated(instance: Instance, scripts: ReadonlyMap<string, string>): boolean {
  if (instance.text !== scripts.get(instance.path)) return true;
  return [...(instance.modules ?? [])].some(([path, { text }]) => text !== scripts.get(path));
}
