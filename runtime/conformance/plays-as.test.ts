import { expect, test } from 'vitest';
import { BUILT_IN, catalogueOf } from '../catalogue';
import { checkTree } from '../compiler/check';
import { explainAbort } from '../debug/explain/abort';
import { explainNode } from '../debug/explain/why-not';
import { plainText } from '../debug/protocol';
import { snapshotOf } from '../debug/explain/snapshot';
import { debug, MAIN } from '../debug/testing/debug';
import { randomPlay } from '../debug/testing/random';
import { nodesOf } from '../document/tree';
import { summarise } from '../nodes/wording';
import { seeds } from './testing/random-run';

const MODELS = [...BUILT_IN.guides.values()].filter(({ node }) =>
  ['composite', 'decorator', 'condition'].includes(node.kind),
);

/** For each built-in composite and decorator, a team's type with its title that plays as it. */
const TEAM_FILE = {
  format: 'espalier-nodes',
  version: 1,
  nodes: MODELS.map(({ node, title }) => ({
    type: `Team${node.type}`,
    kind: node.kind === 'composite' ? 'composite' : 'decorator',
    title,
    params: [],
    playsAs: { type: node.type },
  })),
};
const TEAM = catalogueOf(new Map([['team.nodes.json', TEAM_FILE]]));

/** A random run with every node named, and the same with the team's types in the built-ins' places. */
function twins(seed) {
  return [false, true].map((isTeam) => {
    const run = structuredClone(randomPlay(seed));
    for (const tree of Object.values(run.setup.sources.trees)) {
      for (const node of nodesOf([tree.root])) {
        node.name = node.id;
        if (isTeam && TEAM.types.has(`Team${node.type}`)) node.type = `Team${node.type}`;
      }
    }
    run.setup.sources.nodeTypes = { 'team.nodes.json': TEAM_FILE };
    return run;
  });
}

test('a type that plays as a built-in gets the warnings of that built-in', () => {
  const codes = new Set();
  for (const seed of seeds(150)) {
    const [builtIn, team] = twins(seed).map(({ setup }) => {
      const sources = { tree: (path) => setup.sources.trees[path], script: () => undefined };
      const { problems } = checkTree(MAIN, sources, TEAM.types, TEAM.guides);
      return problems.map(({ code, node, remedy }) => [code, node, remedy]);
    });
    expect(team).toEqual(builtIn);
    for (const [code] of builtIn) codes.add(code);
  }
  expect([...codes]).toEqual(
    expect.arrayContaining([
      'never-reached',
      'no-way-out',
      'always-set',
      'chance-every-step',
      'timed-under-reactive',
      'cooldown-blocks-take-over',
    ]),
  );
});

test('a type that plays as a built-in is explained as that built-in', () => {
  let sentences = 0;
  for (const seed of seeds(25)) {
    const [builtIn, team] = twins(seed).map((run) => {
      const { player, findings } = debug(run);
      const snapshot = snapshotOf(player.session.replay, player.session.moment);
      const tree = run.setup.sources.trees[MAIN];
      return [
        ...snapshot.latest.aborts.map((index) => explainAbort(snapshot, index)),
        ...[...nodesOf([tree.root])].map(({ id }) =>
          explainNode(snapshot, { tree: MAIN, node: id }, tree),
        ),
      ]
        .map(plainText)
        .concat(findings());
    });
    expect(team).toEqual(builtIn);
    sentences += team.length;
  }
  expect(sentences).toBeGreaterThan(500);
});

test("the card of a type that plays as a built-in shows that built-in's settings", () => {
  const params = { key: 'health', test: '<', value: 30, aborts: 'both' };
  expect(summarise(TEAM.guides.get('TeamBlackboard'), params)).toBe(
    'Blackboard: health < 30, aborts both',
  );
});
