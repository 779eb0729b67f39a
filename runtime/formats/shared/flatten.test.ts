import { describe, expect, test } from 'vitest';
import { TARGETS } from '../../document/project-file';
import { keys, n, under } from '../../testing/trees';
import { projectOf } from '../testing/trip';

const SET = JSON.stringify({
  format: 'espalier-keys',
  version: 1,
  enums: [{ name: 'Alert', options: ['Calm', 'Combat'] }],
  keys: [
    ...keys({ armed: ['bool', true], alert: 'enum of Alert', cover: 'list of vec3', spot: 'vec3' }),
    { name: 'alarm', type: 'bool', squad: true },
  ],
  presets: [{ name: 'Hard', values: { armed: true } }],
});
const gated = (id, key, value) =>
  under(n(`${id}:Blackboard`, { key, test: '==', value }), n('Wait'));
const using = (root, more) =>
  projectOf({ 'a.bt.json': { uses: ['a.keys.json'], root, ...more }, 'a.keys.json': SET });

describe.each(TARGETS)('to %s', (target) => {
  test('a tree is exported as though it declared the keys of its sets, and says what it leaves out', () => {
    const root = gated('c', 'armed', false);
    const project = using(root, { values: { armed: false } });
    const plain = projectOf({
      'a.bt.json': { keys: keys({ armed: ['bool', false], spot: 'vec3' }), root },
    });
    const [ours, theirs] = [project, plain].map((it) => it.export(target));
    expect(ours.files).toEqual(theirs.files);
    const said = ours.problems.filter(({ path }) => path?.[0] === 'uses');
    expect(said.map(({ severity, message }) => severity + /"\w+"/.exec(message)[0])).toEqual(
      ['alert', 'cover', 'alarm', 'Hard'].map((name) => `warning"${name}"`),
    );
  });

  test('each node that needs an enum, a list, a squad key or a newer function is refused', () => {
    const root = n(
      'Sequence',
      {},
      gated('enum', 'alert', 'Combat'),
      gated('squad', 'alarm', true),
      n('option:Check', { expression: 'Alert.Calm < Alert.Combat' }),
      n('function:Check', { expression: 'floor(dt()) > 0' }),
      n('add:AddItem', { list: 'cover', expression: 'spot' }),
      n('pick:PickBest', { list: 'cover', into: 'spot' }),
      under(n('each:ForEach', { list: 'cover', into: 'spot' }), n('Wait')),
    );
    const { files, problems } = using(root).export(target);
    const refused = problems.flatMap(({ severity, node }) => (severity === 'error' && node) || []);
    expect(files).toEqual([]);
    expect(new Set(refused)).toEqual(
      new Set(['enum', 'squad', 'option', 'function', 'add', 'pick', 'each']),
    );
  });

  test('a tree whose set is missing is refused', () => {
    const project = projectOf({ 'a.bt.json': { uses: ['gone.keys.json'], root: n('Wait') } });
    expect(project.export(target)).toMatchObject({
      files: [],
      problems: [{ code: 'missing-key-set' }],
    });
  });
});
