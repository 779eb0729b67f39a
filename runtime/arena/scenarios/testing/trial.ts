import { BUILT_IN } from '../../../catalogue';
import { keys, n, under } from '../../../testing/trees';
import { emptyScene } from '../../scene';
import { agent, sourcesOf, thing } from '../../testing/stage';
import { runScenario } from '../run-scenario';
import { emptyScenario } from '../scenario';
import { readScenario, writeScenario } from '../scenario-file';

/** Waits for 1 s, counts at once, then calls a subtree for good; or hides while afraid. */
const main = {
  keys: keys({ afraid: 'bool', count: ['float', 0], foe: 'entity' }),
  root: n(
    'top:Selector',
    {},
    under(
      n('fear:Blackboard', { key: 'afraid', test: '==', value: true, aborts: 'both' }),
      n('hide:Idle'),
    ),
    n(
      'day:Sequence',
      {},
      { ...n('wait:Wait'), name: 'Doze' },
      n('count:SetKey', { key: 'count', value: 0.1 }),
      n('call:Subtree', { tree: 'sub.bt.json' }),
    ),
    { ...n('off:Idle'), disabled: true },
  ),
};
export const sources = sourcesOf({ 'main.bt.json': main, 'sub.bt.json': n('wait:Idle') });
const entities = [
  agent('A', [0, 0], { team: 'Us' }),
  agent('B', [3, 0], { team: 'Us' }),
  thing('Rock', [9, 9]),
  thing('Crate', [9, 5], { health: { max: 10, whenEmpty: 'remove' } }),
];
export const scare = { at: 2, type: 'set', entity: 'B', key: 'afraid', value: true };

export function trial(expectations, inputs = [scare], { measures, ...more } = {}) {
  const scenario = { ...emptyScenario(), scene: 'a.scene.json', inputs, expectations, measures };
  const read = readScenario('a.scenario.json', writeScenario(scenario)).document;
  return runScenario(
    {
      file: 'a.scenario.json',
      scenario: read,
      scene: { ...emptyScene(), entities },
      sources,
      ...more,
    },
    BUILT_IN,
  );
}
