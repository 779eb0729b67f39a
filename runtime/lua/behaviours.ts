import { Form } from '../engine/behaviour';
import type { Behaviour, ConditionBehaviour, Hook, ServiceBehaviour } from '../engine/behaviour';
import type { Run } from '../engine/run';
import { addressOf, type Node } from '../engine/template';
import { STATUS_CODES } from './api/messages';
import { luaOf } from './extension';
import type { Instance } from './instance';
import type { Interpreter, Outcome } from './interpreter';
import type { ScriptParams } from './params';
import { ownerName } from './saving';

/** What one node runs. It belongs to the template; each agent's variables are in an `Instance`. */
export interface ScriptUse {
  readonly path: string;
  readonly params: ScriptParams;
}

// A node's lasting bytes hold the id of its instance, or 0 before it has run.
const LASTING_BYTES = 4;

// A service's state: the clock at its last run, then whether it has run since its node's entry.
const SERVICE_BYTES = 9;
const HAS_RUN = 8;

export function scriptedTask(use: ScriptUse): Behaviour {
  const enter: Hook = (run, at, node) => {
    run.heap.u8[at] = 0;
    const lua = interpreterFor(run);
    if (!lua || prepare(lua, run, node, use) === 'failed') return;
    if (lua.hook(instanceOf(lua, run, node)!, run, 'OnStateEntry') === 'failed') return;
    run.heap.u8[at] = 1;
  };
  return {
    // Not zero once the entry has gone well.
    bytes: 1,
    fields: { entered: Form.Flag },
    lastingBytes: LASTING_BYTES,
    release,
    tuned: tunedFor(use),
    loaded: loadedFor(use),
    exit,
    enter,
    tick(run, at, node) {
      // It has no instance after a load that its variables did not come along with.
      const isNew = run.heap.i32[(run.block + node.lastingAt) >> 2] === 0;
      if (isNew && (run.heap.u8[at] !== 0 || luaOf(run.world))) enter(run, at, node);
      if (run.heap.u8[at] === 0) return 'failure';
      const lua = luaOf(run.world)!.interpreter;
      const instance = instanceOf(lua, run, node)!;
      const outcome = lua.hook(instance, run, 'OnStateUpdate', run.dt);
      if (outcome !== 'returned') return outcome === 'absent' ? 'success' : 'failure';
      if (lua.answer === STATUS_CODES.running) return 'running';
      if (lua.answer === STATUS_CODES.success) return 'success';
      if (lua.answer !== STATUS_CODES.failure) {
        lua.refuseAnswer(instance, 'NodeStatus.Success, Failure or Running');
      }
      return 'failure';
    },
  };
}

export function scriptedService(use: ScriptUse): ServiceBehaviour {
  return {
    bytes: SERVICE_BYTES,
    fields: { ran: Form.Number, hasRun: Form.Flag },
    lastingBytes: LASTING_BYTES,
    release,
    tuned: tunedFor(use),
    loaded: loadedFor(use),
    exit,
    run(run, at, node) {
      const lua = interpreterFor(run);
      if (!lua) return;
      const entering = run.heap.u8[at + HAS_RUN] === 0;
      const dt = entering ? 0 : run.clock - run.heap.f64[at >> 3]!;
      run.heap.u8[at + HAS_RUN] = 1;
      run.heap.f64[at >> 3] = run.clock;
      // A reloaded script takes over at once, since its node may never be entered again.
      if (!entering && instanceOf(lua, run, node)?.stale) exit(run, at, node, 'aborted');
      const top = prepare(lua, run, node, use);
      if (top === 'failed') return;
      const instance = instanceOf(lua, run, node)!;
      const begins = entering || top === 'returned';
      if (begins && lua.hook(instance, run, 'OnStateEntry') === 'failed') return;
      // Running the top again would give the hooks that it has fresh variables.
      if (lua.defines(instance, 'OnStateEntry') || lua.defines(instance, 'OnStateExit')) {
        lua.hook(instance, run, 'OnStateUpdate', dt);
      } else update(lua, run, instance, top, dt);
    },
  };
}

