import type { LuaScene, SceneProperty } from '../scene';
import { LIGHT_USERDATA, NIL } from '../vm/c-api';
import { ArgumentError, type Stack } from '../vm/stack';
import type { HostFunction, Vm } from '../vm/vm';
import { Kind, pushMetatable } from './objects';
import type { Tuples } from './vectors';

export interface EntityHost {
  readonly scene: LuaScene;
  agentOf(entity: number): number | undefined;
  pushBlackboardOf(entity: number): 1;
}

// An entity is a light userdata that holds its number. So it costs no allocation, compares with
// `==`, and as a table's key falls in the same place whatever else is on the heap.

export function entityAt(stack: Stack, index: number): number {
  if (stack.type(index) !== LIGHT_USERDATA) throw new ArgumentError(index, 'an Entity');
  return stack.pointer(index);
}

export function pushEntity(stack: Stack, entity: number | undefined): 1 {
  return entity === undefined || entity < 0 ? stack.pushNil() : stack.pushPointer(entity);
}

const lacking = (method: keyof LuaScene) =>
  new Error(`This game does not offer that: its LuaScene has no "${method}".`);

/** Gives entities their methods, and adds `CurrentScene` to the table on top of the stack. */
export function defineEntities(vm: Vm, tuples: Tuples, host: EntityHost): void {
  const { c, stack } = vm;
  const { scene } = host;
  const { transform, body, sprite, tree } = defineComponents(vm, tuples, host);
  const self = (): number => entityAt(stack, 1);
  const nameOf = (entity: number): string => (scene.exists(entity) ? scene.nameOf(entity) : '');
  const component =
    (kind: Kind, has: (entity: number) => boolean): HostFunction =>
    () =>
      has(self()) ? kind.push(self()) : stack.pushNil();

  stack.pushPointer(0);
  pushMetatable(vm, 'Entity', {
    methods: {
      GetName: () => stack.pushString(nameOf(self())),
      GetID: () => stack.pushInteger(self()),
      IsSceneValid: () =>
        stack.pushBoolean(scene.exists(self()) || host.agentOf(self()) !== undefined),
      Destroy() {
        const entity = self();
        if (scene.exists(entity)) vm.outside(() => scene.destroy(entity));
        return 0;
      },
      Damage() {
        const [entity, amount] = [self(), stack.number(2)];
        if (!(amount >= 0 && amount < Infinity)) throw new ArgumentError(2, 'a number from 0 up');
        if (!scene.exists(entity)) return 0;
        if (!scene.damage) throw lacking('damage');
        vm.outside(() => scene.damage!(entity, amount));
        return 0;
      },
      GetTransformComponent: component(transform, (entity) => scene.exists(entity)),
      GetRigidBody2DComponent: component(body, (e) => scene.exists(e) && scene.has(e, 'body')),
      GetSpriteComponent: component(sprite, (e) => scene.exists(e) && scene.has(e, 'sprite')),
      GetBehaviourTreeComponent: component(tree, (entity) => host.agentOf(entity) !== undefined),
    },
    metamethods: {
      __tostring: () => stack.pushString(nameOf(self()) || `Entity ${self()}`),
    },
  });
  c.lua_setmetatable(stack.L, -3);
  stack.pop(2);
  defineScene(vm, tuples, scene);
}

