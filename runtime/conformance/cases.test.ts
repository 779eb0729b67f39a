import { expect, test } from 'vitest';
import { nodesOf } from '../document/tree';
import { BUILT_IN_TYPES } from '../nodes/built-in';
import { Pack } from '../pack-entry';
import { packOf } from './testing/bake-run';
import { MAIN, readCases } from './testing/case';
import { compileRun } from './testing/engine-run';
import { walkRun } from './testing/oracle/walk';
import { DEFAULT_SEED, expectOf, wholeTrace } from './testing/whole-trace';

const CASES = readCases();

test.each(CASES)('$name', (given) => {
  const trace = wholeTrace(compileRun(given), given);
  expect(expectOf(trace), 'the engine').toEqual(given.expect);
  if (given.trace) expect(trace, 'its whole trace').toEqual(given.trace);
  expect(wholeTrace(new Pack(packOf(given.trees)).tree(MAIN), given), 'from a pack').toEqual(trace);
  const walked = walkRun(given, given.seed ?? DEFAULT_SEED)
    .slice(0, -1)
    .map((lines) => lines.filter((line) => !/^(\d+:)?(log|signal) /.test(line)));
  expect(walked, 'the plain walk').toEqual(given.expect);
});

test('every built-in node type is in some case', () => {
  const roots = CASES.flatMap(({ trees }) =>
    Object.values(trees).flatMap(({ root }) => root ?? []),
  );
  const used = new Set([...nodesOf(roots)].map(({ type }) => type));
  expect(BUILT_IN_TYPES.map(({ type }) => type).filter((type) => !used.has(type))).toEqual([]);
});
