/** In seconds of the run. A branch that comes back this soon stays unfolded for as long again. */
export const FLICKER = 2;

interface Visit {
  readonly at: number;
  readonly isOn: boolean;
  /** Whether the row came back onto the active path soon after it had left. */
  readonly flickers: boolean;
}

/**
 * Which rows are unfolded while an outline follows a run: those of the active path, and those that
 * the path keeps leaving and coming back to, which would otherwise open and shut all the time.
 */
export function openAlongPath() {
  const visits = new Map<string, Visit>();
  return (path: ReadonlySet<string>, time: number): Set<string> => {
    for (const [key, visit] of visits) {
      if (time < visit.at || (!visit.isOn && time - visit.at >= FLICKER)) visits.delete(key);
      else if (visit.isOn && !path.has(key)) visits.set(key, { ...visit, at: time, isOn: false });
    }
    for (const key of path) {
      const visit = visits.get(key);
      if (!visit?.isOn) visits.set(key, { at: time, isOn: true, flickers: visit !== undefined });
      else if (time - visit.at >= FLICKER) visits.set(key, { ...visit, flickers: false });
    }
    return new Set([...visits].flatMap(([key, it]) => (it.isOn || it.flickers ? key : [])));
  };
}

/** In rows. The view moves back up only when it would gain more than this. */
const SLACK = 3;

/** The first row to show, so that the row `last` is in view under as many as fit of those above it. */
export function firstRowFor(last: number, first: number, room: number): number {
  const least = Math.max(0, last + 1 - room);
  return first >= least && first <= least + SLACK && least > 0 ? first : least;
}
