import { sameValue } from '../../document/same-value';
import { Reporter } from '../explain/reporter';
import type { Breakpoint, Command, Interest } from '../protocol';
import type { GameNews, GameRecording, GamesView, ShownGame } from './messages';
import { partsOf } from './parts';
import { GameSource, sameBytes, type Line, type Surroundings } from './source';

/** Of feeds that have ended, this many are kept, and only the latest under each name. */
const MOST_ENDED = 4;
/**
 * A game that restarts may connect again before its old connection is seen to end, by up to this
 * many milliseconds.
 */
const OVERLAP = 2000;
/** Of a recording's file, the latest parts are listed. */
const MOST_PARTS = 20;

/** Every linked game, what is left of those that have gone, and the parts of one opened recording. */
export class Games {
  private sources: GameSource[] = [];
  private shown: { source: GameSource; reporter: Reporter; isNew: boolean } | undefined;
  private nextId = 0;
  private breakpoints: readonly Breakpoint[] = [];
  private interest: Interest | undefined;
  /** While the arena plays, a game that comes does not take its place in the debugger. */
  private isArenaInUse = false;
  private told: GamesView | undefined;
  private isViewStale = true;
  /**
   * The project's pack as it was before the latest edit. It is kept only while a game is linked.
   */
  private pack: Uint8Array | undefined;

  constructor(private readonly around: Surroundings) {}

  /** Whether `collect` may have something. */
  get behind(): boolean {
    return this.isViewStale || (this.shown?.reporter.behind ?? false);
  }

  /** A game has dialled in. Gives its id. */
  link(line: Line): number {
    const source = new GameSource(this.nextId++, this.around, line);
    source.onHello = () => this.welcome(source);
    this.sources.push(source);
    this.pack ??= bytesIn(this.around.project.pack());
    return source.id;
  }

  hear(id: number, bytes: Uint8Array): void {
    const source = this.find(id);
    if (!source?.isLinked) return;
    const { session } = source;
    const wasHit = session.isAtBreakpoint;
    source.hear(bytes);
    if (!source.isLinked) this.retire(source);
    else if (!wasHit && session.isAtBreakpoint) this.show(id);
    this.isViewStale = true;
  }

  /** The connection is gone. */
  lose(id: number, fault?: string): void {
    const source = this.find(id);
    if (!source?.isLinked) return;
    source.fault ??= fault;
    source.end();
    this.retire(source);
  }

  /** Shows a recording's file in place of the one before. Throws if nothing in it can be shown. */
  open(name: string, bytes: Uint8Array): void {
    const parts = partsOf(bytes);
    const opened = parts.slice(-MOST_PARTS).map((part, i, { length }) => {
      const source = new GameSource(this.nextId++, this.around, part);
      const number = parts.length - length + i + 1;
      source.name = parts.length > 1 ? `${name}, part ${number} of ${parts.length}` : name;
      return source;
    });
    const last = opened.findLast(({ session }) => session.recording.end >= 0);
    if (!last) {
      const why = opened[0] ? (opened[0].fault ?? 'It has no steps.') : 'It is not a recording.';
      throw new Error(`"${name}" cannot be opened. ${why}`);
    }
    this.sources = [...this.sources.filter(({ entry }) => entry.state !== 'recording'), ...opened];
    this.show(last.id);
  }

  /** With no id, the arena is on show. */
  show(id: number | undefined): void {
    const source = this.find(id);
    if (source === this.shown?.source) return;
    this.shown?.source.session.command({ type: 'attend' });
    this.shown?.source.putAway();
    source?.session.command({ type: 'attend', interest: this.interest });
    const { now } = this.around;
    this.shown = source && { source, reporter: new Reporter(source.session, now), isNew: true };
    this.isViewStale = true;
  }

  /** Play in the arena has started or stopped. */
  useArena(isInUse: boolean): void {
    this.isArenaInUse = isInUse;
    if (isInUse) this.show(undefined);
    else if (!this.shown) this.show(this.sources.findLast((it) => it.isLinked && it.name)?.id);
  }

  /** Takes the one on show off the list, unless it is linked. */
  dismiss(): void {
    const { source } = this.shown ?? {};
    if (!source || source.isLinked) return;
    const isFile = source.entry.state === 'recording';
    this.sources = this.sources.filter((it) =>
      isFile ? it.entry.state !== 'recording' : it !== source,
    );
    this.show(undefined);
    this.useArena(this.isArenaInUse);
  }

