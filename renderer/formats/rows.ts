import type { ImportPlan } from '../../main/ipc/contract';
import type { Problem } from '../../runtime/document/problem';
import { groupRemarks, REMARK_KINDS } from '../../runtime/formats/report';

export type Tone = 'error' | 'warning' | 'stand-in' | 'kept';

export interface Stop {
  readonly tree: string;
  readonly node?: string;
  readonly member?: Problem['path'];
}

/** A line of a report: a heading, or something said of the places that it leads to. */
export interface Row {
  readonly text: string;
  readonly detail?: string;
  readonly tone?: Tone;
  readonly where?: string;
  /** Follows `where`, and is never cut short. */
  readonly lines?: string;
  readonly stops?: readonly Stop[];
}

const TONES = {
  unresolved: 'error',
  approximated: 'warning',
  'stand-in': 'stand-in',
  kept: 'kept',
} as const;
const MOST_LINES = 3;

const nameOf = (file: string) => file.replace(/^.*[\\/]/s, '');

export function importRows({ report, problems }: ImportPlan): Row[] {
  const unread = problems.map(({ file, line, column, message, remedy }): Row => {
    const lines = line ? `:${line}:${column}` : undefined;
    return { text: message, detail: remedy, tone: 'error', where: nameOf(file), lines };
  });
  const groups = groupRemarks(report);
  const said = groups.flatMap(({ kind, file, message, remarks }, index): Row[] => {
    const lines = [...new Set(remarks.map(({ line }) => line))];
    const more = lines.length > MOST_LINES ? ` and ${lines.length - MOST_LINES} more` : '';
    const place = {
      where: nameOf(file),
      lines: `:${lines.slice(0, MOST_LINES).join(', ')}${more}`,
    };
    const stops = remarks.flatMap(({ tree, node }) => (tree ? { tree, node } : []));
    const { title, help } = REMARK_KINDS[kind];
    const heading = kind === groups[index - 1]?.kind ? [] : [{ text: title, detail: help }];
    return [...heading, { text: message, tone: TONES[kind], ...place, stops }];
  });
  return [...(unread.length > 0 ? [{ text: 'Not imported' }] : []), ...unread, ...said];
}

export function exportRows(
  problems: readonly Problem[],
  format: string,
  whereOf: (problem: Problem) => string,
): Row[] {
  const headings = {
    error: { text: `Not exported to ${format}`, detail: 'Mend these, and export again.' },
    warning: { text: `Different in ${format}`, detail: 'These do not stop the export.' },
  };
  return (['error', 'warning'] as const).flatMap((tone) => {
    const rows = problems
      .filter(({ severity }) => severity === tone)
      .map((problem): Row => {
        const { file: tree, node, path: member, message, remedy } = problem;
        return {
          text: message,
          detail: remedy,
          tone,
          where: whereOf(problem),
          stops: [{ tree, node, member }],
        };
      });
    return rows.length > 0 ? [headings[tone], ...rows] : [];
  });
}
