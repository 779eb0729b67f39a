import { runningTasks } from '../engine/inspect';
import { agentViewOf } from './agent-view';
import { whyOf } from './explain/why';
import { insightsOf } from './insights';
import type { Interest, Report, Reports } from './protocol';
import type { Session } from './session';
import { snapshotOf, type Snapshot } from './snapshot';
import { timelineOf } from './timeline';

/** During play, the milliseconds between reports: on the watched agent, on the listed ones, and the rest. */
const PERIODS = { agent: 100, list: 250, tables: 500 };

/** Works out what a session has to tell, and leaves out what it has told already. */
export class Reporter<Input> {
  private readonly told = new Map<keyof Reports, unknown>();
  private readonly versions = { status: -1, agent: -1, list: -1, tables: -1 };
  private readonly times = { agent: -Infinity, list: -Infinity, tables: -Infinity };
  private window = { from: 0, to: 0 };
  private rosterKey = '';
  private reports: Report[] = [];

  constructor(
    private readonly session: Session<Input>,
    private readonly now: () => number,
  ) {}

  /** Whether `collect` has anything to look at. */
  get behind(): boolean {
    return Object.values(this.versions).some((version) => version !== this.session.version);
  }

  collect(): Report[] {
    const { session } = this;
    this.reports = [];
    this.versions.status = session.version;
    this.tell('status', session.status);
    if (session.refusal) this.reports.push({ type: 'refusal', body: session.refusal });
    session.refusal = undefined;
    if (session.settled && this.isDue('agent')) this.tellOfAgent();
    if (session.settled && this.isDue('list')) this.tellList();
    if (session.settled && this.isDue('tables')) this.tellTables();
    return this.reports;
  }

  /** What an agent is doing, in a few words. */
  taskOf(entity: number): string {
    const { target, atlas } = this.session.tape;
    const agent = target.agentOf(entity);
    const tasks = agent < 0 ? [] : runningTasks(target.world, agent);
    const leaves = tasks.filter((task) => tasks.length === 1 || atlas.isWork(task));
    return leaves.map((task) => atlas.titleOf(task)).join(' + ');
  }

  private isDue(group: keyof typeof PERIODS): boolean {
    const { version, status } = this.session;
    if (this.versions[group] === version) return false;
    if (status.playing && this.now() - this.times[group] < PERIODS[group]) return false;
    this.versions[group] = version;
    this.times[group] = this.now();
    return true;
  }

  private tellOfAgent(): void {
    const { tape, interest, moment } = this.session;
    const { target } = tape;
    const snapshot = snapshotOf(tape, moment);
    // An event belongs to the trees that had it, though a reload may have followed in its step.
    const top = moment.event === undefined ? undefined : snapshot?.inspection.template.nodes[0];
    const trees = top ? tape.atlas.treesOf(top.info) : target.trees();
    this.tell('trees', trees, trees);
    this.tell(
      'agent',
      snapshot ? agentViewOf(snapshot, tape.watched.entity, target.bystanders()) : null,
    );
    this.tell('breakpoints', tape.breakpoints.states);
    if (!interest) return;
    const { node } = interest;
    this.tell('why', snapshot ? whyOf(snapshot, node, node && trees[node.tree]) : { aborts: [] });
    this.tellTimeline(snapshot, interest);
  }

  private tellList(): void {
    const {
      tape: { target },
      interest,
    } = this.session;
    if (interest)
      this.tell(
        'tasks',
        interest.agents.map((id) => [id, this.taskOf(id)]),
      );
    // Naming a crowd is dear, so it is done only when the engine's ids have changed.
    const ids = target.world.agents();
    const key = `${ids.length} ${ids.reduce((hash, id) => (Math.imul(hash, 31) + id) | 0, 0)}`;
    if (key !== this.rosterKey) this.reports.push({ type: 'roster', body: target.agents() });
    this.rosterKey = key;
  }

  /** The window follows play, and otherwise holds still while the moment is inside it. */
  private tellTimeline(snapshot: Snapshot | undefined, { span }: Interest): void {
    const { at, end, dt, playing } = this.session.status;
    const steps = Math.max(1, Math.round(span / dt));
    const old = this.window;
    if (old.to - old.from !== steps || at < old.from || at > old.to) {
      const from = Math.max(0, Math.min(end, at + (playing ? 0 : steps >> 1)) - steps);
      this.window = { from, to: from + steps };
    }
    const { from, to } = this.window;
    const empty = { from, to, recorded: [from, to], bars: [], marks: [] } as const;
    this.tell('timeline', snapshot ? timelineOf(snapshot, from, to) : empty);
  }

  private tellTables(): void {
    const { tape, interest } = this.session;
    if (this.told.get('log') !== tape.log.version)
      this.tell('log', tape.log.lines, tape.log.version);
    if (interest) this.tell('insights', insightsOf(tape));
  }

  private tell<Type extends keyof Reports>(
    type: Type,
    body: Reports[Type],
    identity: unknown = JSON.stringify(body),
  ): void {
    if (this.told.get(type) === identity) return;
    this.told.set(type, identity);
    this.reports.push({ type, body } as Report);
  }
}
