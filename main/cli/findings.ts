import {
  brevityText,
  ENOUGH_SECONDS,
  coverageText,
  reachText,
} from '../../runtime/debug/explain/coverage-text';
import { FINDING_TITLES, plainText } from '../../runtime/debug/protocol';
import { insightsOf } from '../../runtime/debug/explain/insights';
import type { Recording } from '../../runtime/debug/record/recording';
import { counted } from '../../runtime/nodes/wording';
import { harmless, type Output } from './output';
import { problemLine, shownPath, type Project } from './project';

/** Prints what a run and its files show, and how much it covered, so that no findings is not taken for no mistakes. */
export function printFindings(
  recording: Recording,
  project: Project,
  dt: number,
  output: Output,
): void {
  const { population, times } = recording;
  const insights = insightsOf(recording);
  for (const { kind, node, sentence, agents, at, fix } of insights.findings) {
    const [first, ...others] = agents.map((entity) => population.nameOf(entity));
    const who = others.length > 0 ? `${first} and ${others.length} more` : first;
    const when =
      at === undefined ? '' : ` Seen in ${who}, first at ${times.timeOf(at).toFixed(2)} s.`;
    const place = `${shownPath(project, node.tree)}, node "${[...(node.calls ?? []), node.node].join('/')}"`;
    const words = `${plainText(sentence)}${when}${fix ? ` Fix: ${fix.title}.` : ''}`;
    output.line(harmless(`finding: ${FINDING_TITLES[kind]}: ${words} (${place})`));
  }
  const warnings = [...project.checker.check(project.named).values()].flat();
  for (const warning of warnings)
    output.line(`finding: In the files: ${problemLine(project, warning)}`);
  const found = `${counted(insights.findings.length, 'finding')} in the run, and ${counted(warnings.length, 'warning')} in its files.`;
  output.line(`${found} ${coverageText(insights, population.living.size)} ${reachText(insights)}`);
  const brevity = brevityText(insights);
  const steps = Math.ceil(ENOUGH_SECONDS / dt - 1e-6);
  if (brevity) output.line(`${brevity} Use --steps ${steps}.`);
}
