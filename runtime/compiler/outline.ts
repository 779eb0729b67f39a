import { conflictProblems } from '../document/conflicts';
import { MAX_LEVELS, MAX_NODES } from '../document/limits';
import { seenBy, type Seen } from '../document/seen';
import { isDecoratorKind, type NodeKind } from '../document/signature';
import { traitsOf } from '../document/traits';
import { branchesOf, nodesOf, type TreeDocument, type TreeNode } from '../document/tree';
import { Amount } from '../engine/behaviour';
import { partOf, placeOf, type Branch, type Part } from './branch';
import type { Compilation } from './compilation';
import { readCall } from './params';
import { within, type Place, type Report } from './report';
import { openScope, type Call, type Scope } from './scope';
import { Sizes } from './sizes';

export interface Outline {
  readonly top: Branch | undefined;
  readonly scopes: readonly Scope[];
}

/** Bounds the engine's recursion, which attached decorators deepen though they add no level. */
const MAX_DEPTH = 4 * MAX_LEVELS;

/** Splices subtrees in, joins standing decorators to stacks, and leaves out what is disabled. */
export function outlineOf(file: string, document: TreeDocument, compilation: Compilation): Outline {
  const outliner = new Outliner(compilation);
  return { top: outliner.tree(file, document, undefined, 1, 0), scopes: outliner.scopes };
}

const ONE = new Amount(1);

function seatOf(head: Branch['head']): Pick<Branch, 'head' | 'cards' | 'odds'> {
  return { head, cards: [head.source], odds: { weight: ONE, factors: [] } };
}

class Outliner {
  readonly scopes: Scope[] = [];
  private readonly report: Report;
  private readonly calling: string[] = [];
  /** By the path of each tree that has been checked. */
  private readonly seen = new Map<string, Seen>();
  private readonly checkedSets = new Set<string>();
  /** The trees on a cycle that has been reported. */
  private readonly cyclic = new Set<string>();
  private readonly sizes: Sizes;
  private count = 0;

  constructor(private readonly compilation: Compilation) {
    this.report = compilation.report;
    this.sizes = new Sizes(compilation);
  }

  tree(
    file: string,
    document: TreeDocument,
    call: Call | undefined,
    level: number,
    depth: number,
  ): Branch | undefined {
    const seen = this.seen.get(file) ?? this.checkFile(file, document);
    const scope = openScope({ file, document, seen }, call, this.compilation.keys, this.report);
    this.scopes.push(scope);
    this.calling.push(file);
    const top = document.root && this.branch(document.root, scope, level, depth);
    this.calling.pop();
    return top;
  }

  private branch(source: TreeNode, scope: Scope, level: number, above: number): Branch | undefined {
    const head = { source, scope };
    const place = placeOf(head);
    const kind = this.compilation.types.get(source.type)?.kind;
    const standing = kind !== undefined && isDecoratorKind(kind);
    if (source.disabled && !standing) return undefined;
    const depth = above + 1 + (source.decorators?.length ?? 0);
    if (level > MAX_LEVELS || this.calling.length > MAX_LEVELS) {
      const message = `With its subtrees the tree is deeper than the limit of ${MAX_LEVELS} levels.`;
      this.report.limit(place, 'too-deep', message, 'Flatten the branch.');
    } else if (depth > MAX_DEPTH) {
      const message = `The way to this node passes more nodes and decorators than the limit of ${MAX_DEPTH}.`;
      this.report.limit(place, 'too-deep', message, 'Join conditions into one expression.');
    }
    if (standing) return this.standing(head, level, depth);

    const stack = this.rows(head, 'decorators');
    const services = this.rows(head, 'services');
    const base = this.part(source, scope, ['composite', 'task']);
    const seat = seatOf(head);
    const isTask = kind !== 'composite';
    if (kind === 'task' && source.children?.length) {
      const remedy = 'Move them under a composite, such as a Sequence.';
      this.report.error(
        within(place, 'children'),
        'task-children',
        `${this.report.titleOf(source.type)} is a task, and cannot have children.`,
        remedy,
      );
    }
    const children = (source.children ?? []).flatMap(
      (child) => this.branch(child, scope, level + 1, depth) ?? [],
    );
    const isCall = traitsOf(base.type).calls === 'spliced';
    const called = isCall ? this.splice(base, level, depth - 1) : undefined;
    if (called) {
      return {
        ...called,
        ...seat,
        isTask,
        stack: [...stack, ...called.stack],
        services: [...services, ...called.services],
      };
    }
    if (isCall)
      return {
        ...seat,
        isTask,
        stack,
        base: { ...base, type: undefined },
        services,
        children,
      };
    if (kind === 'composite' && children.length === 0) {
      this.report.warn(
        place,
        'no-children',
        `This ${this.report.titleOf(source.type)} has no children, so it fails.`,
        'Link a node under it.',
      );
    }
    return { ...seat, isTask, stack, base, services, children };
  }

