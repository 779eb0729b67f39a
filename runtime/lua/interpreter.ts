import { drawAt, RANDOM_STEP, seedFor } from '../engine/random';
import type { Run } from '../engine/run';
import { Shelf } from '../engine/shelf';
import type { Engine } from '../engine/world';
import { defineBlackboard } from './api/blackboard';
import { defineEntities } from './api/entities';
import { defineGame, type LuaFunctions } from './api/game';
import { defineMessages } from './api/messages';
import { describeObject, type Kind } from './api/objects';
import { defineRequire } from './api/require';
import { Signals } from './api/signals';
import { defineTuples, type Tuples } from './api/vectors';
import { Chunks } from './chunks';
import { faultOf, type ScriptFault } from './fault';
import type { Instance, Owner } from './instance';
import type { LuaScene } from './scene';
import type { ScriptTexts } from './script-texts';
import { BOOLEAN, FUNCTION, NIL, NUMBER, type Pointer } from './vm/c-api';
import { openSandbox, type Sandbox } from './vm/sandbox';
import { Vm, type Failure } from './vm/vm';

const HOOKS = [
  'OnStateEntry',
  'OnStateUpdate',
  'OnStateExit',
  'OnCreate',
  'OnUpdate',
  'OnDestroy',
] as const;

export type HookName = (typeof HOOKS)[number];

/** A failure has been reported by the time that it is answered. */
export type Outcome = 'returned' | 'absent' | 'failed';

export interface Surroundings {
  readonly world: Engine;
  readonly scene: LuaScene;
  readonly scripts: ScriptTexts;
  readonly functions: LuaFunctions;
  readonly onScript: ((path: string | undefined) => void) | undefined;
}

/** One world's Lua state: its instances, and the calls into them. */
export class Interpreter {
  readonly vm = new Vm();
  readonly instances = new Shelf<Instance>();
  readonly chunks = new Chunks(this.vm, (path) => this.around.scripts.get(path));
  readonly signals = new Signals(this);
  tuples!: Tuples;
  /** The instance whose code is running. */
  current!: Instance;
  /** Its agent's cursor, when the engine made the call. */
  run: Run | undefined = undefined;
  /** What the last call returned. A string describes a value of any other type. */
  answer: number | boolean | string | undefined = undefined;

  private blackboard!: Kind;
  private readonly sandbox: Sandbox;
  private readonly hooks = new Map<HookName, Pointer>();

  constructor(readonly around: Surroundings) {
    const { vm } = this;
    const { stack } = vm;
    vm.describeObject = (index) => describeObject(vm, index);
    const host = {
      random: () => this.random(),
      pushEnvironment: () => stack.pushKept(this.current.environment),
    };
    this.sandbox = openSandbox(vm, host, () => {
      this.tuples = defineTuples(vm);
      this.blackboard = defineBlackboard(this);
      defineEntities(vm, this.tuples, {
        scene: around.scene,
        agentOf: (entity) => this.agentOf(entity),
        pushBlackboardOf: (entity) => this.blackboard.push(entity),
      });
      defineMessages(this);
      defineRequire(this);
      this.signals.define();
      defineGame(this, around.functions);
    });
    for (const name of HOOKS) {
      stack.pushString(name);
      this.hooks.set(name, stack.anchor());
    }
  }

  add(owner: Owner): Instance {
    const instance: Instance = {
      id: 0,
      path: owner.path,
      entity: owner.entity,
      agent: owner.agent,
      node: owner.node,
      environment: 0,
      text: undefined,
      modules: undefined,
      stale: true,
      random: seedFor(this.around.world.seed, ~owner.entity),
    };
    instance.id = this.instances.add(instance);
    return instance;
  }

  remove(instance: Instance): void {
    this.empty(instance);
    this.instances.remove(instance.id);
  }

  /** Gives the instance fresh globals, with `Params` as `fillParams` fills the table on top. */
  renew(instance: Instance, fillParams?: () => void): void {
    const { stack, c } = this.vm;
    this.empty(instance);
    stack.pushTable(8);
    stack.pushPointer(instance.entity);
    stack.setField('CurrentEntity');
    this.blackboard.push(instance.entity, instance.id);
    stack.setField('Blackboard');
    stack.pushTable();
    fillParams?.();
    stack.setField('Params');
    stack.pushCopy(-1);
    stack.setField('_G');
    stack.pushKept(this.sandbox.globals);
    c.lua_setmetatable(stack.L, -2);
    instance.environment = stack.keep();
    instance.text = this.around.scripts.get(instance.path);
  }

  /** Runs the script from its top. */
  runTop(instance: Instance, run: Run | undefined): Outcome {
    const failure = this.chunks.push(instance.path);
    if (failure) return this.fail(instance, failure);
    this.vm.stack.pushKept(instance.environment);
    return this.call(instance, run, 1);
  }

  /** Runs a renewed instance's script for the first time. One that fails keeps nothing. */
  start(instance: Instance, run: Run | undefined): Outcome {
    const outcome = this.runTop(instance, run);
    if (outcome === 'failed') this.empty(instance);
    return outcome;
  }

