import { shallowReactive } from 'vue';
import type { ReloadCounts } from '../../runtime/arena/input';
import type { PlayReport, PlayReports } from '../../runtime/debug/play/messages';
import { stepName, type Status } from '../../runtime/debug/protocol';

/** The latest report of each type. What reads one of them is woken by that one alone. */
export function latestReports() {
  const latest = shallowReactive<Partial<PlayReports>>({});
  return {
    latest: latest as Readonly<Partial<PlayReports>>,
    take(reports: readonly PlayReport[]): void {
      for (const { type, body } of reports) Object.assign(latest, { [type]: body });
    },
    all: () => Object.entries(latest).map(([type, body]) => ({ type, body }) as PlayReport),
    clear(): void {
      for (const type of Object.keys(latest)) delete latest[type as keyof PlayReports];
    },
  };
}

/** What the user should be told of these reports, given the status that came before them. */
export function noticesOf(reports: readonly PlayReport[], before: Status | undefined): string[] {
  return reports.flatMap(({ type, body }) => {
    if (type === 'refusal') return body.map(({ message, remedy }) => `${message} ${remedy}`);
    if (type !== 'status' || !before || body.end >= before.end) return [];
    return ['The run takes a new course from here. What came after this moment is dropped.'];
  });
}

/** What the latest edit did to the agents. */
export function reloadText({ tuned, swapped }: ReloadCounts): string {
  const agents = (count: number) => `${count.toLocaleString('en')} agent${count === 1 ? '' : 's'}`;
  if (swapped === 0) return `The last edit was tuned in place, and ${agents(tuned)} carried on.`;
  const others = tuned > 0 ? ` ${agents(tuned)} carried on.` : '';
  return `The last edit was more than tuning, so ${agents(swapped)} started over.${others}`;
}

/** Such as "6.87 s" or "2:05.30". */
export function timeText(seconds: number): string {
  const hundredths = Math.round(seconds * 100);
  if (hundredths < 6000) return `${(hundredths / 100).toFixed(2)} s`;
  const rest = ((hundredths % 6000) / 100).toFixed(2).padStart(5, '0');
  return `${Math.floor(hundredths / 6000)}:${rest}`;
}

export function clockText({ at, time }: Pick<Status, 'at' | 'time'>): string {
  return at === 0 ? 'at the start' : `${stepName(at)}, ${timeText(time)}`;
}

/** Nothing while play keeps up. */
export function lagText({ reached }: Status): string | undefined {
  return reached === undefined
    ? undefined
    : `Too busy to keep up: playing at ${Number(reached.toPrecision(2))}×.`;
}

export function stateText(status: Status | undefined): string {
  if (!status) return 'Starting';
  if (status.seeking !== undefined) return 'Seeking';
  if (status.hit) return 'At a breakpoint';
  if (status.at < status.end) return status.playing ? 'Replaying' : 'Rewound';
  return status.playing ? 'Running' : 'Paused';
}

export const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 16].map((value) => ({ value, label: `${value}×` }));