  private standing(head: Branch['head'], level: number, depth: number): Branch | undefined {
    const { source, scope } = head;
    const place = placeOf(head);
    const [child, ...others] = source.children ?? [];
    if (others.length > 0) {
      const message = `A decorator has one child, and this has ${others.length + 1}.`;
      this.report.error(
        within(place, 'children'),
        'decorator-children',
        message,
        'Put a composite between it and them.',
      );
    }
    if (source.decorators?.length || source.services?.length) {
      const message = 'A decorator that stands as a node cannot carry decorators or services.';
      this.report.error(place, 'misplaced-node', message, 'Move them to the node under it.');
    }
    const part = source.disabled ? undefined : this.part(source, scope, ['decorator', 'condition']);
    if (child) {
      // Over a disabled node it goes too, just as it would as one of that node's rows.
      const under = this.branch(child, scope, level + 1, depth);
      if (!under) return undefined;
      const stack = part ? [part, ...under.stack] : under.stack;
      return { ...under, head, cards: [source, ...under.cards], stack };
    }
    if (!part) return undefined;
    this.report.warn(
      place,
      'no-children',
      `This ${this.report.titleOf(source.type)} has no child, so it fails.`,
      'Link a node under it.',
    );
    const base = { ...part, type: undefined, info: { ...part.info, kind: 'decorator' as const } };
    return {
      ...seatOf(head),
      isTask: false,
      stack: [],
      base,
      services: [],
      children: [],
    };
  }

  private rows({ source, scope }: Branch['head'], list: 'decorators' | 'services'): Part[] {
    return (source[list] ?? []).flatMap((row) => {
      if (row.disabled) return [];
      if (row.children?.length || row.decorators?.length || row.services?.length) {
        const message = `One of a node's ${list} cannot hold other nodes.`;
        this.report.error(
          placeOf({ source: row, scope }),
          'misplaced-node',
          message,
          'Move them to the node itself.',
        );
      }
      const part = this.part(
        row,
        scope,
        list === 'services' ? ['service'] : ['decorator', 'condition'],
      );
      return part.type ? part : [];
    });
  }

  private part(source: TreeNode, scope: Scope, kinds: readonly NodeKind[]): Part {
    // A call of a subtree does not count, since that tree's top node takes its place.
    const isCall = traitsOf(this.compilation.types.get(source.type)).calls === 'spliced';
    if (!isCall) this.countNode(placeOf({ source, scope }));
    return partOf(source, scope, kinds, this.compilation);
  }

  private countNode(place: Place): void {
    if (++this.count > MAX_NODES) this.refuseSize(place);
  }

  private refuseSize(place: Place): void {
    const message = `With its subtrees the tree has more nodes than the limit of ${MAX_NODES}.`;
    this.report.limit(
      place,
      'too-many-nodes',
      message,
      'Call large subtrees less often, or through a DynamicSubtree.',
    );
  }

  private splice(caller: Part, level: number, depth: number): Branch | undefined {
    const place = placeOf(caller);
    const read = readCall(caller, this.compilation);
    let top: Branch | undefined;
    if (read && this.calling.includes(read.file)) {
      const cycle = [...this.calling.slice(this.calling.indexOf(read.file)), read.file];
      for (const file of cycle) this.cyclic.add(file);
      this.report.error(
        within(place, 'params', 'tree'),
        'subtree-cycle',
        `These trees call each other for ever: ${cycle.join(' → ')}.`,
        'Remove one of the calls.',
      );
    } else if (read && !this.cyclic.has(read.file)) {
      // Splicing a tree of a known cycle again would only list more of the ways round it.
      if (this.count + this.sizes.of(read.file) > MAX_NODES) this.refuseSize(place);
      const call = {
        ...read,
        via: caller.info,
        place,
        aliases: caller.scope.aliases,
      };
      top = this.tree(read.file, read.document, call, level, depth);
      if (!top)
        this.report.warn(
          place,
          'no-children',
          `${read.file} has nothing under its Root, so this fails.`,
          'Link a node to its Root.',
        );
    }
    if (!top) this.countNode(place);
    return top;
  }

  private checkFile(file: string, document: TreeDocument): Seen {
    const { sources } = this.compilation;
    const seen = seenBy(document, sources.keySet, file);
    this.seen.set(file, seen);
    for (const problem of seen.problems) this.report.take(problem);
    for (const set of seen.sets.filter((path) => !this.checkedSets.has(path))) {
      this.checkedSets.add(set);
      this.report.problems.push(...conflictProblems(set, sources.keySet(set)));
    }
    this.report.problems.push(...conflictProblems(file, document));
    const ids = new Set<string>();
    for (const node of nodesOf(branchesOf(document))) {
      if (ids.has(node.id)) {
        this.report.error(
          { file, node, path: ['id'] },
          'duplicate-id',
          `More than one node has the id "${node.id}".`,
          'Give each an id of its own.',
        );
      }
      ids.add(node.id);
    }
    return seen;
  }
}