  hook(instance: Instance, run: Run | undefined, name: HookName, argument?: number): Outcome {
    if (instance.environment === 0) return 'failed';
    const { stack } = this.vm;
    if (this.pushHook(instance, name) === NIL) {
      stack.pop();
      return 'absent';
    }
    if (argument === undefined) return this.call(instance, run, 0);
    if (name === 'OnStateExit') stack.pushInteger(argument);
    else stack.pushFloat(argument);
    return this.call(instance, run, 1);
  }

  defines(instance: Instance, name: HookName): boolean {
    if (instance.environment === 0) return false;
    const type = this.pushHook(instance, name);
    this.vm.stack.pop();
    return type !== NIL;
  }

  /** Calls the function beneath its arguments as this instance's code. */
  call(instance: Instance, run: Run | undefined, args: number): Outcome {
    const { vm, current: outer, run: outerRun } = this;
    const { stack } = vm;
    const { onScript } = this.around;
    this.current = instance;
    this.run = run;
    onScript?.(instance.path);
    const failure = vm.call(args, 1);
    onScript?.((outer as Instance | undefined)?.path);
    this.current = outer;
    this.run = outerRun;
    if (failure) return this.fail(instance, failure);
    const type = stack.type(-1);
    if (type === NUMBER) this.answer = stack.number(-1);
    else if (type === BOOLEAN) this.answer = stack.isTrue(-1);
    else this.answer = type === NIL ? undefined : vm.describe(-1);
    stack.pop();
    return 'returned';
  }

  /** Reports that the last call's answer is not what was `wanted`, at the function that gave it. */
  refuseAnswer(instance: Instance, wanted: string): void {
    const { vm, answer = 'nothing' } = this;
    let line: number | undefined = 1;
    let who = 'The script';
    if (instance.environment !== 0) {
      if (this.pushHook(instance, 'OnStateUpdate') !== FUNCTION) vm.stack.pop();
      else [who, line] = ['OnStateUpdate', vm.popFirstLine()];
    }
    const message = `${who} returned ${answer}. It must return ${wanted}.`;
    this.report(instance, { file: instance.path, line, message });
  }

  agentOf(entity: number): number | undefined {
    const own = this.current as Instance | undefined;
    return (own?.entity === entity ? own.agent : undefined) ?? this.around.scene.agentOf(entity);
  }

  /** Calls `action` with a cursor on the instance's agent, as its node. Nothing if it has no agent. */
  visit<Answer>(instance: Instance, action: (run: Run) => Answer): Answer | undefined {
    if (instance === this.current && this.run) return action(this.run);
    const agent = instance.agent ?? this.around.scene.agentOf(instance.entity);
    if (agent === undefined) return undefined;
    return this.visitAgent(agent, (run) => {
      run.node = instance.node;
      return action(run);
    });
  }

  visitAgent<Answer>(agent: number, action: (run: Run) => Answer): Answer | undefined {
    const { world } = this.around;
    return world.has(agent) ? this.vm.outside(() => world.visit(agent, action)) : undefined;
  }

  save() {
    const instances = this.instances.save();
    return {
      vm: this.vm.save(),
      instances: { ...instances, items: instances.items.map(copy) },
      chunks: new Map(this.chunks.compiled),
      connections: this.signals.save(),
    };
  }

  restore(saved: ReturnType<Interpreter['save']>): void {
    this.vm.restore(saved.vm);
    this.instances.restore({ ...saved.instances, items: saved.instances.items.map(copy) });
    this.chunks.compiled = new Map(saved.chunks);
    this.signals.restore(saved.connections);
  }

  private pushHook(instance: Instance, name: HookName): number {
    const { stack } = this.vm;
    return stack.pushKeptField(instance.environment, this.hooks.get(name)!);
  }

  private empty(instance: Instance): void {
    const { stack } = this.vm;
    if (instance.environment !== 0) stack.drop(instance.environment);
    for (const { ref } of instance.modules?.values() ?? []) stack.drop(ref);
    this.signals.disconnectOwner(instance.id);
    instance.environment = 0;
    instance.modules = undefined;
    instance.stale = false;
  }

  private fail(instance: Instance, failure: Failure): 'failed' {
    if (failure.limit === 'memory') {
      // Whatever it hoarded would otherwise leave no room for any other script.
      this.empty(instance);
      this.sandbox.collectGarbage();
    }
    // Calls within a call that ran too long all end with it, and the outermost tells of it.
    if (!this.vm.stopping) {
      this.report(instance, faultOf(failure, instance.path, this.chunks.compiled.keys()));
    }
    return 'failed';
  }

  private report(instance: Instance, fault: ScriptFault): void {
    const told = this.visit(instance, (run) => (run.fault(fault), true));
    if (!told) this.around.world.listeners.report(fault);
  }

  private random(): number {
    const { current } = this;
    const drawn = current.agent === undefined ? undefined : this.visit(current, draw);
    return drawn ?? drawAt((current.random = (current.random + RANDOM_STEP) | 0));
  }
}

const draw = (run: Run): number => run.random();

function copy(instance: Instance | undefined): Instance | undefined {
  return instance && { ...instance };
}
