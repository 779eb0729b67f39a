import { describe, expect, test } from 'vitest';
import { seeds } from '../conformance/testing/random-run';
import { TARGETS } from '../document/project-file';
import { attachedNodes, nodesOf } from '../document/tree';
import { keys, n, under } from '../testing/trees';
import { exportTree } from './export';
import { element } from './shared/element';
import { reportLeftOut } from './shared/left-out';
import { TreeWriter } from './shared/tree-writer';
import { EXPORTERS, viewOf } from './targets';
import { MAIN, randomProject, teamFile } from './testing/random-project';
import { imported, projectOf } from './testing/trip';

const projectWith = (tree, types?) =>
  projectOf({ [MAIN]: tree.type ? { root: tree } : tree, 'team.nodes.json': teamFile(types) });

/** Each problem as its severity and node, with its message where `pattern` does not match that. */
const said = (project, target, pattern = /./) =>
  project
    .export(target)
    .problems.map(
      ({ severity, node, message }) => `${severity} ${pattern.test(message) ? node : message}`,
    );

describe.each(TARGETS)('random trees exported to %s', (target) => {
  const projects = () =>
    seeds(25).map((seed) => {
      const { trees, inputs, steps } = randomProject(seed, target);
      return { seed, inputs, steps, ours: projectOf({ ...trees, 'team.nodes.json': teamFile() }) };
    });

  // A node is in the output if the output would be another without it.
  test('have every node and transition in the output, or named in a warning or a refusal', () => {
    let checked = 0;
    for (const { seed, ours } of projects()) {
      const view = viewOf(ours.files);
      const exported = (path?, change?) => {
        const changed = path && structuredClone(view.tree(path));
        change?.(changed);
        const tree = (each) => (each === path ? changed : view.tree(each));
        return exportTree({ ...view, tree }, MAIN, target, 'many');
      };
      const { files, problems } = exported();
      if (files.length === 0) {
        const refusals = problems.filter(({ severity }) => severity === 'error');
        expect(refusals.length, `seed ${seed}`).toBeGreaterThan(0);
        for (const { node, path } of refusals) expect(node ?? path, `seed ${seed}`).toBeDefined();
        continue;
      }
      const paths = new Set([MAIN]);
      for (const path of paths) {
        const warnings = (id) => problems.filter(({ file, node }) => file === path && node === id);
        const nodes = [...attachedNodes(view.tree(path))];
        const isOff = ({ id, disabled, type }) =>
          disabled && warnings(id).length > 0 && /task|composite/.test(view.types.get(type).kind);
        const named = new Set(nodesOf(nodes.filter(isOff)));
        const rows = nodes.flatMap(({ decorators = [], services = [] }) => [
          ...decorators,
          ...services,
        ]);
        const attached = new Set(rows.map(({ id }) => id));
        const shows = (id, change) => {
          const find = (tree) => [...attachedNodes(tree)].find((it) => it.id === id);
          const other = exported(path, (tree) => change(find(tree)));
          checked++;
          return JSON.stringify(other.files) !== JSON.stringify(files);
        };
        for (const { id, params } of nodes.filter((node) => !named.has(node))) {
          if (params?.tree) paths.add(params.tree);
          const isNamed = warnings(id).some(({ message }) => /leaves (it|both) out/.test(message));
          // A last case that fails is the same as none, so a leaf is changed and not taken away.
          const isLeaf = (node) => !node.children?.length && !attached.has(id);
          const change = (node) =>
            Object.assign(
              node,
              isLeaf(node) ? { type: 'Wait', params: { seconds: 77 } } : { disabled: true },
            );
          const isOut = () => shows(id, change);
          expect(isNamed || isOut(), `seed ${seed}, ${id}`).toBe(true);
          for (const index of params?.transitions?.keys() ?? []) {
            const isSaid = warnings(id).some((it) =>
              it.message.includes(`Transition ${index + 1} `),
            );
            const rewire = (node) => (node.params.transitions[index].on = 'Other');
            expect(isSaid || shows(id, rewire), `seed ${seed}, ${id}, ${index}`).toBe(true);
          }
        }
      }
    }
    expect(checked).toBeGreaterThan(100);
  }, 600_000);

  test('play alike when read back, unless export warned or the import is only near', () => {
    let compared = 0;
    for (const { seed, ours, inputs, steps } of projects()) {
      const { files, problems } = ours.export(target, 'many');
      if (problems.some(({ message }) => !/disabled|is never taken/.test(message))) continue;
      const back = projectOf({ 'team.nodes.json': teamFile() }).import(
        Object.fromEntries(files.map(({ path, text }) => [path, text])),
        files.map(({ path }) => path),
      );
      // BehaviorTree.CPP has nodes that import cannot follow, such as a team's condition.
      const isNear = /CanSee/.test(files[0].text) || back.said().some((it) => /^approx/.test(it));
      if (target === 'btcpp' && isNear) continue;
      const names = back.tree().keys.filter(({ name }) => name === 'a' || name === 'b');
      const [here, there] = [ours, back].map((project) => {
        const { step, get } = project.play();
        return Array.from({ length: steps }, (_, at) => {
          const due = inputs.filter((it) => it.step === at);
          const writes = due.filter(({ key }) => project.tree().keys.some((it) => it.name === key));
          const did = step(
            Object.fromEntries(writes.map(({ key, value }) => [key, value])),
            ...due.map(({ event }) => event),
          );
          return `${did.match(/log \d+/g)} ${names.map(({ name }) => get(name) === true)}`;
        });
      });
      expect(there, `seed ${seed}`).toEqual(here);
      compared++;
    }
    expect(compared).toBeGreaterThan(2);
  }, 600_000);
});

