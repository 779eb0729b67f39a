import { stepName, type Insights } from '../protocol';

/** Whom and what time the findings and the profile cover, of so many agents in all. */
export function coverageText({ surveyed, since, seconds }: Insights, agents: number): string {
  const count = (number: number) => number.toLocaleString('en');
  const all = surveyed === 1 ? 'the one agent' : `all ${count(surveyed)} agents`;
  const who = surveyed < agents ? `a sample of ${surveyed} of ${count(agents)} agents` : all;
  return `From ${who}, over ${count(seconds)} s since ${stepName(since)}.`;
}

/** The play that the slowest findings need, with time for what leads up to them. */
export const ENOUGH_SECONDS = 60;

/** Nothing, once a run has been long enough. */
export function brevityText({ seconds }: Insights): string {
  if (seconds >= ENOUGH_SECONDS) return '';
  return `This run is too short to judge: some findings take ${ENOUGH_SECONDS} s of play to show.`;
}

/** How much of the trees the findings can speak for. */
export function reachText({ tasks, tasksRun }: Insights): string {
  if (tasksRun === tasks) return 'Every task has run.';
  return `${tasks - tasksRun} of ${tasks} tasks ${tasks - tasksRun === 1 ? 'has' : 'have'} not run, so nothing is known of ${tasks - tasksRun === 1 ? 'it' : 'them'}.`;
}
