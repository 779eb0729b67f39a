import type { Steps } from '../protocol';
import type { AgentRecord } from '../record/agent-record';
import type { Bookmark } from './history';
import type { Replay } from './replay';

/**
 * Brings the records of the added agents over the timeline's window, all in one replay and a slice at
 * a time. A record that has caught up with play goes on with it. Each slice ends with the run back where it was.
 */
export class AddedFill<Input> {
  private place: Bookmark | undefined;
  /** Where the window began when each record was last looked at. A long record drops its older steps, and is not begun again for those. */
  private readonly shownFrom = new WeakMap<AgentRecord, number>();

  constructor(
    private readonly replay: Replay<Input>,
    private readonly now: () => number,
  ) {}

  /** Call it when the run has branched. */
  cancel(): void {
    this.place = undefined;
  }

  /** Answers whether there was anything to do. */
  work(window: Steps, milliseconds: number): boolean {
    const { replay } = this;
    const { history, added, watched, recording } = replay;
    const goal = Math.min(window.to, replay.frontier);
    const others = added.entities.filter(
      (entity) => entity !== watched.entity && recording.population.withId(entity),
    );
    const lacking = others.filter((entity) => !this.reaches(entity, window.from));
    const earliest = () => Math.min(...others.map((entity) => added.recordOf(entity)!.to));
    if (lacking.length === 0 && earliest() >= goal) return false;

    const started = this.now();
    const home = history.bookmark();
    const { place } = this;
    if (lacking.length > 0) {
      replay.windTo(window.from);
      replay.startAdded(lacking);
      for (const entity of lacking) this.shownFrom.set(added.recordOf(entity)!, window.from);
    } else if (place && place.step <= earliest()) replay.move(() => history.returnTo(place));
    if (history.step !== earliest()) replay.windTo(earliest());
    // Each slice copies the world's state. Where that is slow, longer slices keep its share of the
    // time small.
    const deadline = this.now() + Math.max(milliseconds, 3 * (this.now() - started));
    while (history.step < goal) {
      replay.step(null);
      if (this.now() >= deadline) break;
    }
    this.place = history.step < goal ? history.bookmark() : undefined;
    replay.move(() => history.returnTo(home));
    return true;
  }

  /** Whether a record begins early enough, and ends near enough that going on is no dearer than beginning again. */
  private reaches(entity: number, from: number): boolean {
    const { added, history, recording } = this.replay;
    const record = added.recordOf(entity);
    // On a new course, an entity that is spawned later may be another agent.
    if (!record || record.agent !== recording.population.withId(entity)?.agent) return false;
    const isNewStart = from < (this.shownFrom.get(record) ?? Infinity);
    this.shownFrom.set(record, from);
    if (record.from > from && isNewStart) return false;
    return record.to >= history.checkpoints.atOrBefore(from).step;
  }
}
