import fc from 'fast-check';
import { produce } from 'immer';
import { describe, expect, test } from 'vitest';
import { KEY_TYPES } from '../expression/values';
import { MAX_FILE_BYTES, MAX_LEVELS } from './limits';
import { GUARD } from './testing/guard';
import { signatures } from './testing/signatures';
import { emptyTree } from './tree';
import { locateTreeProblems, readTree, writeTree } from './tree-file';

const read = (source) => readTree('guard.bt.json', source, signatures);
const write = (tree) => writeTree(tree, signatures);
const guard = read(GUARD).document;
const edited = (edit) => write(produce(guard, (tree) => void edit(tree)));

function changedLines(text) {
  const [before, after] = [GUARD.split('\n'), text.split('\n')];
  expect(after).toHaveLength(before.length);
  return after.filter((line, index) => line !== before[index]).map((line) => line.trim());
}

describe('writing', () => {
  test('an unchanged file keeps every byte', () => {
    expect(write(guard)).toBe(GUARD);
  });

  test.each([
    [5, '"seconds": 5'],
    [{ key: 'health' }, '"seconds": { "key": "health" }'],
  ])('one edited property is one changed line: %j', (seconds, line) => {
    const text = edited((tree) => (tree.root.children[1].params.seconds = seconds));
    expect(changedLines(text)).toEqual([line]);
  });

  test('moving a card changes its line of the layout alone', () => {
    const text = edited(
      (tree) => (tree.layout = { rest: [120, 300], flee: [7, 8], brain: [0, 140] }),
    );
    expect(changedLines(text)).toEqual(['"flee": [7, 8],']);
  });

  test('defaults are left out', () => {
    const usual = { name: '', disabled: false, weight: 1, children: [], params: { seconds: 1 } };
    const root = { ...usual, type: 'Wait', id: 'a' };
    expect(JSON.parse(write({ ...emptyTree(), whenFinished: 'restart', root }))).toEqual({
      format: 'espalier-tree',
      version: 1,
      root: { id: 'a', type: 'Wait' },
    });
  });

  test('unknown members and node types are kept', () => {
    const extra = JSON.parse('{ "__proto__": { "a": [] }, "later": [{ "b": null }, "c", {}] }');
    const root = { id: 'a', type: 'Dance', params: { seconds: 1, ...extra }, ...extra };
    const tree = { ...emptyTree(), root, ...extra };
    expect(write(tree).match(/__proto__/g)).toHaveLength(3);
    expect(read(write(tree))).toEqual({ document: tree, problems: [] });
  });

  test('a position that is not a number costs only itself', () => {
    const { document } = read(edited((tree) => (tree.layout.flee = [NaN, 0])));
    expect(Object.keys(document.layout)).toEqual(['brain', 'rest']);
  });

  test('a tree too deep to compile saves and opens again', () => {
    let root: object = { id: 'leaf', type: 'Wait' };
    for (let level = 1; level < 2 * MAX_LEVELS; level++) {
      root = { id: `n${level}`, type: 'Selector', children: [root] };
    }
    const text = write({ ...emptyTree(), root });
    expect(write(read(text).document)).toBe(text);
  });
});

