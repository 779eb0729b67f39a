import type { Arena } from '../arena';
import { ClaimWatch } from './claim-watch';
import { type Expectation, stepsOf } from './scenario';
import { type NodeNamer, showTime } from './wording';

/** Why an expectation does not hold, as a sentence, and where that shows. */
export interface Breach {
  readonly step: number;
  /** -1 where none is in play. */
  readonly entity: number;
  readonly found: string;
}

/** What one step decides: that the expectation is met, or who breaks it and how. Else nothing yet. */
type Ruling = 'met' | readonly [entity: number | undefined, found: string] | undefined;

/** Follows one expectation through a run. */
export class Judge {
  readonly watches: readonly [ClaimWatch, ...ClaimWatch[]];
  readonly lastStep: number;
  breach: Breach | undefined;
  private readonly firstStep: number;
  private isDecided = false;
  private hasSeenAnyone = false;
  /** For `before`: the first of its two claims has been so. */
  private hasFirstCome = false;

  constructor(
    private readonly expectation: Expectation,
    private readonly arena: Arena,
    private readonly nameOf: NodeNamer,
  ) {
    const later = expectation.type === 'before' ? [new ClaimWatch(expectation.later, arena)] : [];
    this.watches = [new ClaimWatch(expectation, arena), ...later];
    [this.firstStep, this.lastStep] = stepsOf(expectation, arena.dt);
  }

  afterStep(step: number): void {
    if (this.isDecided || step < this.firstStep || step > this.lastStep) return;
    const ruling = this.rule(step === this.lastStep);
    this.isDecided = ruling !== undefined;
    if (typeof ruling !== 'object') return;
    const [entity = -1, found] = ruling;
    this.breach = { step, entity, found: `At ${showTime((step + 1) * this.arena.dt)}, ${found}.` };
  }

  private rule(isLast: boolean): Ruling {
    const { expectation } = this;
    if (expectation.type === 'before') return this.ruleOrder(isLast);
    const [watch] = this.watches;
    const members = watch.members();
    if (expectation.type === 'running' || expectation.type === 'key') {
      if (expectation.during === 'throughout') {
        const culprit = members.find((entity) => !watch.holds(entity));
        return culprit !== undefined || members.length === 0 ? this.state(culprit) : undefined;
      }
      if (members.some((entity) => watch.holds(entity))) return 'met';
      return isLast ? this.state(members[0]) : undefined;
    }
    this.hasSeenAnyone ||= members.length > 0;
    // What is never there never runs anything, but that is no pass.
    if (!this.hasSeenAnyone) return isLast ? this.state(undefined) : undefined;
    if (expectation.type === 'atMost') return this.ruleCrowd(members, expectation.count);
    for (const entity of members) {
      const by = watch.inStep(entity)?.abortedBy;
      if (expectation.type === 'neverRuns' ? !watch.holds(entity) : by === undefined) continue;
      const name = this.arena.nameOf(entity);
      if (expectation.type === 'neverRuns') return [entity, `${name} ran it`];
      return [entity, `it was aborted in ${name}${by ? ` by ${this.nameOf(by.tree, by.id)}` : ''}`];
    }
    return undefined;
  }

  /** One that only finished in this step has made way for one that started in it. */
  private ruleCrowd(members: number[], most: number): Ruling {
    const [watch] = this.watches;
    const hasStarted = (entity: number) => (watch.inStep(entity)?.starts ?? 0) > 0;
    const running = members.filter((entity) => watch.isRunning(entity) || hasStarted(entity));
    if (running.length <= most) return undefined;
    const names = running.slice(0, MOST_NAMED).map((entity) => this.arena.nameOf(entity));
    if (running.length > MOST_NAMED) names.push('…');
    const newcomer = running.findLast(hasStarted) ?? running[0];
    return [newcomer, `${running.length} ran it: ${names.join(', ')}`];
  }

  /** Inside one step, the order of the trace decides. */
  private ruleOrder(isLast: boolean): Ruling {
    const [first, later] = this.watches.map(earliest);
    this.hasFirstCome ||= first !== undefined && first.place < (later?.place ?? Infinity);
    if (later) {
      if (this.hasFirstCome) return 'met';
      return [
        later.entity,
        `the second had come about for ${this.arena.nameOf(later.entity)}, and not after the first`,
      ];
    }
    if (!isLast) return undefined;
    const watch = this.watches[this.hasFirstCome ? 1 : 0]!;
    const [member] = watch.members();
    const which = this.hasFirstCome ? 'only the first' : 'neither';
    return [member, `${which} had come about, and ${watch.stateOf(member, this.nameOf)}`];
  }

  private state(entity: number | undefined): Ruling {
    return [entity, this.watches[0].stateOf(entity, this.nameOf)];
  }
}

const MOST_NAMED = 8;

/** The member for which a claim came to be so first, as of this step. */
function earliest(watch: ClaimWatch): { entity: number; place: number } | undefined {
  return watch
    .members(true)
    .filter((entity) => watch.holds(entity) || watch.inStep(entity)?.starts)
    .map((entity) => ({ entity, place: watch.inStep(entity)?.place ?? 0 }))
    .sort((a, b) => a.place - b.place)[0];
}
