import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { firstDifference } from '../../../runtime/conformance/testing/whole-trace';

// Games keep packs, players saves and testers recordings, so these files are never made anew.
// `every-node.json` has the run that they come from, and its whole trace.

export const frozen = (ending) =>
  readFileSync(`runtime/conformance/fixtures/version-1/every-node.${ending}`);

/** A runtime plays the frozen run from its start, and from its save, as the release did. */
export async function expectFrozenRun(runner, pack = frozen('pack')) {
  const { trace, savedBefore, ...run } = JSON.parse(frozen('json'));
  const job = { ...run, pack };
  const [whole, rest] = await runner([job, { ...job, load: frozen('save') }]);
  expect(firstDifference(whole.trace, trace)).toBeUndefined();
  expect(firstDifference(rest.trace, trace.slice(savedBefore))).toBeUndefined();
}
