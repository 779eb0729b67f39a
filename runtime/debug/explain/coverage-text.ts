import { stepName, type Insights } from '../protocol';

/** A sentence on how many agents, and how much time, the findings and the profile cover. */
export function coverageText({ surveyed, since, seconds }: Insights, agents: number): string {
  const count = (number: number) => number.toLocaleString('en');
  const all = surveyed === 1 ? 'the one agent' : `all ${count(surveyed)} agents`;
  const who = surveyed < agents ? `a sample of ${surveyed} of ${count(agents)} agents` : all;
  const from = surveyed === 0 ? 'agents that are no longer in play' : who;
  return `From ${from}, over ${count(seconds)} s since ${stepName(since)}.`;
}

/** How long a run must be for the slowest findings to show, with time for what leads up to them. */
export const ENOUGH_SECONDS = 60;

/** A warning that the run is too short to judge. Nothing once it is long enough. */
export function brevityText({ seconds }: Insights): string {
  if (seconds >= ENOUGH_SECONDS) return '';
  return `This run is too short to judge: some findings take ${ENOUGH_SECONDS} s of play to show.`;
}

/**
 * A sentence on how many of the trees' tasks have run, since findings say nothing of the others.
 */
export function reachText({ tasks, tasksRun }: Insights): string {
  if (tasksRun === tasks) return 'Every task has run.';
  return `${tasks - tasksRun} of ${tasks} tasks ${tasks - tasksRun === 1 ? 'has' : 'have'} not run, so nothing is known of ${tasks - tasksRun === 1 ? 'it' : 'them'}.`;
}
