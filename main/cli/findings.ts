import { insightsOf } from '../../runtime/debug/explain/insights';
import { coverageText, FINDING_TITLES, plainText, reachText } from '../../runtime/debug/protocol';
import type { Recording } from '../../runtime/debug/record/recording';
import { counted } from '../../runtime/nodes/wording';
import { complain, harmless, type Output } from './output';
import { problemLine, shownPath, type Project } from './project';

/** Prints what a run has shown, and beside that what its files show, so that no findings is not taken for no mistakes. */
export function printFindings(recording: Recording, project: Project, output: Output): void {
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
  output.flush();
  const warnings = [...project.checker.check(project.named).values()].flat();
  for (const warning of warnings) complain(problemLine(project, warning));
  const found = `${counted(insights.findings.length, 'finding')} in the run, and ${counted(warnings.length, 'warning')} in its files.`;
  complain(`${found} ${coverageText(insights, population.living.size)} ${reachText(insights)}`);
}
