import type { ScenarioDocument } from '../../arena/scenarios/scenario';
import type { JsonPath } from '../../document/json/shape';
import { mapMember, type Spot, withMember } from './reference';

/** The members by which an input, an expectation or a measure names something. */
export interface Naming {
  readonly entity?: string | number;
  readonly like?: string;
  readonly key?: string;
  readonly event?: string;
  readonly tree?: string;
  readonly value?: unknown;
}

/** Changes each input and each claim of a scenario. What does not change is shared. */
export function mapScenarioItems(
  scenario: ScenarioDocument,
  change: (item: Naming, spot: Spot, isInput: boolean) => Naming,
): ScenarioDocument {
  const changing =
    (noun: string) =>
    <T extends object>(item: T, member: JsonPath): T =>
      change(item, { member, label: `${noun} ${Number(member[1]) + 1}` }, noun === 'Input') as T;
  const inExpectation = changing('Expectation');
  const withInputs = mapMember(scenario, 'inputs', changing('Input'));
  const withExpectations = mapMember(withInputs, 'expectations', (item, member) => {
    const next = inExpectation(item, member);
    if (next.type !== 'before') return next;
    return withMember(next, 'later', inExpectation(next.later, [...member, 'later']));
  });
  return mapMember(withExpectations, 'measures', changing('Measure'));
}
