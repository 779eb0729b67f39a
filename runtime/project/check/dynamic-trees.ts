// The paths that files give to a `tree` key, or to the string key of a Dynamic Subtree.
import { entitiesCalled } from '../../arena/scenarios/check-scenario';
import type { ScenarioDocument } from '../../arena/scenarios/scenario';
import type { SceneDocument } from '../../arena/scene';
import { branchesIn, partsOf, type Part } from '../../compiler/branch';
import type { Findings } from '../../compiler/analyse';
import { within, type Place } from '../../compiler/report';
import { keyIn, type Scope } from '../../compiler/scope';
import { fileKind, normalisePath } from '../../document/paths';
import type { Problem } from '../../document/problem';
import { traitsOf } from '../../document/traits';
import type { Slot } from '../../engine/key-table';

/** A value for a key that a Dynamic Subtree reads. */
export interface GivenPath extends Place {
  readonly key: string;
  readonly value: unknown;
  readonly isInExpression?: boolean;
}

/** The names of a tree's keys that hold the path of a tree to run. */
type PathKeysOf = (tree: string) => ReadonlySet<string>;

const mayHoldPaths = (value: unknown) => [value].flat().some((it) => typeof it === 'string');

const partsIn = ({ outline: { top } }: Findings) => (top ? branchesIn(top).flatMap(partsOf) : []);

function pathSlots(parts: readonly Part[], { keys }: Findings): Set<Slot> {
  return new Set([
    ...keys.slots.filter(({ type, item }) => (item ?? type) === 'tree'),
    ...parts.flatMap((it) => (traitsOf(it.type).calls === 'dynamic' ? [...it.reads] : [])),
  ]);
}

export function pathKeysOf(findings: Findings | undefined): Set<string> {
  const slots = findings ? [...pathSlots(partsIn(findings), findings)] : [];
  return new Set(slots.flatMap((slot) => (slot.private ? [] : slot.name)));
}

/** In a tree and its subtrees: starting values, the values of calls, and what nodes and events write. */
export function pathsGivenInTree(findings: Findings): GivenPath[] {
  const parts = partsIn(findings);
  const slots = pathSlots(parts, findings);
  if (slots.size === 0) return [];
  const { scopes } = findings.outline;
  const inScopes = scopes.flatMap((scope) =>
    [...valuesIn(scope), ...valuesOfCall(scope)].filter(({ key }) =>
      slots.has(keyIn(scope, findings.keys, key)),
    ),
  );
  return [...inScopes, ...parts.flatMap((part) => valuesWrittenBy(part, slots))];
}

function valuesIn({ seen }: Scope): GivenPath[] {
  return [
    ...seen.keys.flatMap(({ name: key, file, index, declaration, value, valueFrom }) => [
      { file, path: ['keys', index, 'value'], key, value: declaration.value },
      ...(valueFrom === undefined ? [] : [{ file: valueFrom, path: ['values', key], key, value }]),
    ]),
    ...seen.presets.flatMap(({ file, index, values }) =>
      Object.entries(values).map(([key, value]) => {
        return { file, path: ['presets', index, 'values', key], key, value };
      }),
    ),
    ...seen.events.flatMap(({ file, index, set = {} }) =>
      Object.entries(set).flatMap(([key, source]) =>
        inExpression(source, { file, path: ['events', index, 'set', key] }, key),
      ),
    ),
  ];
}

function valuesOfCall({ call }: Scope): GivenPath[] {
  return Object.entries(call?.values ?? {}).map(([key, value]) => {
    return { ...within(call!.place, 'params', 'values', key), key, value };
  });
}

function valuesWrittenBy(
  { type, args, writes, source, scope }: Part,
  slots: ReadonlySet<Slot>,
): GivenPath[] {
  return Object.entries(type?.params ?? {}).flatMap(([name, spec]) => {
    const target = 'of' in spec ? spec.of : spec.type === 'expression' ? spec.itemOf : undefined;
    const slot = (target && args[target]) as Slot;
    if (!slots.has(slot) || !writes.has(slot)) return [];
    const place = { file: scope.file, node: source, path: ['params', name] };
    return spec.type === 'value'
      ? { ...place, key: slot.name, value: args[name] }
      : inExpression(source.params?.[name], place, slot.name);
  });
}

/**
 * A text in an expression counts as a path if it is the whole expression, or ends as a tree's name
 * does. Any other text may only be there to compare with.
 */
function inExpression(source: unknown, place: Place, key: string): GivenPath[] {
  if (typeof source !== 'string') return [];
  return [...source.matchAll(/(["'])((?:(?!\1)[^\\])*)\1/g)]
    .filter(([quoted, , value]) => quoted === source.trim() || fileKind(value!) === 'tree')
    .map(([, , value]) => ({ ...place, key, value, isInExpression: true }));
}

export function pathsGivenInScene(
  file: string,
  scene: SceneDocument,
  keysOf: PathKeysOf,
): GivenPath[] {
  return scene.entities.flatMap(({ behaviourTree: { tree = '', values = {} } = {} }, at) =>
    Object.entries(values)
      .filter(([key, value]) => mayHoldPaths(value) && keysOf(tree).has(key))
      .map(([key, value]) => ({
        file,
        path: ['entities', at, 'behaviourTree', 'values', key],
        key,
        value,
      })),
  );
}

export function pathsGivenInScenario(
  file: string,
  { inputs }: ScenarioDocument,
  scene: SceneDocument,
  keysOf: PathKeysOf,
): GivenPath[] {
  return inputs.flatMap((input, at) => {
    if (input.type !== 'set' || !mayHoldPaths(input.value)) return [];
    const { entity, key, value } = input;
    const entities = typeof entity === 'string' ? entitiesCalled(scene, entity) : scene.entities;
    const isPath = entities.some((it) => keysOf(it.behaviourTree?.tree ?? '').has(key));
    return isPath ? { file, path: ['inputs', at, 'value'], key, value } : [];
  });
}

function eachPath(given: GivenPath): GivenPath[] {
  if (!Array.isArray(given.value)) return [given];
  return given.value.map((value: unknown, at) => ({ ...given, value, path: [...given.path!, at] }));
}

/** An empty text is no mistake: it is how a key says that no tree is to run. */
export function missingTrees(
  given: readonly GivenPath[],
  hasTree: (path: string) => boolean,
): Problem[] {
  const problems = new Map<string, Problem>();
  for (const { file, node, path, value, isInExpression } of given.flatMap(eachPath)) {
    if (typeof value !== 'string' || value === '') continue;
    const tree = normalisePath(value);
    if (tree !== undefined && hasTree(tree)) continue;
    problems.set(JSON.stringify([file, node?.id, path, value]), {
      severity: 'error',
      // The quick fixes for a missing tree replace the whole value, which would spoil an expression.
      code: isInExpression ? 'missing-tree-in-expression' : 'missing-tree',
      file,
      ...(node && { node: node.id }),
      path,
      message: `The tree "${tree ?? value}", which a Dynamic Subtree is to run, is missing or cannot be read.`,
      remedy: 'Create it, or choose another. Paths start at the project folder.',
    });
  }
  return [...problems.values()];
}
