import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { TARGETS } from '../document/project-file';
import { n, under } from '../testing/trees';
import { EXPORTERS } from './targets';
import { imported, projectOf, sample, shapeOf } from './testing/trip';

const SAMPLES = ['sentry.behaviourtree', 'warden.vxbt', 'porter.xml', 'soldier.xml'];
const faultIn = (source) =>
  projectOf()
    .import({ file: source })
    .problems.map(({ line, column, message }) => `${line}:${column} ${message}`)[0];
const cry = (body) => `<BehaviorTree><Root>${body}</Root></BehaviorTree>`;
const messageIn = (source) => imported({ file: source }).tree().root.params.message;

describe('reading', () => {
  const text = cry('<Log message="café & <tea> && &#x263A;"/>');

  test.each([
    ['a byte order mark', Buffer.from(`\uFEFF${text}`)],
    ['UTF-16', Buffer.from(`\uFEFF<?xml version="1.0" encoding="UTF-16"?>\r\n${text}`, 'utf16le')],
    ['UTF-16 with no mark', Buffer.from(text, 'utf16le').swap16()],
    ['Windows-1252', Buffer.from(text, 'latin1')],
  ])('takes %s, and bare signs', (_name, bytes) =>
    expect(messageIn(bytes)).toBe('café & <tea> && ☺'),
  );

  test.each([
    ['<root>\n  <A>\n</root>', '3:1 Found </root>, but <A> of line 2 is still open.'],
    ['<root>\r\n <A x=1/></root>', '2:5 "x" of <A> has no value in straight quotes.'],
    ['<root>\n<A x="1 y="2"/></root>', '2:4 The value of "x" is never closed.'],
    ['<root>\n<!-- never', '2:1 This <!-- is never closed.'],
    ['<root>\n<<<<<<< HEAD\n</root>', '2:1 This is a merge conflict marker.'],
    ['<html/>', '1:1 This <html> is not a behaviour tree that Espalier knows.'],
    ['root:\n  type: Wait\n  type: Log', '3:3 "type" is given twice.'],
    ['root:\n  children: 3\n  type: Sequence', '2:13 "children" must be a list.'],
    ['version: 3\nservices: {}', '1:1 This YAML is not a behaviour tree that Espalier knows.'],
    ['', '1:1 This file is empty.'],
  ])('says where %j is damaged', (source, fault) => expect(faultIn(source)).toBe(fault));

  test('never expands an entity', () => {
    const doctype = '<!DOCTYPE a [<!ENTITY big "&big;&big;>"><!ENTITY file SYSTEM "secret.txt">]>';
    const project = imported({
      file: doctype + cry('<Log message="&big;&file;"/>'),
      'secret.txt': 'secret',
    });
    expect(project.tree().root.params.message).toBe('&big;&file;');
    expect(project.said()).toEqual([expect.stringContaining('entities are not expanded')]);
  });

  test('refuses aliases that multiply or hold themselves, and endless nesting, by their limits', () => {
    const levels = Array.from(
      { length: 30 },
      (_, i) => `a${i + 1}: &a${i + 1} [*a${i}, *a${i}, *a${i}]`,
    );
    expect(faultIn(['version: 1', 'a0: &a0 x', ...levels].join('\n'))).toContain(
      'ten times its size',
    );
    expect(faultIn('root: &a { type: Sequence, children: [*a] }')).toContain('limit of 512 levels');
    expect(faultIn(cry('<Loop>'.repeat(50_000)))).toContain('limit of 512 levels');
    expect(faultIn(`root: ${'['.repeat(20_000)}`)).toMatch(/^1:\d+ /);
  });

  test('refuses a tree whose scripts take it past the limit of levels, and imports the rest', () => {
    const body = `${'<Sequence _post="a:=1">\n'.repeat(400)}<A/>${'</Sequence>'.repeat(400)}`;
    const deep = `<root BTCPP_format="4"><BehaviorTree>${body}</BehaviorTree></root>`;
    const { problems, written } = projectOf().import({ deep, flat: cry('<Halt/>') }, [
      'deep',
      'flat',
    ]);
    expect(problems).toMatchObject([
      { file: 'deep', line: 86, message: expect.stringContaining('256 levels') },
    ]);
    expect(written.map(({ path }) => path)).toEqual(['flat.bt.json']);
  });

  test.each(['\r', '\r\n'])('takes YAML whose lines end in %j', (end) =>
    expect(messageIn(['root:', '  type: Log', '  fields:', '    Message: hi'].join(end))).toBe(
      'hi',
    ),
  );

  test.each(SAMPLES.slice(0, 3))(
    '%s, damaged anywhere, is refused by place or else goes back',
    (name) => {
      const source = sample(name);
      const junk = fc.constantFrom(
        '',
        '<',
        '>',
        '"',
        '&',
        '/',
        '\n',
        ' ',
        ':',
        '-',
        '{',
        '0',
        'x',
        '__proto__',
      );
      const damage = fc.tuple(fc.nat(source.length), fc.nat(6), junk);
      fc.assert(
        fc.property(damage, ([at, cut, text]) => {
          const project = projectOf().import({
            file: source.slice(0, at) + text + source.slice(at + cut),
          });
          if (project.problems.length > 0)
            return void expect(project.problems).toMatchObject([
              { line: expect.any(Number), column: expect.any(Number) },
            ]);
          expect(project.said().filter((it) => it.includes('Export will not'))).toEqual([]);
          expect(project.errors().filter(({ code }) => code !== 'missing-tree')).toEqual([]);
          expect(project.export(project.written[0].format).files).toHaveLength(1);
        }),
        { seed: 7, numRuns: 40 },
      );
    },
  );
});

