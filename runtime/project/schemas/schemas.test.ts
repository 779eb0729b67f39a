import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import { expect, test } from 'vitest';
import { BUILT_IN } from '../../catalogue';
import { readCases } from '../../conformance/testing/case';
import { randomSolo } from '../../conformance/testing/random-run';
import { fileKind } from '../../document/paths';
import { n } from '../../testing/trees';
import { schemasFor } from './schemas';

const REPOSITORY = join(import.meta.dirname, '../../..');
const texts = Object.entries(schemasFor(BUILT_IN.guides)).map(([name, schema]) => [
  name,
  `${JSON.stringify(schema, null, 2)}\n`,
]);
const ajv = new Ajv({ strictTypes: true });
for (const [name, text] of texts) ajv.addSchema(JSON.parse(text), name.split('.')[0]);

const faults = (schema, json) => (ajv.validate(schema, json) ? '' : ajv.errorsText());

test.each(texts)('schemas/%s is up to date (or run: npx vitest run schemas -u)', (name, text) =>
  expect(text).toMatchFileSnapshot(join(REPOSITORY, 'schemas', name)),
);

test("the sample's files fit their schemas", () => {
  const sample = join(REPOSITORY, 'assets/sample');
  const paths = readdirSync(sample, { recursive: true }).filter((it) => it.endsWith('.json'));
  expect(paths.length).toBeGreaterThan(5);
  for (const path of paths) {
    const json = JSON.parse(readFileSync(join(sample, path), 'utf8'));
    expect(faults(fileKind(path).replace('nodeTypes', 'nodes').replace('keySet', 'keys'), json), path).toBe('');
  }
});

test('trees that compile fit the schema', () => {
  const runs = [...readCases(), ...Array.from({ length: 20 }, (_, seed) => randomSolo(seed))];
  for (const tree of runs.flatMap(({ trees }) => Object.values(trees))) {
    expect(faults(tree.format === 'espalier-keys' ? 'keys' : 'tree', JSON.parse(JSON.stringify(tree)))).toBe('');
  }
});

test.each([
  [{ version: 3 }, 'version must be <= 2'],
  [{ keys: [{ name: 'a', type: 'vec2', value: 1 }] }, 'keys/0/value must be array'],
  [{ root: n('Sequence', {}, n('Wait', { seconds: -1 })) }, 'params/seconds must be >= 0'],
  [{ root: n('Finish', { result: 'maybe' }) }, 'result must be equal to one of the allowed'],
  [{ root: n('Subtree') }, "must have required property 'tree'"],
  [{ root: n('Idle', {}, n('Idle')) }, 'children must NOT have more than 0 items'],
])('the tree schema refuses %j', (members, words) => {
  expect(faults('tree', { format: 'espalier-tree', version: 1, ...members })).toContain(words);
});

test("the tree schema allows the team's types and unknown members", () => {
  const root = { ...n('TakeCover', { range: 3 }), later: true };
  expect(faults('tree', { format: 'espalier-tree', version: 1, root })).toBe('');
});
