import type { TreeNode } from '../../document/tree';
import { COMMENT, element, setAttrs, type Attrs } from '../shared/element';
import type { Owner, Written } from '../shared/origin';
import { takesTime } from '../shared/timing';
import {
  below,
  holding,
  nodesIn,
  topOf,
  wordFor,
  type Branch,
  type TreeWriter,
} from '../shared/tree-writer';
import { tidyNumber } from '../shared/values';
import {
  DESCRIPTION,
  MAX_MSEC,
  opposite,
  PLAIN,
  POST_SCRIPTS,
  skipUnder,
  type Result,
} from './words';
import { writeCall } from './write-calls';
import { gateOf, loadable, writeGate, writeTeamGate } from './write-gates';
import { writeClearKey, writeSetKey } from './write-keys';
import { writeLoop } from './write-loops';
import { writeParallel } from './write-parallel';
import { ScriptWriter } from './write-scripts';
import { writeSwitch } from './write-switch';
import { writeTeamNode } from './write-team';

const succeeding = () => [element('AlwaysSuccess')];

/**
 * A group of nodes that was one element goes back as that element while it keeps its shape. Once an
 * edit has changed the shape, each node is written for itself, which means the same.
 */
export class NodeWriter {
  readonly scripts: ScriptWriter;
  /** How many calls have wanted each name. */
  private readonly callNames = new Map<string, number>();

  constructor(readonly w: TreeWriter) {
    this.scripts = new ScriptWriter(w);
  }

  element(node: TreeNode, tag: string, attrs: Attrs = {}, children: Written[] = []): Written {
    const { ID, ...others } = attrs;
    return this.described(
      node,
      this.w.element(node, tag, { ID, name: node.name, ...others }, children),
    );
  }

  /** The engine loads no tree in which two calls have one name. */
  callName(call: TreeNode): string | undefined {
    let { name } = call;
    if (!name) return undefined;
    // It joins nested calls' names with "/", and calls one without a name "ID::number".
    const plain = name.replace(/\/|::/g, '-');
    if (plain !== name && !this.w.cameAs(call, 'path')) name = plain;
    if (this.callNames.has(name) && this.w.cameAs(call, 'namesake')) return name;
    for (let count = this.callNames.get(name); count; count = this.callNames.get(name)) {
      this.callNames.set(name, count + 1);
      name = `${name} ${count + 1}`;
    }
    this.callNames.set(name, 1);
    return name;
  }

  /** A comment that came from Groot's attribute goes back to it. */
  described(owner: Owner, written: Written): Written {
    if (!this.w.mark(owner, 'described')) return written;
    setAttrs(written, { [DESCRIPTION]: written.attrs.get(COMMENT) });
    written.attrs.delete(COMMENT);
    return written;
  }

  /** `skip` is the result that has the effect of a skip at this place. */
  write(branch: Branch, skip: Result): Written {
    const { w } = this;
    const gate = gateOf(w, branch);
    if (gate) {
      const rows = branch.stack.slice(0, branch.stack.length - gate.inner.stack.length);
      return holding(writeGate(this, gate, skip), rows);
    }
    const teamGate = writeTeamGate(this, branch);
    if (teamGate) return teamGate;
    const node = topOf(branch);
    w.lacksServices(node);
    if (node.type === 'Switch') return writeSwitch(this, node, w.under(branch), skip);
    const whole =
      w.mark(node) && branch.stack.length === 0 ? this.whole(node, branch, skip) : undefined;
    if (whole) return whole;
    const within = this.skipWithin(node, branch, skip);
    return this.single(
      node,
      branch,
      w.under(branch).map((each) => this.write(each, within)),
    );
  }

  private skipWithin({ type }: TreeNode, { stack }: Branch, skip: Result): Result {
    if (stack.length === 0)
      return skipUnder(this.w.project.definitions.get(type)?.playsAs?.type ?? type);
    if (type === 'Inverter') return opposite(skip);
    return /^(Loop|Until(Success|Failure))$/.test(type) ? 'success' : skip;
  }

