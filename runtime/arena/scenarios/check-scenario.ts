import type { JsonObject, JsonPath } from '../../document/json/shape';
import { fileKind } from '../../document/paths';
import type { Problem } from '../../document/problem';
import { numberFault, type NumberSpec } from '../../document/signature';
import { nearTwin } from '../../document/spelling';
import { Findings, namesEntity, originalOf, type SceneContext } from '../check-scene';
import { defaultScene } from '../default-scene';
import { presetRemedy, presetsOfScene } from '../presets';
import { MAX_ENTITIES, type SceneDocument, type SceneEntity } from '../scene';
import { checkClaim } from './check-claim';
import { claimsOf, LONGEST_SCENARIO, type ScenarioDocument, type Span } from './scenario';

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
export const MOST_AT_ONCE = { ...AGENTS, min: 0 } as const satisfies NumberSpec;

/** The scene that a scenario plays in, if its file is there. */
export function sceneOf(
  scenario: ScenarioDocument,
  context: Pick<ScenarioContext, 'scene' | 'tree'>,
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
  if (claimsOf(scenario).length === 0) {
    found.warning(
      'no-expectations',
      ['expectations'],
      'This scenario expects nothing.',
      'Add an expectation or a measure.',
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
    const twin = nearTwin(
      name,
      scene.entities.flatMap((it) => [it.name, ...(it.team ? [it.team] : [])]),
    );
    found.error(
      'missing-entity',
      path,
      `The scene has no entity named "${name}".`,
      looksRight
        ? 'One differs only in how its accents are stored: pick it again.'
        : twin
          ? `Did you mean "${twin}"?`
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

  const { expectations, measures = [] } = scenario;
  for (const [list, spans] of Object.entries<readonly Span[]>({ expectations, measures })) {
    spans.forEach(({ from = 0, to }, index) => {
      checkNumber([list, index, 'from'], 'The start', TIME, from);
      checkNumber([list, index, 'to'], 'The end', { ...TIME, min: Math.max(0, from) }, to);
    });
  }
  expectations.forEach((it, index) => {
    if (it.type === 'atMost')
      checkNumber(['expectations', index, 'count'], 'The count', MOST_AT_ONCE, it.count);
  });
  measures.forEach(({ name }, index) => {
    const at = ['measures', index, 'name'];
    if (name.trim() === '')
      found.error('missing-name', at, 'This measure has no name.', 'Name it.');
    else if (measures.findIndex((it) => it.name === name) < index)
      found.error('duplicate-name', at, `Two measures are named "${name}".`, 'Rename one.');
  });
  for (const [claim, at] of claimsOf(scenario)) {
    const entities = entitiesCalled(scene, claim.entity);
    if (entities.length === 0) refuseEntity([...at, 'entity'], claim.entity);
    else checkClaim(claim, at, { entities, scene, context, found });
  }
  return found.problems;
}