export function scriptedCondition(use: ScriptUse): ConditionBehaviour {
  return {
    lastingBytes: LASTING_BYTES,
    release,
    tuned: tunedFor(use),
    loaded: loadedFor(use),
    // Answering `invert` refuses the branch, whether or not the condition is inverted.
    test(run, _at, node) {
      const lua = interpreterFor(run);
      const top = lua ? prepare(lua, run, node, use) : 'failed';
      if (!lua || top === 'failed') return node.invert;
      const instance = instanceOf(lua, run, node)!;
      if (update(lua, run, instance, top, run.dt) === 'failed') return node.invert;
      const { answer } = lua;
      if (answer === true || answer === STATUS_CODES.success) return true;
      if (answer === false || answer === undefined || answer === STATUS_CODES.failure) return false;
      lua.refuseAnswer(instance, 'true or false');
      return node.invert;
    },
  };
}

function interpreterFor(run: Run): Interpreter | undefined {
  const lua = luaOf(run.world);
  if (!lua) run.fault({ message: 'This world cannot run scripts. Call addLua(world, library).' });
  return lua?.interpreter;
}

function instanceOf(lua: Interpreter, run: Run, node: Node): Instance | undefined {
  return lua.instances.items[run.heap.i32[(run.block + node.lastingAt) >> 2]!];
}

/** Makes sure that the node has its variables. `absent` says that the top had no need to run. */
function prepare(lua: Interpreter, run: Run, node: Node, use: ScriptUse): Outcome {
  let instance = instanceOf(lua, run, node);
  if (instance && instance.environment !== 0 && !instance.stale) {
    use.params.refresh(lua, run, instance);
    return 'absent';
  }
  instance ??= lua.add({ path: use.path, entity: run.entity, agent: run.id, node });
  run.heap.i32[(run.block + node.lastingAt) >> 2] = instance.id;
  return begin(lua, run, instance, use);
}

function begin(lua: Interpreter, run: Run, instance: Instance, use: ScriptUse): Outcome {
  lua.renew(instance, () => use.params.fill(lua, run));
  return lua.start(instance, run);
}

/** A service or condition that has no `OnStateUpdate` is its whole script, run once each time. */
function update(lua: Interpreter, run: Run, instance: Instance, top: Outcome, dt: number): Outcome {
  const outcome = lua.hook(instance, run, 'OnStateUpdate', dt);
  if (outcome !== 'absent') return outcome;
  return top === 'returned' ? top : lua.runTop(instance, run);
}

const exit: NonNullable<Behaviour['exit']> = (run, _at, node, ending) => {
  const lua = luaOf(run.world)?.interpreter;
  const instance = lua && instanceOf(lua, run, node);
  if (instance) lua.hook(instance, run, 'OnStateExit', STATUS_CODES[ending]);
};

/** The script keeps its variables, and finds the new numbers in `Params`. */
function tunedFor({ params }: ScriptUse): Behaviour['tuned'] {
  return (run, node, changed) => {
    if (run.heap.i32[(run.block + node.lastingAt) >> 2] === 0) return;
    const lua = luaOf(run.world)!.interpreter;
    const instance = instanceOf(lua, run, node)!;
    instance.node = node;
    if (instance.environment !== 0) params.retune(lua, run, instance, changed);
  };
}

/** Takes up the variables that a save has for the node, if they are still this script's. */
function loadedFor({ path, params }: ScriptUse): Behaviour['loaded'] {
  return (run, node, isTuned) => {
    const { interpreter, unclaimed } = luaOf(run.world)!;
    const instance = unclaimed!.get(ownerName(run.id, addressOf(node.info)));
    if (instance?.path !== path || instance.node) return;
    instance.node = node;
    run.heap.i32[(run.block + node.lastingAt) >> 2] = instance.id;
    if (isTuned && instance.environment !== 0) params.retune(interpreter, run, instance);
  };
}

const release: Hook = (run, at) => {
  const id = run.heap.i32[at >> 2]!;
  if (id === 0) return;
  const lua = luaOf(run.world)!.interpreter;
  lua.remove(lua.instances.items[id]!);
};
