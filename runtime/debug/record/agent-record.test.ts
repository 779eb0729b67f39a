import { expect, test } from 'vitest';
import { AgentRecord } from './agent-record';
import { keyId } from './agent-state';

const COUNT = { name: 'count', role: 'key', type: 'int', value: 0 };

test('a record that has dropped its older steps still knows the agent as it was at the cut', () => {
  const record = new AgentRecord(0, 0);
  const keys = new Map([[keyId('count', 'key'), COUNT]]);
  record.addChange({ kind: 'keyframe', state: { running: new Set(), timers: new Map(), keys } });
  for (let at = 1; at <= 200_001; at++) {
    record.to = at;
    record.entries.push({ at, is: { event: 'write', key: 'count', role: 'key', value: at } });
    record.setClock(at / 2);
    record.trim();
  }
  const countAt = (at) => record.stateAt({ at })?.keys.get(keyId('count', 'key')).value;
  expect([record.from, record.entries.length]).toEqual([100_001, 100_000]);
  expect([100_000, 100_001, 150_000].map(countAt)).toEqual([undefined, 100_001, 150_000]);
  expect(record.clockAt(150_000)).toBe(75_000);
});
