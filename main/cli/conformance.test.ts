import { test } from 'vitest';
import { MAIN, readCases } from '../../runtime/conformance/testing/case';
import { espalier, folderWith, jsonLines } from './testing/command';

// Given a tree, the command runs one agent, and cannot pause it or set its pace. It runs it in the
// arena, where a line of sight can be clear. In a case's world, none is.
const cases = readCases().filter(
  ({ agents, inputs, trees }) =>
    agents === undefined &&
    inputs.every(({ set, send }) => set ?? send) &&
    !JSON.stringify(trees).includes('visible('),
);

test.concurrent.for(cases)('through espalier run, $name', async (given, { expect }) => {
  const inputs = given.inputs.flatMap(({ step, set = {}, send }) => [
    ...Object.entries(set).map(([key, value]) => `--set=${step}:${key}=${JSON.stringify(value)}`),
    ...(send ? [`--send=${step}:${send}`] : []),
  ]);
  const call = ['run', MAIN, `--steps=${given.steps}`, `--dt=${given.dt}`, '--trace', ...inputs];
  for (const preset of given.presets ?? []) call.push(`--preset=${preset}`);
  if (given.seed !== undefined) call.push(`--seed=${given.seed}`);
  const { code, out } = await espalier(folderWith(given.trees), call);
  const lines = jsonLines(out).filter(({ event }) => ['enter', 'exit', 'service'].includes(event));
  const steps = given.expect.map((_, step) =>
    lines.flatMap((it) => (it.step === step ? `${it.status ?? it.event} ${it.node}` : [])),
  );
  expect({ code, steps }).toEqual({ code: 0, steps: given.expect });
});