describe('importing into a project', () => {
  test('the same files again changes nothing, and an edited tree is not replaced unasked', () => {
    const sources = { 'porter.xml': sample('porter.xml') };
    const project = imported(sources);
    expect(project.import(sources).written.map(({ state }) => state)).toEqual([
      'unchanged',
      'unchanged',
    ]);
    project.edit((tree) => (tree.comment = 'Mine'));
    expect(
      project.import(sources, undefined, { keepBoth: true }).written.map(({ path }) => path),
    ).toEqual(['porter-2.bt.json', 'Open-2.bt.json']);
    expect(project.tree('porter.bt.json').comment).toBe('Mine');
    expect(shapeOf(project.text('btcpp'))).toEqual(shapeOf(sources['porter.xml']));
  });

  test('uses the node types that it has, and keeps what they cannot hold', () => {
    const project = imported({ a: cry('<Move speed="Run"/>') }).import({
      b: cry('<Move speed="Walk" stance="Low"/>'),
    });
    expect(project.written.map(({ path }) => path)).toEqual(['b.bt.json']);
    expect(project.errors()).toEqual([]);
    expect(project.said()).toContainEqual(expect.stringMatching(/^kept 1: .*stance="Low"/));
    expect(project.text('cryengine')).toContain('<Move speed="Walk" stance="Low"/>');
  });
});

