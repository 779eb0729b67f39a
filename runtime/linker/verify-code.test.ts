import { expect, test } from 'vitest';
import { packOf } from '../conformance/testing/bake-run';
import { Pack } from '../pack-entry';
import { decode, encode } from '../pack/cbor';
import { sealed } from '../pack/file';
import { keys, n } from '../testing/trees';

const [INTS, SPOTS, NUMBER] = [['load', 0], ['load', 1], ['number', 64]]; // prettier-ignore

/** Loads a tree in which this node's expression has other code. */
function loading(node, code) {
  const tree = { keys: keys({ ints: 'list of int', spots: 'list of vec2' }), root: node };
  const data = decode(packOf({ 'a.bt.json': tree }));
  data.trees[0].root.args.expression.code = code;
  return () => new Pack(sealed(encode(data)));
}

const check = n('Check', { expression: 'true' });
const copy = n('SetKey', { key: 'ints', expression: 'ints' });

test.each([
  [check, [NUMBER, ['count']], 'given a list where it takes one'],
  [check, [INTS, NUMBER, ['contains', 'vec3']], 'given a list where it takes one'],
  [copy, [INTS, NUMBER, ['add']], 'given a list where it takes one'],
  [copy, [NUMBER, INTS, NUMBER, ['if']], 'given a list where it takes one'],
  [copy, [NUMBER], 'code that leaves the type that is wanted'],
  [copy, [SPOTS], 'code that leaves the type that is wanted'],
  [check, [['random']], 'where its value is written'],
  [check, [['item']], 'where there is an item'],
])(
  'code that would read what is not its own, or draw in a test, is refused: %#',
  (node, code, reason) => {
    expect(loading(node, code)).toThrow(reason);
  },
);