  private whole(node: TreeNode, branch: Branch, skip: Result): Written | undefined {
    const { w, scripts } = this;
    const role = w.mark(node)!;
    if (role === 'Script' || role === '?') {
      const code = scripts.script(branch);
      if (code === undefined) return undefined;
      return holding(this.element(node, 'Script', { code }), nodesIn(branch));
    }
    if (POST_SCRIPTS.includes(role)) {
      const found = scripts.scripted(branch, role);
      if (!found) return undefined;
      const inner = this.write(found.inner, skip);
      const isFree = [...POST_SCRIPTS.slice(POST_SCRIPTS.indexOf(role)), '_skipIf', '_while'].every(
        (it) => !inner.attrs.has(it),
      );
      const holder = isFree ? inner : element('Sequence', {}, [inner]);
      holder.attrs.set(role, found.code);
      return holding(holder, found.nodes);
    }

    const [first, second, third] = w.under(branch);
    if (!first || !second || third) return undefined;
    const lead = first.stack.length === 0 && !first.base?.services?.length ? first.base : undefined;
    const [sequence, selector] =
      role === 'WhileDoElse' ? ['ReactiveSequence', 'Priority'] : ['Sequence', 'Selector'];
    const steps = node.type === selector ? scripts.parts(first, sequence) : [];
    const all = (branches: Branch[], as: Result) => branches.map((each) => this.write(each, as));
    if (role === 'Delay' && node.type === 'Sequence' && lead?.type === 'Wait') {
      const attrs = { delay_msec: this.msec(lead) };
      return holding(this.element(node, role, attrs, all([second], skip)), [lead]);
    }
    if (role === 'Precondition' && node.type === 'Sequence' && lead?.type === 'WaitUntil') {
      const attrs = { if: scripts.code(lead, scripts.logic(lead)), else: 'RUNNING' };
      return holding(this.element(node, role, attrs, all([second], skip)), [lead]);
    }
    if (role === 'TryCatch' && steps.length > 0 && second.stack[0]?.type === 'ForceFailure') {
      const children = all([...steps, below(second)], 'success');
      return holding(this.element(node, role, {}, children), [first.base, second.stack[0]]);
    }
    const parts =
      node.type === sequence ? [first, second] : steps.length === 2 ? [...steps, second] : [];
    if (!/^(IfThenElse|WhileDoElse)$/.test(role) || parts.length === 0) return undefined;
    const children = [...all(parts.slice(0, 1), 'success'), ...all(parts.slice(1), skip)];
    return holding(this.element(node, role, {}, children), steps.length > 0 ? [first.base] : []);
  }

  /** A time that is not nothing stays so. */
  private msec(node: TreeNode): number {
    const { seconds } = this.w.params(node, 'seconds');
    const msec = Math.round(tidyNumber(Number(seconds) * 1000));
    if (msec > MAX_MSEC && !this.w.cameAs(node, `${msec}`)) {
      const message = 'BehaviorTree.CPP loads no time of over 49.7 days, so export writes that.';
      this.w.warn(node, message, 'Shorten it. To wait for ever, use Idle.');
      return MAX_MSEC;
    }
    return Math.max(msec, takesTime(seconds) ? 1 : 0);
  }

  private single(node: TreeNode, branch: Branch, children: Written[]): Written {
    const { w, scripts } = this;
    const as = (tag: string, attrs?: Attrs, inner = children) =>
      this.element(node, tag, attrs, inner);
    const plain = wordFor(PLAIN, node.type);
    if (plain === 'ReactiveSequence' && children.some((it) => loadable(it) !== it))
      return as(plain, {}, w.cameAs(node, 'ID') ? children : children.map(loadable));
    if (plain) return as(plain);
    const timings = () => w.under(branch).map((each) => w.timings.of(each));
    switch (node.type) {
      case 'Parallel':
        return writeParallel(this, node, children, timings());
      case 'TimeLimit':
        // There a limit of 0 is none, and here it fails before its branch is entered.
        return this.msec(node) > 0
          ? as('Timeout', { msec: this.msec(node) })
          : as('Sequence', {}, [element('AlwaysFailure'), ...children]);
      case 'Loop':
      case 'UntilSuccess':
      case 'UntilFailure':
        return writeLoop(this, node, children, w.timings.of(below(branch)));
      case 'Wait':
        return scripts.isOld
          ? as('Delay', { delay_msec: this.msec(node) }, succeeding())
          : as('Sleep', { msec: this.msec(node) });
      case 'Finish':
        return as(w.peek(node).result === 'failure' ? 'AlwaysFailure' : 'AlwaysSuccess');
      case 'Idle':
        return as('KeepRunningUntilFailure', {}, succeeding());
      case 'Check':
        return as('ScriptCondition', { code: scripts.code(node, scripts.logic(node)) });
      case 'WaitUntil':
        return as(
          'Precondition',
          { if: scripts.code(node, scripts.logic(node)), else: 'RUNNING' },
          succeeding(),
        );
      case 'SetKey':
        return writeSetKey(this, node, branch);
      case 'ClearKey':
        return writeClearKey(this, node);
      case 'Subtree':
        return writeCall(this, node);
      default:
        return writeTeamNode(this, node, children);
    }
  }
}
