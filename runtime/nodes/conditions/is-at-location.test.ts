import { expect, test } from 'vitest';
import { keys, n, play, under } from '../../testing/trees';

const locate = (entity, out, at) => entity < 2 && out.set([entity * 3, entity * 4, 0], at);

function passes(params, declared) {
  return (
    play(
      { keys: keys(declared), root: under(n('IsAtLocation', params), n('Idle')) },
      { locate },
    ).step() !== ''
  );
}

test.each([
  [{ there: 'foe', radius: 5 }, true],
  [{ there: 'foe', radius: 4.9 }, false],
  [{ here: 'foe', there: 'flat', radius: 0 }, true],
  [{ here: 'high', there: 'flat' }, true],
  [{ here: 'high', there: 'foe' }, false],
  [{ there: 'gone', radius: 1e9 }, false],
  [{ there: 'nobody', radius: 1e9 }, false],
])('%j is %s', (params, expected) => {
  const places = {
    foe: ['entity', 1],
    gone: ['entity', 7],
    nobody: 'entity',
    flat: ['vec2', [3, 4]],
    high: ['vec3', [3, 4, 9]],
  };
  expect(passes(params, places)).toBe(expected);
});

test('a game that writes no z has its entities at a z of 0', () => {
  const root = under(n('IsAtLocation', { there: 'spot', radius: 0 }), n('Idle'));
  const declared = [{ name: 'spot', type: 'vec3', value: [3, 4, 0] }];
  const run = play({ keys: declared, root }, { locate: (_, out, at) => out.set([3, 4], at) });
  expect(run.step()).not.toBe('');
});
