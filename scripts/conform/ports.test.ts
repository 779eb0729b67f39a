import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { packOf } from '../../runtime/conformance/testing/bake-run';
import { readCases } from '../../runtime/conformance/testing/case';
import { INSTRUCTION_NAMES } from '../../runtime/expression/program';
import { FAIL, OPERATIONS, PASS_THROUGH } from '../../runtime/nodes/operations';
import { unpack } from '../../runtime/pack/file';

// These need no compiler, so a port that lags is named on any machine. A function of expressions is
// baked to instructions, so only a new instruction concerns the ports.

const read = (path) => readFileSync(path, 'utf8');
const namesIn = (text, pattern = /"(\w+)"/g) => [...text.matchAll(pattern)].map(([, name]) => name);
const [CPP, CSHARP] = ['engines/cpp/src', 'engines/unity/Runtime/Core'];

const PORTS = {
  'C++': {
    operations: readdirSync(`${CPP}/nodes`).flatMap((file) =>
      namesIn(read(`${CPP}/nodes/${file}`), /\{"(\w+)",\s+[\w:]+,\s+make_operation/g),
    ),
    instructions: /instruction_names\[\] = \{[^}]+/.exec(read(`${CPP}/linker/verify-code.cpp`)),
  },
  'C#': {
    operations: namesIn(read(`${CSHARP}/Nodes/Operations.cs`)),
    instructions: /Names =\s+\{[^}]+/.exec(read(`${CSHARP}/Expression/Program.cs`)),
  },
};

test.each(Object.keys(PORTS))('the %s runtime has every operation and instruction', (name) => {
  const { operations, instructions } = PORTS[name];
  expect([FAIL.type, ...operations].sort()).toEqual([...OPERATIONS.keys()].sort());
  expect(namesIn(instructions[0])).toEqual(INSTRUCTION_NAMES);
});

test('the cases, which every port must pass, run every operation and instruction', () => {
  const baked = JSON.stringify(readCases().map(({ trees }) => unpack(packOf(trees)).trees));
  // These two are no node types, and do nothing of their own.
  const operations = [...OPERATIONS.values()].filter((it) => it !== FAIL && it !== PASS_THROUGH);
  expect(
    operations.map(({ type }) => type).filter((it) => !baked.includes(`"op":"${it}"`)),
  ).toEqual([]);
  expect(INSTRUCTION_NAMES.filter((name) => !baked.includes(`["${name}"`))).toEqual([]);
});
