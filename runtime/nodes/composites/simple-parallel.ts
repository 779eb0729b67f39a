import { Form } from '../../engine/behaviour';
import { interrupt, isRunning, tick } from '../../engine/walk';
import type { NodeGuide } from '../guide';
import { defineNode } from '../node-type';

// Its one byte keeps the main task's result while a delayed background runs on.
const SUCCEEDED = 1;
const FAILED = 2;

export const simpleParallel = defineNode({
  type: 'SimpleParallel',
  kind: 'composite',
  traits: { picks: 'mainAndBackground', abortsByDesign: true },
  params: { finish: { type: 'choice', options: ['immediate', 'delayed'], default: 'immediate' } },
  check(_args, site) {
    const { children } = site;
    if (children.length !== 2 || !children[0]!.isTask) {
      site.error(
        'simple-parallel-shape',
        children.length === 2
          ? 'The first child of a Simple Parallel must be a task.'
          : `A Simple Parallel needs exactly two children, and has ${children.length}.`,
        'Give it a main task and then one background branch, or change it to a Parallel.',
      );
    }
  },
  build({ finish }) {
    return {
      runs: 'together',
      bytes: 1,
      fields: { result: Form.Result },
      tick(run, at, node) {
        const background = node.children[1]!;
        if (run.heap.u8[at] === 0) {
          const answer = tick(run, node.children[0]!);
          if (answer === 'running') {
            tick(run, background);
            return answer;
          }
          run.heap.u8[at] = answer === 'success' ? SUCCEEDED : FAILED;
          if (finish === 'immediate') interrupt(run, background, node);
        }
        if (isRunning(run, background) && tick(run, background) === 'running') return 'running';
        return run.heap.u8[at] === SUCCEEDED ? 'success' : 'failure';
      },
    };
  },
});

export const simpleParallelGuide: NodeGuide = {
  node: simpleParallel,
  title: 'Simple Parallel',
  icon: 'columns-2',
  help: 'Runs a main task, its first child, and repeats a background branch, its second, for as long as that task runs. Answers what the main task answers.',
  params: {
    finish: {
      title: 'Finish',
      help: 'When the main task ends: abort the background, or let its pass end first.',
      options: { immediate: 'Immediately', delayed: 'After the background' },
    },
  },
  summary: (params) =>
    params.finish === 'delayed' ? 'Waits for the background' : 'Ends with the main task',
};
