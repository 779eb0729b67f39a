import type { Steps, Timeline } from '../../protocol';
import type { AgentRecord } from '../../record/agent-record';
import type { Recording } from '../../record/recording';
import type { Snapshot } from '../snapshot';
import { barsOf } from './bars';
import { excerptsOf, gapsIn } from './excerpt';
import { marksOf } from './marks';
import { plotsOf } from './plots';
import { stateTurns } from './states';
import { taskLanes } from './tasks';
import { columnOf } from './window';

/** Whose timeline is wanted, and of what. */
export interface Subject {
  readonly id: number;
  readonly records: readonly AgentRecord[];
  readonly window: Steps;
  /** The names of the keys to plot. */
  readonly plotted: readonly string[];
  /** Only the watched agent has one. */
  readonly snapshot?: Snapshot;
}

export function timelineOf(recording: Recording, subject: Subject): Timeline {
  const { id, records, window, plotted, snapshot } = subject;
  const { nodes, population } = recording;
  const life = population.withId(id);
  const column = columnOf(window);
  const excerpts = excerptsOf(records, window);
  const lived = {
    from: Math.max(window.from, life && life.from > recording.start ? life.from : 0),
    to: life ? Math.min(window.to, life.to, recording.end) : 0,
  };
  return {
    ...window,
    agent: life && { id, name: life.name },
    gaps: gapsIn(lived, excerpts),
    states: excerpts.flatMap((it) => barsOf(recording, stateTurns(nodes, it), column)),
    bars: excerpts.flatMap((it) =>
      taskLanes(nodes, it).flatMap((turns, lane) => barsOf(recording, turns, column, lane)),
    ),
    marks: excerpts.flatMap((it) => marksOf(nodes, it, column, snapshot)),
    plots: plotsOf(excerpts, plotted, column, (entity) => population.nameOf(entity)),
  };
}

/** Keeps each agent's latest timeline, since moving about inside the window changes none of them. */
export class Timelines {
  private readonly made = new Map<number, { causes: readonly unknown[]; timeline: Timeline }>();

  of(recording: Recording, subject: Subject): Timeline {
    const { id, records, window, plotted, snapshot } = subject;
    const causes = [
      window,
      plotted.join('\n'),
      !snapshot,
      recording.population.withId(id),
      Math.min(recording.end, window.to),
      ...records.flatMap((it) => [
        it.entries,
        it.from,
        Math.min(it.to, window.to),
        it.sizeAt(window.to),
      ]),
    ];
    const last = this.made.get(id);
    const isSame = last?.causes.length === causes.length;
    if (isSame && causes.every((it, index) => it === last.causes[index])) return last.timeline;
    const timeline = timelineOf(recording, subject);
    this.made.set(id, { causes, timeline });
    return timeline;
  }

  keepOnly(ids: readonly number[]): void {
    for (const id of this.made.keys()) if (!ids.includes(id)) this.made.delete(id);
  }
}