describe.each(TARGETS)('export to %s', (target) => {
  const wait = (id = 'wait') => n(`${id}:Wait`, { seconds: 0.1 });

  test('refuses a node that stands where it has no place', () => {
    const row = { ...n('ForceSuccess'), children: [wait('lost')] };
    expect(said(projectWith(under(row, wait())), target, /no place/)).toEqual(['error lost']);
  });

  test('names the decorators that a disabled node takes with it', () => {
    const off = n('over:ForceSuccess', {}, { ...wait('off'), disabled: true });
    expect(said(projectWith(n('Sequence', {}, off, wait())), target, /disabled/)).toEqual([
      'warning over',
      'warning off',
    ]);
  });

  test.each(['Sequence', 'ForceSuccess'])('writes a %s with nothing under it to fail', (type) => {
    const root = n('Selector', {}, n(type), wait());
    const back = imported(projectWith(root).text(target));
    const { step, entered } = back.play();
    step();
    expect(entered).toContain(back.nodes().find(({ params }) => params?.seconds === 0.1).id);
  });

  test('writes a team type as the built-in that it plays as', () => {
    const text = (type) => projectWith(n(`top:${type}`, {}, wait('a'), wait('b'))).text(target);
    expect(text('Plan')).toBe(text('Selector'));
  });

  test.each([
    ['or', 'a'],
    ['and', 'a'],
    ['+', '1'],
    ['-', 'a'],
  ])('takes an expression of 9,999 characters, joined by %s', (sign, operand) => {
    const glue = sign.length > 1 ? ` ${sign} ` : sign;
    const run = operand + `${glue}${operand}`.repeat(9_990 / (glue.length + 1));
    const expression = (sign.length > 1 ? run : `${run}>0`).padEnd(9_999);
    const root = under(
      n('test:Condition', { expression, continuous: target === 'behaviourtree' }),
      wait(),
    );
    const declared = keys({ a: [sign === '-' ? 'int' : 'bool', sign === '-' ? 0 : false] });
    const { files, problems } = projectWith({ keys: declared, root }).export(target);
    const canSay = target === 'btcpp' || (target !== 'behaviourtree' && sign.length > 1);
    if (canSay) expect(files[0].text.length).toBeGreaterThan(9_000);
    else
      expect(problems).toContainEqual(expect.objectContaining({ severity: 'error', node: 'test' }));
  });
});

test('a node that an exporter forgets is refused by name', () => {
  const { files } = projectWith(n('top:Sequence', {}, n('kept:Idle'), n('lost:Idle')));
  const tree = files.get('tree', MAIN);
  const w = new TreeWriter(EXPORTERS.btcpp, viewOf(files), MAIN, tree);
  const top = w.element(tree.root, 'Sequence', {}, [
    w.element(tree.root.children[0], 'Idle'),
    element('Idle'),
  ]);
  reportLeftOut(w, tree, top);
  expect(w.problems).toMatchObject([{ severity: 'error', node: 'lost' }]);
});

describe('a team type that plays as a built-in', () => {
  const extra = { name: 'mood', type: 'text', default: 'calm' };
  const types = [
    { type: 'Plan', kind: 'composite', playsAs: { type: 'Selector' }, params: [extra] },
  ];
  const root = n('plan:Plan', {}, n('Wait'));

  test('keeps the parameters that its type gives the built-in', () =>
    expect(projectWith(under(n('Twice'), n('Wait'))).text('cryengine')).toContain(
      '<Loop count="2">',
    ));

  test('keeps its transitions', () => {
    const transitions = [{ from: 'a', to: 'b', on: 'Go' }];
    const text = projectWith(n('Brain', { transitions }, n('a:Idle'), n('b:Idle'))).text(
      'cryengine',
    );
    expect(text).toContain('<Transition to="b" onEvent="Go"/>');
  });

  test('is the game’s own node if it has parameters for the game', () =>
    expect(projectWith(root, types).text('btcpp')).toContain('<Plan mood="calm">'));

  test('loses those parameters with a warning where a game cannot add a composite', () =>
    expect(said(projectWith(root, types), 'vxbt', /"mood"/)).toEqual(['warning plan']));
});

