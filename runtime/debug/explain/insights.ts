import type { Insights, Memory } from '../protocol';
import type { Recording } from '../record/recording';
import { findingsOf, profileOf, templatesInUse } from './findings';

export type CheckpointUse = Pick<Memory, 'checkpoints' | 'checkpointBytes'>;

export function memoryOf(
  { memory, trees, records }: Recording,
  checkpoints: CheckpointUse,
): Memory {
  return {
    templates: memory.trees.map(({ tree, ...sizes }) => {
      const { path, nodes } = trees.template(tree);
      return { ...sizes, tree: path, nodes: nodes.length };
    }),
    pools: memory.pools,
    ...checkpoints,
    recordedEvents: [...records.values()].reduce((sum, { entries }) => sum + entries.length, 0),
  };
}

export function insightsOf(recording: Recording): Insights {
  const { survey, times, end } = recording;
  const tasks = templatesInUse(recording).flatMap(({ nodes }) =>
    nodes.filter(({ info }) => info.kind === 'task'),
  );
  return {
    seconds: Math.max(0, Math.round(times.timeOf(end) - times.timeOf(survey.since))),
    tasks: tasks.length,
    tasksRun: tasks.filter(({ info }) => survey.tallyOf(info)).length,
    surveyed: survey.size,
    since: survey.since,
    findings: findingsOf(recording),
    profile: profileOf(recording),
  };
}
