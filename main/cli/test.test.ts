import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { espalier, folderWith, treeFile } from './testing/command';

const scenario = (node, scene = 'main.bt.json') => ({
  format: 'espalier-scenario',
  version: 1,
  scene,
  expectations: [{ type: 'running', entity: 'Agent 1', node, to: 0.5 }],
});
const children = [
  { id: 'first', type: 'Wait', name: 'A <long> wait' },
  { id: 'second', type: 'Idle' },
];
const project = (more = {}) =>
  folderWith({
    'espalier.json': { format: 'espalier-project', version: 1 },
    'main.bt.json': treeFile({ root: { id: 'top', type: 'Sequence', children } }),
    'good/a.scenario.json': scenario('first'),
    'bad/b.scenario.json': scenario('second'),
    'bad/c.scenario.json': '{ "format": ',
    ...more,
  });

test.concurrent('passing scenarios exit with 0, and coverage names what never ran', async () => {
  const { code, out } = await espalier(project(), 'test good --coverage');
  expect(code).toBe(0);
  expect(out).toMatch(/66% +2\/3 {2}main.bt.json {2}never ran: second/);
  expect(out).toContain('1 scenario: 1 passed, 0 failed.');
});

test.concurrent('a failure exits with 1 and is placed, in the text and in the report', async () => {
  const folder = project();
  const { code, out } = await espalier(folder, 'test --junit out/report.xml');
  expect(code).toBe(1);
  expect(out).toContain(
    'b.scenario.json:6:5: Expected: Agent 1 runs "Idle" within 0 to 0.5 s. At 0.5 s, Agent 1 was running "A <long> wait". (step 29)',
  );
  expect(out).toMatch(/c.scenario.json:1:\d+: error/);
  const report = readFileSync(join(folder, 'out/report.xml'), 'utf8');
  expect(report).toContain('<testsuites tests="3" failures="1" errors="1"');
  expect(report).toContain('A &#60;long&#62; wait');
});

test.concurrent('a project file after --junit is tested and not overwritten', async () => {
  const { code, out } = await espalier(project(), 'test --junit good/a.scenario.json');
  expect([code, out]).toEqual([
    0,
    expect.stringMatching(/^<\?xml.*\n<testsuites tests="1" failures="0"/),
  ]);
});

test.concurrent('a file that a scenario needs and cannot read is placed too', async () => {
  const { code, out } = await espalier(
    project({ 'main.bt.json': '{\n  "format": ?' }),
    'test good',
  );
  expect([code, out]).toEqual([1, expect.stringMatching(/main.bt.json:2:\d+: error/)]);
});

test.concurrent('finding nothing to test is a wrong call', async () => {
  const { code, err } = await espalier(
    project({ 'other.bt.json': treeFile({}) }),
    'test other.bt.json',
  );
  expect([code, err]).toEqual([2, expect.stringContaining('no scenarios')]);
});

test.concurrent('a stuck script fails its own scenario by name, and the rest run', async () => {
  const folder = project({
    'stuck.lua': 'function OnStateUpdate() string.find(("a"):rep(300), ("a*"):rep(40) .. "b") end',
    'stuck.bt.json': treeFile({
      root: { id: 't', type: 'LuaTask', params: { script: 'stuck.lua' } },
    }),
    'good/b.scenario.json': scenario('t', 'stuck.bt.json'),
    'good/c.scenario.json': scenario('first'),
  });
  const { code, out } = await espalier(folder, 'test good --script-timeout 0.5 --junit r.xml');
  expect(code).toBe(1);
  expect(out).toMatch(/^pass .*a\..*\nFAIL .*b\..*\n.*stuck.lua was stuck.*\npass .*c\./);
  expect(readFileSync(join(folder, 'r.xml'), 'utf8')).toContain(
    'tests="3" failures="0" errors="1"',
  );
});
