import type { ArenaInput, ArenaSources } from '../../arena/input';
import { PLAYER } from '../../arena/scene';
import { Reporter } from '../explain/reporter';
import { Session } from '../replay/session';
import type { ArenaTarget } from './arena-target';
import type { PlayCommand, PlayReport, SavedRun } from './messages';
import { PinReader } from './pins';
import { withChanges, type SourceChanges } from './sources';
import { startsOf } from './starts';

/** Plays a run in the arena: takes commands, works in slices, and has reports collected. */
export class Player {
  readonly session: Session<ArenaInput>;
  private readonly reporter: Reporter;
  /** As the editor has them, whether or not they could be loaded. */
  private sources: ArenaSources;
  private isReloadWaiting = false;
  private looked: readonly number[] = [];
  private pins: PinReader;
  private pictured = -1;
  /** All that the last `starts` report was worked out from. */
  private toldStarts: readonly unknown[] = [];
  private toldScripts: ArenaSources['scripts'] | undefined;
  private outbox: PlayReport[] = [];

  /** It starts paused, and makes for the run's moment. */
  constructor(
    private readonly run: SavedRun,
    private readonly target: ArenaTarget,
    now: () => number,
  ) {
    this.session = new Session(target, now, run);
    this.reporter = new Reporter(this.session, now);
    this.sources = run.setup.sources;
    this.pins = new PinReader(target.arena, []);
    this.outbox.push({ type: 'scene', body: run.setup.scene });
    if (run.steps === 0 && run.watch === undefined) return;
    const moment = { at: run.steps, ...run.moment, agent: run.watch };
    // A saved run is played to its end first, for the log and the findings that its author had.
    if (run.moment?.at) this.session.catchUp(moment);
    else this.session.command({ type: 'seek', ...moment });
  }

  /** Whether `collect` may have something. */
  get behind(): boolean {
    return this.reporter.behind || this.outbox.length > 0;
  }

  command(command: PlayCommand): void {
    const { session } = this;
    if (command.type === 'input') session.input(() => command.input);
    else if (command.type === 'record') this.outbox.push({ type: 'run', body: this.recording() });
    else if (command.type === 'look') {
      this.looked = command.entities;
      session.version++;
    } else if (command.type === 'pin') {
      this.pins = new PinReader(this.target.arena, command.keys);
      session.version++;
    } else if (command.type === 'reload') this.reload(command.changes);
    else session.command(command);
  }

  /** Answers how many milliseconds may pass before the next call. */
  work(): number {
    return this.session.work();
  }

  collect(): PlayReport[] {
    const { session } = this;
    const reports = [...this.reporter.collect(), ...this.outbox.splice(0)];
    if (!session.settled || this.pictured === session.version) return reports;
    this.pictured = session.version;
    const { scripts } = this.target.arena.sources;
    if (scripts !== this.toldScripts) reports.push({ type: 'scripts', body: scripts });
    this.toldScripts = scripts;
    return [...reports, ...this.starts(), this.picture()];
  }

  /** Edits that come faster than a crowd can take them are loaded as one. */
  private reload(changes: SourceChanges): void {
    this.sources = withChanges(this.sources, changes);
    if (this.isReloadWaiting) return;
    this.isReloadWaiting = true;
    this.session.input(
      () => {
        this.isReloadWaiting = false;
        return { type: 'reload', sources: this.sources, tune: true };
      },
      (problems) => {
        this.outbox.push({ type: 'reload', body: problems });
        const body = this.target.arena.reloaded;
        if (problems.length === 0) this.outbox.push({ type: 'reloaded', body });
      },
    );
  }

  private starts(): PlayReport[] {
    const { arena } = this.target;
    const { entity } = this.session.replay.watched;
    const agent = arena.agentOf(entity);
    const called = agent < 0 ? -1 : arena.world.visit(agent, (run) => run.template.nested.length);
    const causes = [entity, called, arena.sources];
    if (causes.every((cause, at) => cause === this.toldStarts[at])) return [];
    this.toldStarts = causes;
    return [{ type: 'starts', body: startsOf(arena, entity) }];
  }

  private picture(): PlayReport {
    const { arena } = this.target;
    const wanted = new Set([
      this.session.replay.watched.entity,
      arena.find(PLAYER),
      ...this.looked,
    ]);
    const entities = [...wanted].filter((entity) => arena.find(entity) >= 0);
    const tasks = this.reporter.tasksOf(entities);
    const captions = entities.map((entity, index) => {
      const pinned = this.pins.textsOf(entity);
      return { entity, name: arena.nameOf(entity), task: tasks[index]!, pinned };
    });
    const frame = arena.frame(entities);
    return { type: 'picture', body: { frame, captions, pinned: this.pins.read(frame, captions) } };
  }

  private recording(): SavedRun {
    const { history } = this.session.replay;
    const { steps, inputs } = history.inputLog;
    const { moment, status } = this.session;
    return { ...this.run, steps, inputs: [...inputs], watch: status.watched, moment };
  }
}
