import type { JsonObject, JsonPath } from '../../document/json/shape';
import { fileKind } from '../../document/paths';
import type { Problem } from '../../document/problem';
import { seenBy } from '../../document/seen';
import { numberFault, type NumberSpec } from '../../document/signature';
import { branchesOf, nodesOf } from '../../document/tree';
import { isOrdered } from '../../expression/values';
import { describeInScene, Findings, fitsInScene, namesEntity } from '../check-scene';
import { originalOf, type SceneContext } from '../check-scene';
import { defaultScene } from '../default-scene';
import { presetRemedy, presetsOfScene } from '../presets';
import { MAX_ENTITIES, type SceneDocument, type SceneEntity } from '../scene';
import {
  type Expectation,
  LONGEST_SCENARIO,
  type NodeRef,
  type ScenarioDocument,
} from './scenario';

export interface ScenarioContext extends SceneContext {
  scene(path: string): SceneDocument | undefined;
}

export const TIME = { type: 'number', min: 0, max: LONGEST_SCENARIO } as const satisfies NumberSpec;
export const SEED = {
  type: 'number',
  integer: true,
  min: 0,
  max: 2 ** 32 - 1,
} as const satisfies NumberSpec;
export const AGENTS = {
  type: 'number',
  integer: true,
  min: 1,
  max: MAX_ENTITIES - 1,
} as const satisfies NumberSpec;

/** The scene that a scenario plays in, if its file is there. */
export function sceneOf(
  scenario: ScenarioDocument,
  context: ScenarioContext,
): SceneDocument | undefined {
  const path = scenario.scene ?? '';
  if (fileKind(path) !== 'tree') return context.scene(path);
  return context.tree(path) && defaultScene(path, scenario.agents ?? 1);
}

/** The scene's entities that a name stands for: one, a team, or the original of a copy. */
export function entitiesCalled(scene: SceneDocument, name: string): SceneEntity[] {
  const exact = scene.entities.filter((it) => it.name === name || it.team === name);
  const original = originalOf(name);
  return exact.length > 0 ? exact : scene.entities.filter((it) => it.name === original);
}

/** What is wrong with a scenario itself, as far as that shows without playing it. */
export function checkScenario(
  file: string,
  scenario: ScenarioDocument,
  context: ScenarioContext,
): Problem[] {
  const found = new Findings(file);
  const checkNumber = (path: JsonPath, noun: string, spec: NumberSpec, value?: number) => {
    const fault = value === undefined ? undefined : numberFault(spec, value);
    if (fault)
      found.error('out-of-range', path, `${noun} cannot be ${value}.`, `Make it ${fault}.`);
  };
  checkNumber(['seed'], 'The seed', SEED, scenario.seed);
  checkNumber(['agents'], 'The number of agents', AGENTS, scenario.agents);
  if (scenario.expectations.length === 0) {
    found.warning(
      'no-expectations',
      ['expectations'],
      'This scenario expects nothing.',
      'Add an expectation.',
    );
  }
  const scene = sceneOf(scenario, context);
  if (!scene) {
    const message = scenario.scene
      ? `The scene "${scenario.scene}" is missing or cannot be read.`
      : 'This scenario names no scene.';
    found.error('missing-scene', ['scene'], message, 'Pick a scene or a tree.');
    return found.problems;
  }
  scenario.presets?.forEach((name, index) => {
    const known = presetsOfScene(scene, context);
    if (known.includes(name)) return;
    const message = `No agent in the scene has a preset "${name}", so it does nothing.`;
    found.warning('unknown-preset', ['presets', index], message, presetRemedy(name, known));
  });
  const refuseEntity = (path: JsonPath, name: string) => {
    const looksRight = [name.normalize('NFC'), name.normalize('NFD')].some(
      (it) => it !== name && entitiesCalled(scene, it).length > 0,
    );
    found.error(
      'missing-entity',
      path,
      `The scene has no entity named "${name}".`,
      looksRight
        ? 'One differs only in how its accents are stored: pick it again.'
        : 'Pick another.',
    );
  };

  scenario.inputs.forEach((input, index) => {
    checkNumber(['inputs', index, 'at'], 'A time', TIME, input.at);
    for (const member of ['key', 'event', 'node']) {
      if ((input as JsonObject)[member] !== '') continue;
      found.error(
        'missing-name',
        ['inputs', index, member],
        `This input names no ${member}.`,
        'Pick one.',
      );
    }
    if (
      'entity' in input &&
      typeof input.entity === 'string' &&
      !namesEntity(scene, input.entity)
    ) {
      refuseEntity(['inputs', index, 'entity'], input.entity);
    }
  });

  scenario.expectations.forEach((expectation, index) => {
    const at = ['expectations', index];
    const { from = 0, to, entity } = expectation;
    checkNumber([...at, 'from'], 'The start', TIME, from);
    checkNumber([...at, 'to'], 'The end', { ...TIME, min: Math.max(0, from) }, to);
    const entities = entitiesCalled(scene, entity);
    const trees = new Set(entities.flatMap((it) => it.behaviourTree?.tree || []));
    if (entities.length === 0) {
      refuseEntity([...at, 'entity'], entity);
    } else if (trees.size === 0) {
      found.error(
        'not-an-agent',
        [...at, 'entity'],
        `"${entity}" runs no tree.`,
        'Pick an entity that does.',
      );
    } else if (expectation.type === 'key') {
      checkKey(expectation, at, [...trees], scene, context, found);
    } else {
      checkNode(expectation, at, [...trees], context, found);
    }
  });
  return found.problems;
}