  /** Passes a command to the game on show. Breakpoints go to every game. */
  command(command: Command): void {
    if (command.type === 'attend') this.interest = command.interest;
    if (command.type !== 'breakpoints') return this.shown?.source.session.command(command);
    this.breakpoints = command.breakpoints;
    for (const { session } of this.linked) session.command(command);
  }

  /** The project has changed. If its pack has too, that goes to each game that runs its trees. */
  edited(): void {
    this.isViewStale = true;
    if (this.shown) this.shown.source.session.version++;
    const before = this.pack;
    this.pack = undefined;
    if (this.linked.length === 0) return;
    const pack = this.around.project.pack();
    this.pack = bytesIn(pack);
    if (this.pack && sameBytes(this.pack, before)) return;
    for (const source of this.linked) {
      const { session } = source;
      if (session.can('load') && session.versions.isOfProject) source.load(pack);
    }
  }

  /** Hands the project's pack to the game on show. */
  sendPack(): void {
    const { source } = this.shown ?? {};
    if (source?.session.can('load')) source.load(this.around.project.pack());
    this.isViewStale = true;
  }

  /** The feed on show, as a recording's file. */
  recording(): GameRecording | undefined {
    const { source } = this.shown ?? {};
    return source && { name: source.ownName ?? source.name, bytes: source.bytes() };
  }

  /** Answers how many milliseconds may pass before the next call. */
  work(): number {
    return this.shown?.source.session.work() ?? Infinity;
  }

  collect(): GameNews {
    const { shown, told } = this;
    const anew = shown ? shown.isNew : told?.shown !== undefined;
    if (shown) shown.isNew = false;
    const entries = this.sources.filter(({ name }) => name).map(({ entry }) => entry);
    this.told = { entries, shown: shown && this.describe(shown.source) };
    this.isViewStale = false;
    const view = sameValue(this.told, told) ? undefined : this.told;
    return { view, anew, reports: shown?.reporter.collect() ?? [] };
  }

  private get linked(): GameSource[] {
    return this.sources.filter(({ isLinked, name }) => isLinked && name);
  }

  private find(id: number | undefined): GameSource | undefined {
    return this.sources.find((source) => source.id === id);
  }

  private describe({ entry, session, isLoading, lastEdit }: GameSource): ShownGame {
    const { comparison } = session.versions;
    const { droppedSteps } = session.recording;
    // While an edit is on its way to the game, its trees are not reported as differing.
    const differing = isLoading ? (this.told?.shown?.differing ?? []) : comparison.differing;
    return { ...entry, ...comparison, differing, lastEdit, droppedSteps };
  }

  /**
   * Called when a game has said hello. A game that comes back under its name takes the place of its
   * earlier feed.
   */
  private welcome(source: GameSource): void {
    const { session, ownName } = source;
    const taken = new Set(this.linked.map((it) => it !== source && it.name));
    source.name = ownName!;
    for (let count = 2; taken.has(source.name); count++) source.name = `${ownName} ${count}`;
    const earlier = this.sources.findLast(
      (it) => it.entry.state === 'ended' && it.name === source.name,
    );
    session.prefer(earlier?.watchedName);
    session.command({ type: 'breakpoints', breakpoints: this.breakpoints });
    const { source: onShow } = this.shown ?? {};
    // If the user is looking into the past of a feed that has ended, the new game does not take its
    // place.
    const isFree = onShow
      ? onShow.entry.state === 'ended' && !onShow.session.isLookingBack
      : !this.isArenaInUse;
    if (isFree) this.show(source.id);
  }

  private retire(source: GameSource): void {
    const isOnShow = (it: GameSource) => it === this.shown?.source;
    const ended = this.sources.filter((it) => it.entry.state === 'ended' && it !== source);
    const kept = ended.filter(({ name }) => name !== source.name).slice(1 - MOST_ENDED);
    const isWanted = (it: GameSource) =>
      it === source ? it.name !== '' : !ended.includes(it) || kept.includes(it) || isOnShow(it);
    this.sources = this.sources.filter(isWanted);
    const heir = this.linked.find(
      ({ id, ownName, name, cameAt }) =>
        id > source.id &&
        ownName === source.ownName &&
        name !== ownName &&
        this.around.now() - cameAt < OVERLAP,
    );
    if (heir) this.welcome(heir);
    if (!isOnShow(source)) source.putAway();
    this.isViewStale = true;
  }
}

const bytesIn = (pack: Uint8Array | unknown[]) => (pack instanceof Uint8Array ? pack : undefined);