describe('reading', () => {
  const utf16 = (text) => Buffer.from(text, 'utf16le');

  test.each([
    ['a byte order mark', Buffer.from(`\uFEFF${GUARD}`)],
    ['UTF-16', utf16(`\uFEFF${GUARD}`)],
    ['big-endian UTF-16', utf16(`\uFEFF${GUARD}`).swap16()],
    ['UTF-16 with no mark', utf16(GUARD)],
    ['big-endian UTF-16 with no mark', utf16(GUARD).swap16()],
    [
      'numbers in other spellings',
      GUARD.replace('100', '1.00e2').replace('[0, 140]', '[0.0, 140.0]'),
    ],
    ['CRLF', GUARD.replaceAll('\n', '\r\n')],
    ['trailing commas', GUARD.replace(/(["\d\]}])\n(?=\s*[\]}])/g, '$1,\n')],
    ['doubled backslashes', GUARD.replaceAll('/', '\\\\')],
    ['lone backslashes', GUARD.replaceAll('/', '\\')],
    ['a path from ./', GUARD.replace('trees/', './trees//')],
    ['numbers in quotes', GUARD.replace(/(?<=: |\[|, )-?[\d.]+(?=,|\]|\n)/g, '"$&"')],
    ['true in quotes', GUARD.replace('"invert": true', '"invert": "True"')],
    ['an expression out of quotes', GUARD.replace('"true"', 'true')],
    ['other letter case', GUARD.replace(/Selector|float|lowerPriority|children|seconds/g, upper)],
    ['spaces in a type', GUARD.replace('LuaService', 'Lua Service')],
    ['null for nothing', GUARD.replace('"id": "rest",', '$& "name": null, "services": null,')],
  ])('%s changes nothing', (_name, source) => {
    expect(source).not.toBe(GUARD);
    expect(read(source)).toEqual({ document: guard, problems: [] });
  });

  function upper(word) {
    return word.toUpperCase();
  }

  test('digits stay text where the key holds text', () => {
    const text = GUARD.replace('"float"', '"string"').replace('"value": 30', '"value": "30"');
    expect(read(text).document.root.children[0].decorators[0].params.value).toBe('30');
  });

  test('Windows-1252 is read with a warning', () => {
    const { document, problems } = read(Buffer.from(GUARD.replace('é', 'é\x80'), 'latin1'));
    expect(document.root.name).toBe('Café€ brain');
    expect(problems).toMatchObject([{ code: 'legacy-encoding', line: 28, column: 17 }]);
  });

  test('a mark says that the text is Unicode, so damage after it is not taken for Windows-1252', () => {
    const damaged = [
      Buffer.concat([Buffer.from('\uFEFF{\n"a'), Buffer.from([0xe9, 0x22])]),
      utf16('\uFEFF{\n"a\uD800"'),
    ];
    for (const bytes of damaged)
      expect(read(bytes).problems).toMatchObject([{ code: 'bad-encoding', line: 2, column: 3 }]);
  });

  test('a key whose value is null starts unset, unless it is an entity', () => {
    const keys = KEY_TYPES.map((type) => ({ name: type, type, value: null }));
    const { document } = read(JSON.stringify({ ...emptyTree(), keys }));
    expect(document.keys.filter((key) => 'value' in key)).toEqual([
      { name: 'entity', type: 'entity', value: null },
    ]);
  });

  test('JSON comments move into the nearest comment', () => {
    const { document } = read(`// The guard.
      { "format": "espalier-tree", "version": 1,
        "root": { // Picks one.
          "type": "Selector", "comment": "Old.",
          "children": [
            /* First
             * rest. */
            { "type": "Wait", "params": { "seconds": 2 /* Long. */ } }, // Really.
            { "type": "Wait" }
            // More to come.
          ] } }
      // The end.`);
    expect(document.comment).toBe('The guard.\nThe end.');
    expect(document.root.comment).toBe('Old.\nPicks one.\nMore to come.');
    expect(document.root.children.map((child) => child.comment)).toEqual([
      'First\nrest.\nLong.\nReally.',
      undefined,
    ]);
  });

  test('a misspelt member is kept, with a warning', () => {
    const { document, problems } = read(GUARD.replace('children', 'childern'));
    expect(document.root.childern).toHaveLength(2);
    expect(problems).toMatchObject([
      { severity: 'warning', line: 38, column: 5, remedy: 'Write "children" if that was meant.' },
    ]);
  });

  test.each([
    ['', '1:1 This file is empty.'],
    [GUARD.slice(0, 49), '4:3 The file ends too soon.'],
    [GUARD.replace('"health",', '"health"'), '7:7 A comma or a closing bracket is missing'],
    [GUARD.replace('"keys"', '<<<<<<< HEAD\n"keys"'), '4:3 This file holds an unsettled merge'],
    [GUARD.replace('"health"', '“health”'), '6:15 "“health”" is not JSON.'],
    [GUARD.replace(' 100', '\u00a0100'), '8:15 There is an invisible character here, U+00A0.'],
    [GUARD.replace('100', '1e999'), '8:16 This number is too great'],
    [GUARD.replace('"name": "Café brain"', '"children": []'), '38:5 "children" is given twice'],
    [GUARD.replace('"vec2"', '"vec4"'), '12:7 "keys[1].type" cannot be "vec4".'],
    [GUARD.replace('"version": 1', '"version": 3'), '3:3 This is version 3 of "espalier-tree"'],
    ['['.repeat(1_000_000), '1:1041 This is nested too deeply'],
    [Buffer.concat([Buffer.from('{\n"é'), Buffer.from([0xff])]), '2:3 The bytes here are not'],
    [new Uint8Array(MAX_FILE_BYTES + 1), '1:1 This file is larger than the limit of 32 MB.'],
  ])('what cannot be read is named with its place (%#)', (source, start) => {
    const { document, problems } = read(source);
    expect(document).toBeUndefined();
    const [{ line, column, message }] = problems;
    expect(`${line}:${column} ${message}`.slice(0, start.length)).toBe(start);
  });

  test('damaged text ends in a located error, or in a document that saves and reads back', () => {
    const scraps = [...'{}[]",:\\\n0-é\0', '/*', '*/', '//', 'null', '[]', '{}', '"__proto__"', ''];
    const damage = fc.tuple(fc.nat(GUARD.length), fc.nat(12), fc.constantFrom(...scraps));
    const counts = { read: 0, refused: 0 };
    const survives = (cuts) => {
      const text = cuts.reduce(
        (rest, [at, length, scrap]) => rest.slice(0, at) + scrap + rest.slice(at + length),
        GUARD,
      );
      const { document, problems } = read(Buffer.from(text));
      counts[document ? 'read' : 'refused']++;
      expect(problems.every(({ line, column }) => line >= 1 && column >= 1)).toBe(true);
      if (document) expect(write(read(write(document)).document)).toBe(write(document));
      else expect(problems[0].severity).toBe('error');
    };
    const cuts = fc.array(damage, { minLength: 1, maxLength: 2 });
    fc.assert(fc.property(cuts, survives), { seed: 1, numRuns: 2000 });
    expect(Math.min(counts.read, counts.refused)).toBeGreaterThan(50);
  });

  test('any value in any place ends in a located error or a document', () => {
    const values = [...GUARD.matchAll(/(?<=: )("[^"]*"|[\d.]+|true|\[[-\d., ]+\])/g)];
    const survives = (place, value) => {
      const text = `${GUARD.slice(0, place.index)}/* c */ ${value}${GUARD.slice(place.index + place[0].length)}`;
      const { document, problems } = read(text);
      if (document) expect(read(write(document)).document).toBeDefined();
      else expect(problems[0].line).toBeGreaterThan(1);
    };
    fc.assert(fc.property(fc.constantFrom(...values), fc.json({ maxDepth: 2 }), survives), {
      seed: 1,
      numRuns: 1000,
    });
  });
});

test('a problem gets its line and column from its node and path', () => {
  const places = locateTreeProblems(GUARD, guard, [
    { node: 'hurt', path: ['params', 'aborts'] },
    { node: 'rest', path: ['params', 'absent'] },
    { node: 'look' },
    { path: ['keys', 1, 'value'] },
    {},
    { line: 9, column: 9 },
  ]).map(({ line, column }) => `${line}:${column}`);
  expect(places).toEqual(['54:15', '62:9', '30:7', '13:7', '1:1', '9:9']);
});
