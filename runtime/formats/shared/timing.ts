import { MAX_LEVELS } from '../../document/limits';
import { isDecoratorKind, withDefaults } from '../../document/signature';
import type { Params, TreeNode } from '../../document/tree';
import { isLive } from './as-played';
import type { ProjectView } from './format';
import type { Branch } from './tree-writer';

export type Result = 'success' | 'failure';

export const opposite = (result: Result): Result => (result === 'success' ? 'failure' : 'success');

/**
 * What a branch may do, erring towards more. Engines differ in when a loop goes round and in what
 * an abort leaves behind, and many branches can never show the difference.
 */
export interface Timing {
  /** The results that it may give in the step in which it is entered. */
  readonly atOnce: readonly Result[];
  /** The results that it may give in a later step. */
  readonly later: readonly Result[];
  readonly mayRun: boolean;
}

export const mayGive = ({ atOnce, later }: Timing, result: Result) =>
  atOnce.includes(result) || later.includes(result);

const BOTH: readonly Result[] = ['success', 'failure'];
const UNKNOWN: Timing = { atOnce: BOTH, later: BOTH, mayRun: true };

const instant = (...atOnce: Result[]): Timing => ({ atOnce, later: [], mayRun: false });
const lasting = (...later: Result[]): Timing => ({ atOnce: [], later, mayRun: true });

/** A timer is due at once when it is within this many seconds of its end. */
const NO_TIME = 1e-6;

export const takesTime = (seconds: unknown) => typeof seconds === 'number' && seconds > NO_TIME;

/** Works out timings, each node's once. */
export class Timings {
  private readonly known = new Map<TreeNode, Timing>();
  private depth = 0;

  constructor(private readonly project: ProjectView) {}

  of({ stack, base }: Pick<Branch, 'stack' | 'base'>): Timing {
    const bare = base ? this.bare(base) : UNKNOWN;
    return stack.reduceRight((inner, row) => this.decorated(row, inner), bare);
  }

  private params(node: TreeNode): Params {
    const signature = this.project.types.get(node.type);
    return signature ? withDefaults(signature, node.params) : {};
  }

  /** Of a node with its decorators, however they are drawn. */
  private whole(node: TreeNode): Timing {
    if (!isDecoratorKind(this.project.types.get(node.type)?.kind ?? 'task'))
      return this.of({ stack: node.decorators ?? [], base: node });
    const [child] = node.children ?? [];
    return child ? this.decorated(node, this.whole(child)) : instant('failure');
  }

  private bare(node: TreeNode): Timing {
    if (!this.known.has(node)) {
      // Trees that call each other, or go deeper than any that compiles, end here.
      this.known.set(node, UNKNOWN);
      if (++this.depth <= MAX_LEVELS) this.known.set(node, this.byType(node));
      this.depth--;
    }
    return this.known.get(node)!;
  }

  private byType(node: TreeNode): Timing {
    const { result, seconds, min, stay, tree } = this.params(node);
    const live = node.children?.filter((child) => isLive(child, this.project.types)) ?? [];
    const children = live.map((child) => this.whole(child));
    switch (node.type) {
      case 'Finish':
        return instant(result as Result);
      case 'Check':
        return instant(...BOTH);
      case 'SetKey':
      case 'ClearKey':
      case 'Log':
      case 'EmitSignal':
      case 'SendEvent':
        return stay ? lasting() : instant('success');
      case 'Idle':
        return lasting();
      case 'WaitForEvent':
        return lasting(result as Result);
      case 'Wait':
      case 'RandomWait':
      case 'WaitUntil':
        if (node.type === 'Wait' && seconds === 0) return instant('success');
        return { ...lasting('success'), atOnce: takesTime(seconds ?? min) ? [] : ['success'] };
      case 'Sequence':
      case 'ReactiveSequence':
        return inOrder(children, 'success');
      case 'Selector':
      case 'Priority':
        return inOrder(children, 'failure');
      case 'Switch':
        return children.some((it) => it.mayRun) ? UNKNOWN : instant(...BOTH);
      case 'Subtree': {
        const root = this.project.tree(String(tree))?.root;
        return root && isLive(root, this.project.types) ? this.whole(root) : UNKNOWN;
      }
      default:
        return UNKNOWN;
    }
  }

  private decorated(row: TreeNode, inner: Timing): Timing {
    if (row.disabled) return inner;
    const { continuous, aborts, seconds, count, attempts, onFailure } = this.params(row);
    const rewritten = (change: (result: Result) => Result): Timing => ({
      ...inner,
      atOnce: inner.atOnce.map(change),
      later: inner.later.map(change),
    });
    const failing = (atOnce: boolean, later: boolean): Timing => ({
      ...inner,
      atOnce: atOnce ? [...new Set<Result>([...inner.atOnce, 'failure'])] : inner.atOnce,
      later:
        later && inner.mayRun ? [...new Set<Result>([...inner.later, 'failure'])] : inner.later,
    });
    const endingOn = (end: Result, answer = end): Timing => ({
      ...lasting(...(mayGive(inner, end) ? [answer] : [])),
      atOnce: inner.atOnce.includes(end) ? [answer] : [],
    });
    if (this.project.types.get(row.type)?.kind === 'condition')
      return failing(true, !!continuous || aborts !== 'none');
    switch (row.type) {
      case 'Inverter':
        return rewritten(opposite);
      case 'ForceSuccess':
        return rewritten(() => 'success');
      case 'ForceFailure':
        return rewritten(() => 'failure');
      case 'TimeLimit':
        return failing(!takesTime(seconds), true);
      case 'Loop':
        if (count !== 0) return UNKNOWN;
        return onFailure === 'stop' ? endingOn('failure') : lasting();
      case 'UntilSuccess':
        return attempts === 0 ? endingOn('success') : UNKNOWN;
      case 'UntilFailure':
        return endingOn('failure', 'success');
      default:
        return UNKNOWN;
    }
  }
}

/** Of a composite that goes on to its next child at one result, and ends at the other. */
function inOrder(children: readonly Timing[], goesOn: Result): Timing {
  if (children.length === 0) return instant('failure');
  const ends = opposite(goesOn);
  const upTo = (stop: number) => (stop < 0 ? children : children.slice(0, stop + 1));
  const firstSlow = children.findIndex(({ atOnce }) => !atOnce.includes(goesOn));
  const firstLast = children.findIndex((child) => !mayGive(child, goesOn));
  const mayRun = upTo(firstLast).some((child) => child.mayRun);
  const results = (stop: number, mayEnd: (child: Timing) => boolean) => [
    ...(stop < 0 ? [goesOn] : []),
    ...(upTo(stop).some(mayEnd) ? [ends] : []),
  ];
  return {
    atOnce: results(firstSlow, ({ atOnce }) => atOnce.includes(ends)),
    later: mayRun ? results(firstLast, (child) => mayGive(child, ends)) : [],
    mayRun,
  };
}
