import { defineFormat } from '../../document/json/format';
import type { Loaded } from '../../document/json/load';
import { readJson } from '../../document/json/read';
import * as is from '../../document/json/shape';
import { addedIn } from '../../document/json/versions';
import { writeJson } from '../../document/json/write';
import type { Value } from '../../expression/values';
import { DEFAULT_SEED, KEY_TESTS, MEASURE_TYPES } from './scenario';
import type { Claim, Expectation, Measure, ScenarioDocument, TimedInput } from './scenario';

const TEXT = is.required(is.TEXT);
const NUMBER = is.required(is.NUMBER);
const POINT = is.required(is.vector(2));
const DURING = is.implied(is.choice('within', 'throughout'), 'within');

/** Objects told apart by their `type`: the members that all have, then each one's own. */
function variants<T extends { type: string }, Common extends keyof T>(
  common: is.MembersOf<Pick<T, Common>>,
  options: { [Type in T['type']]: is.MembersOf<Omit<Extract<T, { type: Type }>, Common | 'type'>> },
  inline: boolean,
): is.ShapeOf<T> {
  const shapes = Object.entries<is.Members>(options).map(([type, members]): is.Shape => ({
    is: 'object',
    members: { type: is.required(is.choice(type)), ...common, ...members },
    inline,
  }));
  return is.either(...shapes) as is.Shape as is.ShapeOf<T>;
}

const value = is.checkedLater<Value>();
const entity = is.required(is.either(is.TEXT, is.NUMBER));

export const SCENARIO_INPUT = variants<TimedInput, 'at'>(
  { at: NUMBER },
  {
    set: { entity, key: TEXT, value },
    send: { entity, event: TEXT },
    steer: { entity, direction: POINT },
    place: { entity, position: POINT },
    spawn: { like: is.TEXT, position: POINT },
    remove: { entity },
    damage: { entity, amount: NUMBER },
    noise: { position: POINT, loudness: is.implied(is.NUMBER, 1) },
    force: {
      entity,
      tree: is.required(is.PATH),
      node: TEXT,
      result: is.required(is.choice('success', 'failure')),
    },
  },
  true,
);

const time = { from: is.implied(is.NUMBER, 0), to: NUMBER };
const node = { tree: is.PATH, node: TEXT };
const test = is.implied(is.choice(...KEY_TESTS), '==');
const claim = { tree: is.PATH, node: is.TEXT, key: is.TEXT, test, value };
const LATER = is.required(is.objectOf<Claim>({ entity: TEXT, ...claim }, { inline: true }));
const versionOf = ({ type }: Expectation) =>
  ['running', 'neverRuns', 'key'].includes(type) ? 1 : 2;

const EXPECTATION = variants<Expectation, 'comment' | 'entity'>(
  { comment: is.COMMENT, entity: TEXT },
  {
    running: { ...node, during: DURING, ...time },
    neverRuns: { ...node, ...time },
    neverAborted: { ...node, ...time },
    atMost: { count: NUMBER, ...node, ...time },
    key: { key: TEXT, test, value, during: DURING, ...time },
    before: { ...claim, later: LATER, ...time },
  },
  false,
);

const MEASURE = is.objectOf<Measure>({
  name: TEXT,
  type: is.required(is.choice(...MEASURE_TYPES)),
  entity: TEXT,
  ...claim,
  ...time,
});

export const RUN_PRESETS = is.implied(is.since(2, is.list(is.TEXT)), []);

export const SCENARIO_FORMAT = defineFormat<ScenarioDocument>({
  name: 'espalier-scenario',
  version: 2,
  migrations: [addedIn(2)],
  noun: 'a scenario',
  members: {
    comment: is.COMMENT,
    scene: is.implied(is.PATH, ''),
    agents: is.implied(is.NUMBER, 1),
    seed: is.implied(is.NUMBER, DEFAULT_SEED),
    presets: RUN_PRESETS,
    inputs: is.orElse(is.list(SCENARIO_INPUT), []),
    expectations: is.orElse(is.list(is.since(versionOf, EXPECTATION)), []),
    measures: is.implied(is.since(2, is.list(MEASURE)), []),
  },
});

export function readScenario(file: string, source: string | Uint8Array): Loaded<ScenarioDocument> {
  return readJson(file, source, SCENARIO_FORMAT);
}

export function writeScenario(scenario: ScenarioDocument): string {
  return writeJson(scenario, SCENARIO_FORMAT);
}
