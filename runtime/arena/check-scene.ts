import type { JsonObject, JsonPath } from '../document/json/shape';
import type { Problem } from '../document/problem';
import { seenBy, type KeySetAt, type Seen } from '../document/seen';
import { numberFault } from '../document/signature';
import type { Point, TreeDocument } from '../document/tree';
import { describeType, fitsType, MAX_ITEMS, typedOf, typeOfValue } from '../expression/values';
import type { Typed, TypeOrName } from '../expression/values';
import {
  COLOUR,
  COMPONENT_NAMES,
  COMPONENTS,
  COORDINATE,
  FLOOR_SIDE,
  settingsOf,
} from './components';
import { entityCount } from './kinds';
import { presetRemedy } from './presets';
import { componentOf, MAX_ENTITIES, type SceneDocument, type SceneEntity } from './scene';

/** The files that a scene may name. */
export interface SceneContext {
  tree(path: string): TreeDocument | undefined;
  readonly keySet: KeySetAt;
  hasScript(path: string): boolean;
}

/** Collects one file's problems. */
export class Findings {
  readonly problems: Problem[] = [];

  constructor(private readonly file: string) {}

  error(code: string, path: JsonPath, message: string, remedy: string): void {
    this.problems.push({ severity: 'error', code, file: this.file, path, message, remedy });
  }

  warning(code: string, path: JsonPath, message: string, remedy: string): void {
    this.problems.push({ severity: 'warning', code, file: this.file, path, message, remedy });
  }
}

/** The name that a spawned copy's was made from: "Guard" for "Guard 2". */
export function originalOf(name: string): string | undefined {
  return /^(.*) [1-9]\d*$/.exec(name)?.[1];
}

/** Whether an entity of this name is in play at the start, or could be spawned as a copy. */
export function namesEntity(scene: SceneDocument, name: string): boolean {
  const original = originalOf(name);
  return scene.entities.some((it) => (it.name === name && !it.spawner) || it.name === original);
}

/** As `fitsType`, for a file in which an entity is given by its name. */
export function fitsInScene(value: unknown, type: Typed, scene: SceneDocument): boolean {
  const isEntity = (it: unknown) =>
    it === null || (typeof it === 'string' && namesEntity(scene, it));
  if (type.item === 'entity')
    return fitsType(value, 'list') && (value as unknown[]).every(isEntity);
  return type.type === 'entity' ? isEntity(value) : fitsType(value, type);
}

/** As `describeType`, for the same. */
export function describeInScene(given: TypeOrName, where: string): string {
  const { type, item } = typedOf(given);
  if (item === 'entity') return `a list of up to ${MAX_ITEMS} names of entities ${where}`;
  return type === 'entity' ? `the name of an entity ${where}` : describeType(given);
}

/** What is wrong with a scene itself. Its trees have problems of their own. */
export function checkScene(file: string, scene: SceneDocument, context: SceneContext): Problem[] {
  const found = new Findings(file);
  const sideFault = scene.size.map((side) => numberFault(FLOOR_SIDE, side)).find(Boolean);
  if (sideFault) {
    found.error(
      'out-of-range',
      ['size'],
      `Each side of the floor must be ${sideFault}.`,
      'Change its size.',
    );
  }
  if (entityCount(scene) > MAX_ENTITIES) {
    const message = `This scene holds more than ${MAX_ENTITIES.toLocaleString('en')} entities.`;
    found.error('too-many-entities', ['entities'], message, 'Lower the count of its spawners.');
  }

  for (const list of ['entities', 'routes'] as const) {
    const seen = new Set<string>();
    scene[list].forEach(({ name }, index) => {
      const path = [list, index, 'name'];
      if (name.trim() === '')
        found.error('missing-name', path, 'This has no name.', 'Give it one.');
      else if (seen.has(name))
        found.error('duplicate-name', path, `Two ${list} are named "${name}".`, 'Rename one.');
      seen.add(name);
    });
  }

  scene.walls.forEach((wall, index) => {
    for (const end of ['from', 'to'] as const) {
      checkPoint(wall[end], ['walls', index, end], `An end of wall ${index + 1}`, undefined, found);
    }
  });
  scene.routes.forEach(({ name, points }, index) => {
    const path = ['routes', index, 'points'];
    if (points.length === 0)
      found.warning('empty-route', path, `The route "${name}" has no points.`, 'Add some.');
    points.forEach((point, at) =>
      checkPoint(point, [...path, at], `Point ${at + 1} of "${name}"`, scene.size, found),
    );
  });
  const routes = new Set(scene.routes.map(({ name }) => name));
  const seen = new Map<string, Seen | undefined>();
  for (const path of new Set(scene.entities.flatMap((it) => it.behaviourTree?.tree || []))) {
    const tree = context.tree(path);
    seen.set(path, tree && seenBy(tree, context.keySet, path));
  }
  scene.entities.forEach((entity, index) => {
    const path = ['entities', index];
    checkPoint(entity.position, [...path, 'position'], `"${entity.name}"`, scene.size, found);
    checkComponents(entity, path, routes, context, found);
    const declared = seen.get(entity.behaviourTree?.tree ?? '');
    if (!declared) return;
    checkPresets(entity, [...path, 'behaviourTree', 'presets'], declared, found);
    checkValues(entity, [...path, 'behaviourTree', 'values'], scene, declared, found);
  });
  return found.problems;
}

