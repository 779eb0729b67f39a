import { expect, test } from 'vitest';
import { Pace } from './pace';

/** Five seconds of play at twice real time, in which a step of 10 ms costs this many. */
function played(cost) {
  let [now, steps] = [0, 0];
  const pace = new Pace(0.01, () => now);
  pace.start(2);
  while (now < 5000) {
    pace.keepUp();
    if (!pace.takeStep()) now += Math.max(1, pace.rest);
    else [now, steps] = [now + cost, steps + 1];
  }
  return [steps, pace.reached];
}

test('play keeps to its speed, and tells the speed that it reaches when it cannot', () => {
  expect(played(1)).toEqual([expect.closeTo(1000, -1), undefined]);
  expect(played(20)).toEqual([250, 0.5]);
});