describe('exporting a tree made here', () => {
  const keys = [{ name: 'go', type: 'bool' }];

  test.each(TARGETS)('to %s keeps its decisions', (target) => {
    const continuous = target === 'behaviourtree';
    const gated = under(
      n('Blackboard', { key: 'go', test: '==', value: true, continuous }),
      n('Wait', { seconds: 0.1 }),
    );
    const root = n(
      'Selector',
      {},
      gated,
      n(
        'Sequence',
        {},
        n('Wait', { seconds: 0.2 }),
        under(n('ForceFailure'), n('Wait', { seconds: 0 })),
      ),
    );
    const ours = projectOf({ 'a.bt.json': { keys, root } });
    const starts = ({ step }) =>
      Array.from(
        { length: 12 },
        (_, i) =>
          step({ go: i > 5 })
            .split(', ')
            .filter((it) => it && it !== 'Check').length,
      );
    const [there, here] = [imported(ours.text(target)), ours].map((it) => starts(it.play()));
    // A pass that is exported to CRYENGINE ends in one more Wait.
    if (target === 'cryengine') expect(there.slice(0, 5)).toEqual([1, 0, 2, 1, 0]);
    else expect(there).toEqual(here);
  });

  test.each(TARGETS)(
    'to %s refuses every node that it cannot express, with another way',
    (target) => {
      const root = {
        ...n(
          'Sequence',
          {},
          n('lua:LuaTask', { script: 'a.lua' }),
          n('dynamic:DynamicSubtree', { key: 'go' }),
          n('pick:RandomSelector', {}, n('Wait')),
          n('machine:StateMachine', {}, n('Wait')),
          n('shuffle:RandomSequence', {}, n('Wait')),
          n('best:UtilitySelector', {}, { ...n('Wait'), scores: [{ expression: '1' }] }),
          { ...n('Wait'), decorators: [n('token:Token', { tag: 't' }), n('hold:Uninterruptible')] },
        ),
        services: [n('service:UpdateKey', { key: 'go', expression: 'true' })],
      };
      const project = projectOf({ 'a.bt.json': { keys, root } });
      const { files, problems: all } = project.export(target);
      const problems = all.filter(({ severity }) => severity === 'error');
      const refused = project.nodes().filter(({ type }) => !EXPORTERS[target].holds.includes(type));
      expect(files).toEqual([]);
      expect(problems.map(({ node }) => node).sort()).toEqual(refused.map(({ id }) => id).sort());
      for (const { remedy } of problems) expect(remedy).toMatch(/^(Use|Inline|Let|Set|Make) /);
    },
  );

  test.each([
    [n('a:RandomSelector', { noRepeat: true }, n('Wait')), '"noRepeat"'],
    [n('RandomSelector', {}, { ...n('a:Wait'), weight: { key: 'go' } }), 'weights'],
  ])('to Vixen refuses what its Random Selector lacks (case %#)', (root, words) => {
    expect(projectOf({ 'a.bt.json': { root } }).export('vxbt').problems).toMatchObject([
      { severity: 'error', node: 'a', message: expect.stringContaining(words) },
    ]);
  });

  test.each(['cryengine', 'vxbt'])('to %s escapes any text', (target) => {
    for (const message of [
      'a<b>&"c\' ]]> &amp;',
      ' two\nlines\tand # more: ',
      'true',
      '1.0',
      '',
      'null',
      '*a',
      '😀\r',
    ]) {
      const root = { ...n('Log', { message }), comment: '--> a -- b -' };
      const text = projectOf({
        'a.bt.json': { whenFinished: target === 'vxbt' ? 'restart' : 'stop', root },
      }).text(target);
      const shape = shapeOf(text);
      expect(shape.root?.fields.Message ?? shape.children[0].children[0].attrs.message).toBe(
        message,
      );
    }
  });

  test('to XML refuses a character that XML cannot hold', () => {
    const { problems } = projectOf({
      'a.bt.json': { root: n('x:Log', { message: '\x01' }) },
    }).export('cryengine');
    expect(problems).toMatchObject([
      { node: 'x', message: expect.stringContaining('control character') },
    ]);
  });

  test('to btcpp brings its subtrees, shared keys and starting values', () => {
    const count = { keys: [{ name: 'n', type: 'int', value: 5 }] };
    const ours = projectOf({
      'a.bt.json': { ...count, root: n('Subtree', { tree: 'b.bt.json' }) },
      'b.bt.json': { ...count, root: n('SetKey', { key: 'n', expression: 'n + 1' }) },
    });
    const { steps, get } = imported(ours.text('btcpp')).play();
    steps(2);
    expect(get('n')).toBe(7);
  });
});

test('a project’s target makes an error of what would not export, for as long as it is set', () => {
  const project = projectOf({ 'a.bt.json': { root: n('x:Log') } });
  expect(project.errors()).toEqual([]);
  const aim = (target) =>
    project.checker.set(
      'espalier.json',
      JSON.stringify({ format: 'espalier-project', version: 1, target }),
    );
  aim('btcpp');
  expect(project.errors()).toMatchObject([{ code: 'not-exportable', node: 'x', line: 1 }]);
  aim('vxbt');
  expect(project.checker.check().get('a.bt.json')).toEqual([]);
});
