import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { packOf } from '../../runtime/conformance/testing/bake-run';
import { coverageText } from '../../runtime/debug/explain/coverage-text';
import { plainText } from '../../runtime/debug/protocol';
import { editor } from '../../runtime/debug/testing/game';
import { ENGINES } from './engines';
import { expectFrozenRun, frozen } from './testing/frozen';

const TREE = 'trees/every-node.bt.json';

test('the frozen pack and save go on alike', () => expectFrozenRun(ENGINES.js));

test("the frozen save goes on alike with today's pack of the frozen trees", () => {
  const read = (path) => [path, readFileSync(`main/cli/fixtures/version-2/${path}`, 'utf8')];
  const files = Object.fromEntries([TREE, 'trees/mode.bt.json'].map(read));
  return expectFrozenRun(ENGINES.js, packOf(files));
});

test('the frozen recording opens whole outside its project, and is explained', () => {
  const app = editor({});
  app.games.open('bug', frozen('espalier-recording'));
  const { status, trees, insights } = app.settle();
  expect(app.view.entries).toMatchObject([{ state: 'recording' }]);
  expect([status.start, status.end]).toEqual([0, 24]);
  expect(Object.keys(trees)).toContain(TREE);
  expect(coverageText(insights, 0)).toMatch(/^From agents that are no longer in play, over 6 s/);

  const { why, roster } = app.send({ type: 'watch', agent: 1 }, { type: 'seek', at: 10 });
  expect(roster).toHaveLength(3);
  expect(why.aborts.map(({ sentence }) => plainText(sentence))).toContain(
    'Circle was aborted because “alarm is true” became true: the game wrote alarm, false → true, at step 9. Flee took over.',
  );
  app.send({ type: 'seek', at: 3 });
  const whyNot = app.attend({ node: { tree: TREE, node: 'attack' } }).why.node;
  expect(plainText(whyNot)).toContain('every-node 0 holds the token');
});