function checkNode(
  { tree, node }: NodeRef,
  at: JsonPath,
  own: string[],
  context: SceneContext,
  found: Findings,
): void {
  const paths = tree ? [tree] : own;
  const holds = (path: string) => {
    const document = context.tree(path);
    return document && [...nodesOf(branchesOf(document))].some(({ id }) => id === node);
  };
  if (paths.some(holds)) return;
  if (node && paths.some((path) => !context.tree(path))) {
    // The scene is told of its own trees.
    if (!tree) return;
    const message = `The tree "${tree}" is missing or cannot be read.`;
    return found.error('missing-tree', [...at, 'tree'], message, 'Mend it, or pick another.');
  }
  const message = node
    ? `There is no node "${node}" in ${paths.join(' or ')}.`
    : 'This expectation names no node.';
  found.error('missing-node', [...at, 'node'], message, 'Pick one from the tree.');
}

function checkKey(
  { key, test = '==', value }: Expectation & { type: 'key' },
  at: JsonPath,
  trees: string[],
  scene: SceneDocument,
  context: SceneContext,
  found: Findings,
): void {
  if (key === '')
    return found.error(
      'missing-name',
      [...at, 'key'],
      'This expectation names no key.',
      'Pick one.',
    );
  if (test === 'isSet' || test === 'isUnset') return;
  const refuse = (wanted: string) =>
    found.error(
      'wrong-value',
      [...at, 'value'],
      `"${key}" cannot be compared with this value.`,
      `Make it ${wanted}.`,
    );
  // Subtrees and scripts bring keys of their own, which only a run can judge.
  const keys = trees.flatMap((path) => {
    const tree = context.tree(path);
    return tree ? seenBy(tree, context.keySet).keys : [];
  });
  const type = keys.find(({ name }) => name === key);
  if (test !== '==' && test !== '!=' && type && !isOrdered(type.type)) {
    found.error(
      'wrong-test',
      [...at, 'test'],
      `"${key}" is not a number or an option, so it has no order.`,
      'Test it with == or !=.',
    );
  } else if (type ? !fitsInScene(value, type, scene) : value === undefined) {
    refuse(type ? describeInScene(type, 'in the scene') : 'the value that the key should hold');
  }
}
