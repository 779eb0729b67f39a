import { expect, test } from 'vitest';
import { reactive } from 'vue';
import { linesOf } from './lines';
import { useLines } from './use-lines';

test('a height leads back to its row, past rows with a second line', () => {
  const { topOf, rowAt } = linesOf([1, 3]);
  expect([0, 1, 2, 3, 4, 5].map(topOf)).toEqual([0, 22, 62, 84, 124, 146]);
  expect([11, 22, 42, 62, 104, 135].map(rowAt)).toEqual([0.5, 1, 1.5, 2, 3.5, 4.5]);
});

test('a long remark gets a second line out of spare height, and keeps it a little longer', () => {
  const long = 'enters when meter >= 100 or squadAlert, or on Hit';
  const state = reactive({
    room: { width: 370, height: 500 },
    time: 0,
    texts: ['aborted', long, long],
  });
  const rows = [0, 1, 2].map((key) => ({
    key,
    depth: 1,
    face: { body: { title: { text: 'Combat' } } },
  }));
  const lines = useLines({
    rows: () => rows,
    remarkOn: ({ key }) => ({ text: state.texts[key] }),
    room: () => state.room,
    pathEnd: () => 2,
    time: () => state.time,
    holdsStill: () => false,
  });
  const tall = () => [0, 1, 2].filter(lines.value.isTall);
  expect(tall()).toEqual([1, 2]);
  state.texts[1] = '';
  expect(tall()).toEqual([1, 2]);
  state.room.height = 90;
  expect(tall()).toEqual([1]);
  state.time = 2;
  expect(tall()).toEqual([2]);
  state.room = { width: 900, height: 500 };
  expect(tall()).toEqual([]);
});