function defineComponents(vm: Vm, { vec2, vec3, colour }: Tuples, host: EntityHost) {
  const { stack, machine } = vm;
  const { scene } = host;
  const transform = new Kind(vm, 'Transform', 1);
  const body = new Kind(vm, 'RigidBody2D', 1);
  const sprite = new Kind(vm, 'Sprite', 1);
  const tree = new Kind(vm, 'BehaviourTree', 1);
  const parts = new Float64Array(4);
  /** By size: the first numbers of `parts`, so that the scene sees none that are left from before. */
  const views = [0, 1, 2, 3, 4].map((size) => parts.subarray(0, size));

  const owner = (kind: Kind): number => {
    const entity = kind.first(1);
    if (scene.exists(entity)) return entity;
    throw new Error(`This ${kind.name}'s entity has been removed. Ask IsSceneValid() first.`);
  };
  const read = (kind: Kind, property: SceneProperty, as: Kind): 1 => {
    const value = scene.read(owner(kind), property);
    return as.push(value[0], value[1], value[2], value[3]);
  };
  const finite = (index: number, as: Kind): Float64Array => {
    const at = as.at(index);
    for (let i = 0; i < as.size; i++) {
      parts[i] = machine.f64[at + i]!;
      if (Number.isFinite(parts[i])) continue;
      throw new Error(`The scene cannot take ${stack.display(index)}. Look for a division by 0.`);
    }
    return views[as.size]!;
  };
  const properties = (kind: Kind, as: Kind, named: Record<string, SceneProperty>): void => {
    const list = Object.values(named);
    // So that `transform.Position.x = 1` moves the entity. The other parts of the value may be old.
    as.onTiedChange = (entity, field, from, to) => {
      if (!scene.exists(entity) || (kind === sprite && !scene.has(entity, 'sprite'))) return;
      finite(1, as);
      const now = scene.read(entity, list[field]!);
      for (let i = 0; i < as.size; i++) if (i < from || i >= to) parts[i] = now[i]!;
      scene.write(entity, list[field]!, views[as.size]!);
    };
    kind.define({
      fields: {
        names: Object.keys(named),
        get(field) {
          read(kind, list[field]!, as);
          as.tie(kind.first(1), field);
          return 1;
        },
        set: (field) => scene.write(owner(kind), list[field]!, finite(3, as)),
      },
    });
  };

  properties(transform, vec3, { Position: 'position', Rotation: 'rotation', Scale: 'scale' });
  properties(sprite, colour, { Tint: 'tint' });
  body.define({
    methods: {
      GetLinearVelocity: () => read(body, 'velocity', vec2),
      SetLinearVelocity() {
        scene.write(owner(body), 'velocity', finite(2, vec2));
        return 0;
      },
      ApplyImpulse() {
        const entity = owner(body);
        const impulse = finite(2, vec2);
        scene.applyImpulse(entity, impulse[0]!, impulse[1]!);
        return 0;
      },
    },
  });
  tree.define({ methods: { GetBlackboard: () => host.pushBlackboardOf(tree.first(1)) } });
  stack.pop(4);
  return { transform, body, sprite, tree };
}

function defineScene(vm: Vm, { vec2, vec3 }: Tuples, scene: LuaScene): void {
  const { stack, machine } = vm;
  const kind = new Kind(vm, 'Scene', 0);
  const point = (index: number, seeker = 'A ray'): [number, number] => {
    const at = (vec3.is(index) ? vec3 : vec2).at(index);
    const [x, y] = [machine.f64[at]!, machine.f64[at + 1]!];
    if (Number.isFinite(x) && Number.isFinite(y)) return [x, y];
    throw new Error(`${seeker} cannot reach ${stack.display(index)}. Look for a division by 0.`);
  };
  kind.define({
    methods: {
      FindEntity() {
        kind.at(1);
        return pushEntity(stack, scene.find(stack.string(2)));
      },
      FindEntities() {
        kind.at(1);
        const named = stack.type(2) <= NIL ? '' : stack.string(2);
        const near = stack.type(3) <= NIL ? undefined : point(3, 'A search');
        const radius = near ? stack.number(4) : 0;
        if (!scene.list) throw lacking('list');
        const listed = scene.list(named);
        vm.charge(10 * listed.length);
        const found = listed.filter((entity) => {
          if (!near) return true;
          const position = scene.read(entity, 'position');
          const [dx, dy] = [position[0]! - near[0], position[1]! - near[1]];
          return Math.sqrt(dx * dx + dy * dy) <= radius;
        });
        stack.pushTable();
        found.forEach((entity, index) => {
          stack.pushInteger(index + 1);
          stack.pushPointer(entity);
          vm.c.lua_rawset(stack.L, -3);
        });
        return 1;
      },
      RayCast2D() {
        kind.at(1);
        const from = point(2);
        const to = point(3);
        const hit = scene.rayCast(...from, ...to);
        stack.pushTable(4);
        stack.pushBoolean(hit !== undefined);
        stack.setField('Hit');
        pushEntity(stack, hit?.entity);
        stack.setField('Entity');
        vec2.push(...(hit?.point ?? to));
        stack.setField('Point');
        vec2.push(hit?.normal[0], hit?.normal[1]);
        stack.setField('Normal');
        return 1;
      },
    },
  });
  stack.pop();
  kind.push();
  stack.setField('CurrentScene');
}
