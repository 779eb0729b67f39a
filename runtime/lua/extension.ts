import { normalisePath } from '../document/paths';
import type { Problem } from '../document/problem';
import type { Checkpoint, World } from '../engine/api';
import type { Extension } from '../engine/checkpoint';
import type { Engine } from '../engine/world';
import { requireEntity } from '../expression/values';
import { checkScript } from './check';
import type { Instance } from './instance';
import { Interpreter, type Surroundings } from './interpreter';
import { EMPTY_SCENE, type LuaScene } from './scene';

export interface LuaOptions {
  /** The text of each script, by its path from the project folder. A `Library` has this. */
  readonly scripts: ReadonlyMap<string, string>;
  /** Without one, scripts find no entities and no components but their own tree. */
  readonly scene?: LuaScene;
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
  readonly scripts: ReadonlyMap<string, string>;
  readonly attached: ReadonlyMap<number, number>;
  readonly state: ReturnType<Interpreter['save']> | undefined;
}

const INSTANCE_BYTES = 100;

class LuaExtension implements Extension<Saved>, Surroundings {
  readonly name = 'lua';
  readonly scene: LuaScene;
  readonly onScript: LuaOptions['onScript'];
  scripts: ReadonlyMap<string, string>;
  private state: Interpreter | undefined;
  /** The id of each entity's instance. */
  private attached = new Map<number, number>();
  private stopListening: (() => void) | undefined;

  constructor(
    readonly world: Engine,
    options: LuaOptions,
  ) {
    this.scripts = options.scripts;
    this.scene = options.scene ?? EMPTY_SCENE;
    this.onScript = options.onScript;
  }

  get interpreter(): Interpreter {
    return (this.state ??= new Interpreter(this));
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
    const problems = [...scripts].flatMap(([path, text]) => {
      // The map may be the same one, changed in place, so what was compiled counts before it.
      const before = this.state?.chunks.compiled.get(path)?.text ?? this.scripts.get(path);
      return before === undefined || before === text ? [] : checkScript(path, text);
    });
    if (problems.length > 0) return problems;
    this.scripts = scripts;
    for (const instance of this.state?.instances.items ?? []) {
      if (instance) instance.stale ||= isOutdated(instance, scripts);
    }
    return [];
  }

  save(): Saved {
    const state = this.state?.save();
    let bytes = (state?.instances.items.length ?? 0) * INSTANCE_BYTES;
    for (const [, span] of state?.vm.memory.spans ?? []) bytes += span.length;
    return { bytes, scripts: this.scripts, attached: new Map(this.attached), state };
  }

  restore(saved: Saved): void {
    this.scripts = saved.scripts;
    this.attached = new Map(saved.attached);
    if (saved.state) this.interpreter.restore(saved.state);
    else this.state = undefined;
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
  // One that failed to start gets another try: the edit may be to a module that it never got.
  if (instance.environment === 0 || instance.text !== scripts.get(instance.path)) return true;
  return [...(instance.modules ?? [])].some(([path, { text }]) => text !== scripts.get(path));
}
