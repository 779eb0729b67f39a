import { Form, type Amount } from '../../engine/behaviour';
import type { Run } from '../../engine/run';
import { interrupt, tick } from '../../engine/walk';
import type { NodeGuide } from '../guide';
import { defineNode } from '../node-type';
import { literal } from '../wording';

// Each child has a byte that keeps its result.
const SUCCEEDED = 1;
const FAILED = 2;

export const parallel = defineNode({
  type: 'Parallel',
  kind: 'composite',
  traits: { picks: 'all', abortsByDesign: true },
  params: {
    succeedOn: { type: 'quota', default: 'all' },
    failOn: { type: 'quota', default: 'any' },
    restartFinished: { type: 'bool', default: false },
  },
  check({ succeedOn, failOn }, site) {
    const count = site.children.length;
    for (const [name, quota] of Object.entries({ succeedOn, failOn })) {
      if (typeof quota === 'string' || quota.key || quota.constant <= count) continue;
      const message = `${name} is ${quota.constant}, but there ${count === 1 ? 'is 1 child' : `are ${count} children`}.`;
      site.error(
        'parallel-count',
        message,
        'Use "all", "any" or a count from 1 to the number of children.',
        name,
      );
    }
  },
  build({ succeedOn, failOn, restartFinished }, site) {
    const count = site.children.length;
    const needed = (run: Run, quota: 'all' | 'any' | Amount) =>
      typeof quota === 'object' ? Math.min(run.amount(quota), count) : quota === 'all' ? count : 1;

    return {
      runs: 'together',
      bytes: count,
      fields: { results: [Form.Result] },
      tick(run, at, node) {
        let successes = 0;
        let failures = 0;
        for (let i = 0; i < count; i++) {
          if (restartFinished || run.heap.u8[at + i] === 0) {
            const answer = tick(run, node.children[i]!);
            run.heap.u8[at + i] =
              answer === 'running' ? 0 : answer === 'success' ? SUCCEEDED : FAILED;
          }
          if (run.heap.u8[at + i] === SUCCEEDED) successes++;
          else if (run.heap.u8[at + i] === FAILED) failures++;
        }
        const succeeded = successes >= needed(run, succeedOn);
        const exhausted = !restartFinished && successes + failures === count;
        if (!succeeded && !exhausted && failures < needed(run, failOn)) return 'running';
        for (let i = 0; i < count; i++) interrupt(run, node.children[i]!, node);
        return succeeded ? 'success' : 'failure';
      },
    };
  },
});

const quota = (value: unknown) => (typeof value === 'string' ? value : literal(value));

export const parallelGuide: NodeGuide = {
  node: parallel,
  title: 'Parallel',
  icon: 'columns-3',
  help: 'Runs all its children at once, and aborts the rest when enough have succeeded or failed.',
  presets: [
    {
      title: 'Parallel Sequence',
      help: 'A Parallel that ticks every child on every step, even one that has finished.',
      params: { restartFinished: true },
    },
  ],
  params: {
    succeedOn: {
      title: 'Succeed on',
      help: 'How many children must succeed. This is tested first.',
    },
    failOn: { title: 'Fail on', help: 'How many children must fail.' },
    restartFinished: {
      title: 'Restart finished',
      help: 'Enter finished children again on the next step, and count only the results of one step.',
    },
  },
  summary: (params) => `Succeeds on ${quota(params.succeedOn)}, fails on ${quota(params.failOn)}`,
};
