import { withDefaults } from '../../document/signature';
import { traitsOf } from '../../document/traits';
import type { Params } from '../../document/tree';
import type { Guides, NodeGuide, Outcome, Outcomes } from '../../nodes/guide';
import type { Branch, Part } from '../branch';
import type { Report } from '../report';

export type Prospect = Outcomes & {
  /** It is known to take more than one step. */
  readonly timed: boolean;
};

const ANYTHING: Prospect = { success: true, failure: true, running: true, timed: false };
const FAILS: Prospect = { success: false, failure: true, running: false, timed: false };

/** What all the warnings share: the report, and what is known of each branch. */
export class Survey {
  private readonly prospects = new Map<Branch, Prospect>();

  constructor(
    readonly report: Report,
    readonly guides: Guides,
  ) {}

  /** A node as a message names it. */
  label({ source }: Pick<Part, 'source'>): string {
    return source.name ? `"${source.name}"` : (this.guides.get(source.type)?.title ?? source.type);
  }

  /** A branch goes by its card: a standing decorator, a call of a subtree, or its own node. */
  labelOf(branch: Branch): string {
    return this.label(branch.head);
  }

  prospect(branch: Branch): Prospect {
    let prospect = this.prospects.get(branch);
    if (!prospect) {
      prospect = branch.stack.reduceRight(
        (below, part) => this.decorated(below, part),
        this.bare(branch),
      );
      this.prospects.set(branch, prospect);
    }
    return prospect;
  }

  guideOf({ info }: Part): NodeGuide | undefined {
    return this.guides.get(info.type);
  }

  /** A node's parameters as written, with the defaults filled in. */
  paramsOf({ type, source }: Part): Params {
    return withDefaults(type!, source.params);
  }

  private decorated(below: Prospect, part: Part): Prospect {
    if (part.info.kind === 'condition') return { ...below, failure: true };
    const changes = this.guideOf(part)?.prospect?.(below, this.paramsOf(part));
    return changes ? { ...below, ...changes } : ANYTHING;
  }

  private bare({ base, children }: Branch): Prospect {
    if (!base.type) return ANYTHING;
    if (base.type.kind === 'task') {
      const guide = this.guideOf(base);
      const outcomes = guide?.outcomes?.(this.paramsOf(base));
      if (!outcomes) return ANYTHING;
      const running = outcomes.includes('running');
      const [success, failure] = [outcomes.includes('success'), outcomes.includes('failure')];
      return { success, failure, running, timed: running && guide!.timed === true };
    }
    if (children.length === 0) return FAILS;
    const below = children.map((child) => this.prospect(child));
    const { picks, goesOn, drawsOn } = traitsOf(base.type);
    if (!picks) return ANYTHING;
    if (picks === 'mainAndBackground') return below[0]!;
    if (!goesOn) {
      const any = (outcome: Outcome) => below.some((each) => each[outcome]);
      const restless = picks === 'byTransition' || base.args.restartFinished === true;
      // With no child to draw, a Random Sequence succeeds.
      const success = drawsOn === 'success' || any('success');
      // A Random Selector comes in the end to any child that has a weight, so one that never fails saves it.
      const saves = ({ odds: { weight } }: Branch, i: number) =>
        !weight.key && weight.constant > 0 && !below[i]!.failure;
      const failure = drawsOn !== 'failure' || !children.some(saves);
      return { ...ANYTHING, success, failure, running: restless || any('running') };
    }
    const stop = below.findIndex((each) => !each[goesOn]);
    const reached = stop < 0 ? below : below.slice(0, stop + 1);
    const ends = goesOn === 'success' ? 'failure' : 'success';
    const [through, ended] = [stop < 0, reached.some((each) => each[ends])];
    return {
      success: goesOn === 'success' ? through : ended,
      failure: goesOn === 'success' ? ended : through,
      running: reached.some((each) => each.running),
      timed: goesOn === 'success' ? reached.some((each) => each.timed) : below[0]!.timed,
    };
  }
}