/** With no `floor`, it may lie off the floor. */
function checkPoint(
  [x, y]: Point,
  path: JsonPath,
  subject: string,
  floor: Point | undefined,
  found: Findings,
): void {
  const fault = numberFault(COORDINATE, x) ?? numberFault(COORDINATE, y);
  if (fault) {
    found.error('out-of-range', path, `${subject} is too far away.`, `Make its x and y ${fault}.`);
  } else if (floor && (Math.abs(x) > floor[0] / 2 || Math.abs(y) > floor[1] / 2)) {
    found.warning(
      'off-floor',
      path,
      `${subject} is off the floor.`,
      'Move it, or make the floor larger.',
    );
  }
}

function checkComponents(
  entity: SceneEntity,
  at: JsonPath,
  routes: ReadonlySet<string>,
  context: SceneContext,
  found: Findings,
): void {
  const exists = {
    tree: (path: string) => context.tree(path) !== undefined,
    script: (path: string) => context.hasScript(path),
    route: (name: string) => routes.has(name),
  };
  for (const component of COMPONENT_NAMES) {
    if (!entity[component]) continue;
    const values: JsonObject = componentOf(entity, component);
    const owner = `The ${COMPONENTS[component].title} of "${entity.name}"`;
    for (const [name, setting] of settingsOf(component)) {
      const path = [...at, component, name];
      const value = values[name];
      const { type } = setting;
      if (type === 'number') {
        const fault = numberFault(setting, value as number);
        const message = `${owner} cannot have ${value as number} as its ${setting.title.toLowerCase()}.`;
        if (fault) found.error('out-of-range', path, message, `Make it ${fault}.`);
      } else if (type === 'colour' && !COLOUR.test(value as string)) {
        found.error(
          'wrong-colour',
          path,
          `${owner} has a tint that is no colour.`,
          'Write it like #5b8def.',
        );
      } else if (type === 'tree' || type === 'script' || type === 'route') {
        if (value === '') {
          found.warning(
            'empty-component',
            path,
            `${owner} names no ${type}.`,
            'Pick one, or remove the component.',
          );
        } else if (!exists[type](value as string)) {
          const message = `${owner} names the ${type} "${value as string}", which is missing or cannot be read.`;
          found.error(`missing-${type}`, path, message, `Pick another ${type}.`);
        }
      }
    }
  }
}

function checkPresets(entity: SceneEntity, at: JsonPath, declared: Seen, found: Findings): void {
  const { tree, presets } = componentOf(entity, 'behaviourTree');
  // The tree is told of a key set that cannot be read, in which the preset may well be.
  if (declared.problems.some(({ code }) => code === 'missing-key-set')) return;
  const known = [...new Set(declared.presets.map(({ name }) => name))];
  presets.forEach((name, index) => {
    if (known.includes(name)) return;
    const message = `"${entity.name}" is given the preset "${name}", which ${tree} does not have.`;
    found.error('unknown-preset', [...at, index], message, presetRemedy(name, known));
  });
}

function checkValues(
  entity: SceneEntity,
  at: JsonPath,
  scene: SceneDocument,
  { keys }: Seen,
  found: Findings,
): void {
  const { tree: path, values } = componentOf(entity, 'behaviourTree');
  for (const [key, value] of Object.entries(values)) {
    const type = keys.find(({ name }) => name === key);
    const subject = `The starting value of "${key}" on "${entity.name}"`;
    const refuse = (wanted: string) =>
      found.error(
        'wrong-value',
        [...at, key],
        `${subject} does not fit the key.`,
        `Make it ${wanted}.`,
      );
    if (type) {
      if (!fitsInScene(value, type, scene)) refuse(describeInScene(type, 'in this scene'));
    } else if (!typeOfValue(value)) {
      refuse('true, false, a number, text or a vector');
    } else {
      const message = `${subject} is for a key that ${path} does not declare.`;
      found.warning(
        'undeclared-key',
        [...at, key],
        message,
        'Declare the key, or remove the value.',
      );
    }
  }
}