test.each([
  ['btcpp', 'Sleep'],
  ['cryengine', 'Halt'],
  ['vxbt', 'FinishWith'],
])('export to %s warns of a team type called %s, as its own node is', (target, type) =>
  expect(said(projectWith(n(`x:${type}`), [{ type, kind: 'task' }]), target, /of its own/)).toEqual(
    ['warning x'],
  ),
);

describe('CRYENGINE', () => {
  const bools = keys({ a: 'bool' });

  test('restarts a tree on the step after it ends', () => {
    const ours = projectWith(
      n('Sequence', {}, n('Log', { message: 'go' }), n('Wait', { seconds: 0.2 })),
    );
    const starts = (project) =>
      project
        .play()
        .steps(7)
        .map((did) => did.includes('go'));
    expect(starts(imported(ours.text('cryengine')))).toEqual(starts(ours));
    expect(ours.export('cryengine').problems).toEqual([]);
  });

  test('names each transition that it leaves out', () => {
    const transitions = [
      { from: '*', to: 'a', on: 'Go' },
      { from: 'a', to: 'b', on: 'Go' },
      { from: 'a', to: 'off', on: 'Stop' },
    ];
    const states = [n('a:Idle'), n('b:Idle'), { ...n('off:Idle'), disabled: true }];
    const { problems } = projectWith(n('m:StateMachine', { transitions }, ...states)).export(
      'cryengine',
    );
    expect(problems.map(({ node, message }) => `${node}: ${message}`)).toEqual([
      expect.stringMatching(/^m: Transition 2 .*never taken/),
      expect.stringMatching(/^m: Transition 3 .*disabled/),
      expect.stringMatching(/^off: /),
    ]);
  });

  test('reads each transition once, however many states there are', () => {
    const states = Array.from({ length: 300 }, (_, i) => n(`s${i}:Idle`));
    const view = viewOf(projectWith(n('StateMachine', {}, ...states)).files);
    let reads = 0;
    const transitions = states.map(({ id }, i) => ({
      to: `s${(i + 1) % states.length}`,
      on: 'Next',
      get from() {
        return (reads++, id);
      },
    }));
    const tree = { ...view.tree(MAIN), root: { ...view.tree(MAIN).root, params: { transitions } } };
    const { files } = exportTree({ ...view, tree: () => tree }, MAIN, 'cryengine', 'one');
    expect(files[0].text.match(/<Transition /g)).toHaveLength(300);
    expect(reads).toBe(300);
  });

  test('does not count a disabled child of a Parallel', () => {
    const children = [n('Idle'), n('Idle'), { ...n('Idle'), disabled: true }];
    const text = projectWith(n('Parallel', { failOn: 2 }, ...children)).text('cryengine');
    expect(text).toContain('<Parallel failureMode="all">');
  });

  test.each([
    ['since(Shot) >= 2', /at that very time/],
    ['a and ghost', /"ghost" is not/],
  ])('warns of %s', (expression, pattern) => {
    const timestamps = [{ name: 'Shot', setOn: 'Fire' }];
    const project = projectWith({ keys: bools, timestamps, root: n('x:Check', { expression }) });
    expect(said(project, 'cryengine', pattern)).toEqual(['warning x']);
  });

  test('refuses keys that differ only in letter case', () => {
    const project = projectWith({ keys: keys({ hurt: 'bool', Hurt: 'bool' }), root: n('Idle') });
    expect(project.export('cryengine').problems).toMatchObject([
      { severity: 'error', path: ['keys', 1] },
    ]);
  });
});

test('.behaviourtree warns of a retry that may never let a frame end, and of no other', () => {
  const retry = (seconds) => under([n('x:UntilFailure')], n('Wait', { seconds }));
  expect(said(projectWith(retry(0)), 'behaviourtree', /hang/)).toEqual(['warning x']);
  expect(said(projectWith(retry(1)), 'behaviourtree')).toEqual([]);
});

test.each([
  [
    'a counted Loop whose last pass may fail',
    under(n('x:Loop', { count: 2, onFailure: 'continue' }), n('No')),
  ],
  ['a Dynamic Subtree', n('x:DynamicSubtree', { key: 'mode' })],
  [
    'a tag with two lengths',
    under(
      [
        n('x:Cooldown', { tag: 't', seconds: 1 }),
        { ...n('Cooldown', { tag: 't', seconds: 2 }), silence: ['exported-differently'] },
      ],
      n('Ok'),
    ),
  ],
])('Vixen warns of %s', (_title, root) =>
  expect(said(projectWith(root), 'vxbt', /^In Vixen/)).toEqual(['warning x']),
);

test('Vixen warns that a called tree’s refusal passes by the decorators on the call', () => {
  const project = projectOf({
    [MAIN]: { root: under(n('Inverter'), n('x:Subtree', { tree: 'b.bt.json' })) },
    'b.bt.json': { root: under(n('RandomChance'), n('Wait')) },
  });
  expect(project.export('vxbt', 'many').problems).toMatchObject([
    { severity: 'warning', node: 'x' },
  ]);
});
