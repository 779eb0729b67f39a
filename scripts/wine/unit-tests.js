import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { LACKS } from './lacks.js';
import { node, onDrive, TEMP } from './machine.js';

const RESULTS = join(TEMP, 'results.json');

/** A file that could not be loaded, or whose hook failed, counts as one more test. */
function testsOf({ name, message, assertionResults }) {
  const file = name.replace(/^.*?\/espalier\//, '');
  const tests = assertionResults.map(({ fullName, status, failureMessages }) => ({
    name: `${file}: ${fullName}`,
    status,
    said: failureMessages.join('\n'),
  }));
  return message ? [...tests, { name: file, status: 'failed', said: message }] : tests;
}

/** Lists each failure under the lack of Wine's that explains it. Answers how many are left over. */
export function runUnitTests(args) {
  console.log('\n== The unit tests, whose results come when all have run');
  const { said } = node([
    ...['node_modules/vitest/vitest.mjs', 'run', '--config', 'scripts/wine/vitest.config.ts'],
    ...['--reporter=json', '--reporter=dot', `--outputFile=${onDrive(RESULTS)}`, ...args],
  ]);
  if (!existsSync(RESULTS)) throw new Error(`Vitest did not finish:\n${said}`);
  const files = JSON.parse(readFileSync(RESULTS, 'utf8')).testResults;
  const tests = files.flatMap(testsOf);
  if (tests.length === 0) throw new Error(`No test ran:\n${said}`);
  const withStatus = (status) => tests.filter((test) => test.status === status);
  const [passed, failed] = [withStatus('passed'), withStatus('failed')];

  const byLack = new Map([...LACKS, undefined].map((lack) => [lack, []]));
  for (const test of failed) byLack.get(LACKS.find(({ fails }) => fails(test))).push(test);
  for (const [lack, explained] of byLack) {
    if (lack && explained.length > 0)
      console.log([`\n${lack.reason}`, ...explained.map(({ name }) => name)].join('\n  '));
  }
  const ours = byLack.get(undefined);
  for (const test of ours) console.log(`\nFAIL  ${test.name}\n${test.said}`);
  // Vitest's JSON leaves out errors that no test caught.
  const [uncaught] = /Vitest caught \d+ unhandled[^]*/.exec(said) ?? [];
  if (uncaught) console.log(`\n${uncaught}`);
  console.log(
    `\nIn ${files.length} files: ${passed.length} passed, ${failed.length - ours.length} failed for what Wine lacks, ` +
      `${ours.length} failed otherwise, ${tests.length - passed.length - failed.length} were skipped.`,
  );
  return ours.length + (uncaught ? 1 : 0);
}
