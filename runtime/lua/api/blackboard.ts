import type { Slot } from '../../engine/key-table';
import type { Run } from '../../engine/run';
import { describeType, fitsType, isNumberType, isVectorType } from '../../expression/values';
import type { Item, KeyType, Typed } from '../../expression/values';
import type { Interpreter } from '../interpreter';
import { NIL } from '../vm/c-api';
import type { HostFunction } from '../vm/vm';
import { entityAt, pushEntity } from './entities';
import { pushList, readList } from './lists';
import { Kind } from './objects';

type Access = (run: Run, name: string) => number;

/** Numbers stand in for one another, and so do vectors. An option and a tree's path are strings. */
function fitting(key: Slot, name: string, type: KeyType): Slot {
  const held = key.type === 'enum' || key.type === 'tree' ? 'string' : key.type!;
  if (held === type || (isNumberType(held) && isNumberType(type))) return key;
  if (isVectorType(held) && isVectorType(type)) return key;
  const title = held[0]!.toUpperCase() + held.slice(1);
  throw new Error(`Key "${name}" is ${key.type}, not ${type}. Use Get${title} and Set${title}.`);
}

/**
 * A blackboard holds its entity and, if it is a script's own, that instance's id: it then names
 * keys as that node's tree does, through any subtree's mapping.
 */
export function defineBlackboard(lua: Interpreter): Kind {
  const { vm } = lua;
  const { stack, machine } = vm;
  const { vec2, vec3 } = lua.tuples;
  const kind = new Kind(vm, 'Blackboard', 2);
  const parts = new Float64Array(3);

  const method =
    (access: Access): HostFunction =>
    () => {
      const at = kind.at(1);
      const name = stack.string(2, "a key's name");
      const entity = machine.f64[at]!;
      const id = machine.f64[at + 1]!;
      const { run, current } = lua;
      if (run && id === current.id && entity === current.entity) return access(run, name);
      return elsewhere(entity, id, access, name);
    };

  const elsewhere = (entity: number, id: number, access: Access, name: string): number => {
    const owner = lua.instances.items[id];
    const action = (run: Run) => access(run, name);
    let results: number | undefined;
    if (owner?.entity === entity) results = lua.visit(owner, action);
    else results = lua.visitAgent(lua.agentOf(entity) ?? -1, action);
    if (results !== undefined) return results;
    throw new Error("This blackboard's entity runs no tree, or has been removed.");
  };

  const getter = (type: KeyType, push: (run: Run, key: Slot | undefined) => number) =>
    method((run, name) => {
      const key = run.find(name);
      return push(run, key && fitting(key, name, type));
    });
  const getNumber = (type: KeyType) =>
    getter(type, (run, key) => stack.pushFloat(key ? run.number(key) : 0));
  const getVector = (type: KeyType, as: Kind) =>
    getter(type, (run, key) => {
      if (!key) return as.push();
      run.load(key, parts, 0);
      return as.push(parts[0], parts[1], parts[2]);
    });

  // Each setter reads its value first, so that a wrong one creates no key.
  const target = (run: Run, name: string, type: KeyType): Slot =>
    fitting(run.declare(name, type), name, type);
  const setNumber = (type: KeyType) =>
    method((run, name) => {
      const value = stack.number(3);
      run.setNumber(target(run, name, type), type === 'int' ? toInt(value) : value);
      return 0;
    });
  const setVector = (type: KeyType, wanted: Kind, other: Kind) =>
    method((run, name) => {
      const given = other.is(3) ? other : wanted;
      const at = given.at(3);
      const { f64 } = machine;
      const z = given === vec3 ? f64[at + 2] : 0;
      run.setVector(target(run, name, type), f64[at]!, f64[at + 1]!, z);
      return 0;
    });

  kind.define({
    methods: {
      GetBool: getter('bool', (run, key) => stack.pushBoolean(key ? run.bool(key) : false)),
      GetInt: getter('int', (run, key) => stack.pushInteger(key ? toInt(run.number(key)) : 0)),
      GetFloat: getNumber('float'),
      GetDouble: getNumber('double'),
      GetString: getter('string', (run, key) =>
        stack.pushString(key ? (key.enum?.options[run.number(key)] ?? run.text(key)) : ''),
      ),
      GetVec2: getVector('vec2', vec2),
      GetVec3: getVector('vec3', vec3),
      GetEntity: getter('entity', (run, key) => pushEntity(stack, key && run.entityIn(key))),
      GetList: getter('list', (run, key) =>
        pushList(lua, key ?? {}, (key && (run.read(key) as Item[] | undefined)) ?? []),
      ),
      SetBool: method((run, name) => {
        // `player and near` gives nil where it means false.
        const value = stack.top >= 3 && stack.type(3) === NIL ? false : stack.boolean(3);
        run.setBool(target(run, name, 'bool'), value);
        return 0;
      }),
      SetInt: setNumber('int'),
      SetFloat: setNumber('float'),
      SetDouble: setNumber('double'),
      SetString: method((run, name) => {
        const value = stack.string(3);
        vm.charge(value.length);
        const key = target(run, name, 'string');
        if (!fitsType(value, key as Typed))
          throw new Error(
            `Key "${name}" takes ${describeType(key as Typed)}, not "${value as string}".`,
          );
        run.write(key, value);
        return 0;
      }),
      SetVec2: setVector('vec2', vec2, vec3),
      SetVec3: setVector('vec3', vec3, vec2),
      SetEntity: method((run, name) => {
        const entity = stack.type(3) === NIL ? undefined : entityAt(stack, 3);
        const key = target(run, name, 'entity');
        if (entity === undefined) run.unset(key);
        else run.setNumber(key, entity);
        return 0;
      }),
      SetList: method((run, name) => {
        const key = run.find(name);
        if (!key) throw new Error(`There is no key "${name}". A list must be declared in a tree.`);
        run.write(key, readList(lua, 3, name, fitting(key, name, 'list') as Typed));
        return 0;
      }),
      IsSet: method((run, name) => stack.pushBoolean(run.isSet(name))),
      Clear: method((run, name) => {
        run.clear(name);
        return 0;
      }),
    },
  });
  stack.pop();
  return kind;
}

/** As an `int` key stores it. */
function toInt(value: number): number {
  return Math.max(-0x80000000, Math.min(0x7fffffff, value)) | 0;
}
