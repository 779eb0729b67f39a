import { own } from '../../document/json/shape';
import type { TeamNode } from '../../document/node-types';
import type { Problem } from '../../document/problem';
import { defaultOf, isBinding, isDecoratorKind, withDefaults } from '../../document/signature';
import { goesByOdds, traitsOf } from '../../document/traits';
import { nodesOf } from '../../document/tree';
import type { KeyDeclaration, Params, TreeDocument, TreeNode } from '../../document/tree';
import { asPlayed, goesByName, modelOf } from './as-played';
import { COMMENT, element, joinComments, type Attrs } from './element';
import type { Exporter, ProjectView } from './format';
import { Inexpressible } from './logic';
import { hasQuirk, markOf, type Owner, type Written } from './origin';
import { foreignName } from './stand-ins';
import { Timings } from './timing';

/** A composite or task under its decorators, whichever way they are drawn. */
export interface Branch {
  /** The parent's direct child. */
  readonly head: TreeNode;
  /** Outermost first. */
  readonly stack: readonly TreeNode[];
  /** Missing under a standing decorator that has no child. */
  readonly base: TreeNode | undefined;
}

export const below = (branch: Branch, count = 1): Branch => ({
  ...branch,
  stack: branch.stack.slice(count),
});

export const topOf = ({ stack, base }: Branch): TreeNode => stack[0] ?? base!;

export const isTest = ({ type }: TreeNode) =>
  ['Blackboard', 'CompareKeys', 'Condition'].includes(type);

/** The parameters that `testOf` reads. */
export const TEST_PARAMS = ['key', 'test', 'value', 'left', 'right', 'expression', 'invert'];

/** Their word for ours, from the table that `TreeBuilder.choice` reads. */
export function wordFor(
  words: Readonly<Record<string, string>>,
  ours: unknown,
): string | undefined {
  return Object.keys(words).find((theirs) => words[theirs] === ours);
}

/** Makes an element stand for these nodes too. */
export function holding(written: Written, nodes: Iterable<TreeNode | undefined>): Written {
  written.holds = [...(written.holds ?? []), ...nodes].filter((node) => node !== undefined);
  return written;
}

/** Every node of a branch. */
export const nodesIn = ({ stack, base }: Branch): TreeNode[] => [
  ...stack,
  ...(base ? [base, ...nodesOf(base.children ?? [])] : []),
];

/** Whether a format can express nodes of this type. */
export function canHold(format: Exporter, type: string, definition: TeamNode | undefined): boolean {
  if (!definition) return format.holds.includes(type);
  return goesByName(format, definition) || modelOf(format, definition) !== undefined;
}

/** Turns one tree into a format's elements, and gathers what that format cannot express. */
export class TreeWriter {
  readonly problems: Problem[] = [];
  /** The trees that it calls, each with a node that does. */
  readonly calls = new Map<string, TreeNode>();
  readonly keys: ReadonlyMap<string, KeyDeclaration>;
  /** As it plays: see `asPlayed`. */
  readonly tree: TreeDocument;
  readonly timings: Timings;
  /** The imported quirks that it has written back. */
  readonly quirks = new Map<Owner, Set<string>>();
  private readonly said = new Set<string>();

  constructor(
    readonly format: Exporter,
    readonly project: ProjectView,
    readonly path: string,
    /** The tree as the project has it. */
    readonly document: TreeDocument,
    /** The tree that is being exported, when this one only comes with it. */
    readonly main = document,
  ) {
    this.keys = new Map(document.keys.map((key) => [key.name, key]));
    this.timings = new Timings(project);
    this.tree = asPlayed(this, document);
  }

  /** Whether this part was imported with this quirk: see `hasQuirk`. */
  cameAs(owner: Owner, quirk: string): boolean {
    if (!hasQuirk(this.document, this.format.name, owner, quirk)) return false;
    this.quirks.set(owner, (this.quirks.get(owner) ?? new Set<string>()).add(quirk));
    return true;
  }

  /** Warns that the engine runs a node differently, unless it was imported with that quirk. */
  differs(node: TreeNode, quirk: string, message: string, remedy: string): void {
    if (!this.cameAs(node, quirk)) this.warn(node, message, remedy);
  }

  warn(at: TreeNode | Problem['path'], message: string, remedy: string): void {
    this.report('warning', at, message, remedy);
  }

  /** `what` completes "The format has no …". */
  refuse(at: TreeNode | Problem['path'], what: string, remedy: string): void {
    this.report('error', at, `${this.format.title} has no ${what}.`, remedy);
  }

  report(
    severity: Problem['severity'],
    at: TreeNode | Problem['path'],
    message: string,
    remedy: string,
  ): void {
    const place = at && 'id' in at ? { node: at.id } : { path: at };
    const code = severity === 'error' ? 'not-exportable' : 'exported-differently';
    if (severity === 'warning' && at && 'id' in at && at.silence?.includes(code)) return;
    const identity = JSON.stringify([place, message]);
    if (!this.said.has(identity))
      this.problems.push({ severity, code, file: this.path, ...place, message, remedy });
    this.said.add(identity);
  }

  /** Does work on an expression, or refuses its owner. */
  saying<T>(at: TreeNode | Problem['path'], remedy: string, work: () => T): T | undefined {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof Inexpressible)) throw error;
      this.report('error', at, `${this.format.title} cannot say this: ${error.message}.`, remedy);
      return undefined;
    }
  }

  mark(owner: Owner | undefined, name = 'role'): string | undefined {
    return markOf(owner, this.format.name, name);
  }

  element(
    owner: Owner & { comment?: string },
    tag: string,
    attrs: Attrs = {},
    children: Written[] = [],
  ): Written {
    return {
      ...element(tag, { ...attrs, [COMMENT]: owner.comment || undefined }),
      children,
      owner,
    };
  }

  /** One of the further elements that an owner takes. */
  part(
    owner: Owner,
    slot: string,
    tag: string,
    attrs: Attrs = {},
    children: Written[] = [],
  ): Written {
    return { ...element(tag, attrs), children, owner, slot };
  }

  /** The tree's comment and those that stand on its canvas. */
  get comment(): string | undefined {
    return joinComments(this.tree.comment, ...this.tree.notes.map((note) => note.text));
  }

  /** The tree's own element. */
  top(tag: string, attrs: Attrs, children: Written[]): Written {
    const top = this.part(this.tree, '', tag, { ...attrs, [COMMENT]: this.comment }, children);
    return { ...top, quirks: this.quirks };
  }

  /** The declared keys, without those that the importer only inferred and nobody gave a value. */
  get declaredKeys(): KeyDeclaration[] {
    return this.tree.keys.filter((key) => this.mark(key) !== 'implied' || key.value !== undefined);
  }

  position(id: string, [x, y]: readonly [string, string]): Attrs {
    const point = this.mark(this.tree, 'positions') ? undefined : own(this.tree.layout, id);
    return { [x]: point?.[0], [y]: point?.[1] };
  }

  /** Nothing for one that is disabled. */
  branch(head: TreeNode | undefined): Branch | undefined {
    if (!head) return undefined;
    const stack: TreeNode[] = [];
    let base: TreeNode | undefined = head;
    for (; base && this.isDecorator(base); base = base.children?.[0]) {
      if ((base.children?.length ?? 0) > 1 || base.decorators?.length || base.services?.length) {
        this.report(
          'error',
          base,
          'A standing decorator holds one child and nothing else.',
          'Put a composite under it.',
        );
      }
      stack.push(base);
    }
    if (base?.disabled) return undefined;
    const kept = [...stack, ...(base?.decorators ?? [])].filter((row) => !row.disabled);
    return base || kept.length > 0 ? { head, stack: kept, base } : undefined;
  }

  branches(nodes: readonly TreeNode[] = []): Branch[] {
    return nodes.flatMap((node) => this.branch(node) ?? []);
  }

  /** What is directly under the top of a branch. */
  under(branch: Branch): Branch[] {
    if (branch.stack.length === 0) return this.branches(branch.base?.children);
    return branch.base || branch.stack.length > 1 ? [below(branch)] : [];
  }

  services(node: TreeNode): TreeNode[] {
    return node.services?.filter((service) => !service.disabled) ?? [];
  }

  /** A built-in's title is its type, with spaces. */
  private titleOf({ type }: TreeNode): string {
    return this.project.definitions.has(type) ? type : type.replace(/(?<=[a-z])(?=[A-Z])/g, ' ');
  }

  isCondition({ type }: TreeNode): boolean {
    return this.project.types.get(type)?.kind === 'condition';
  }

  isDecorator({ type }: TreeNode): boolean {
    return isDecoratorKind(this.project.types.get(type)?.kind ?? 'task');
  }

  /** With the defaults filled in, and with no judgement. */
  peek(node: TreeNode): Params {
    const signature = this.project.types.get(node.type);
    return signature ? withDefaults(signature, node.params) : (node.params ?? {});
  }

  /**
   * The parameters of a node of which the format can hold the `usable` ones. Any other must be at
   * its default. A number must be constant, unless its name is given in braces.
   */
  params(node: TreeNode, ...usable: string[]): Params {
    const params = this.peek(node);
    for (const [name, spec] of Object.entries(this.project.types.get(node.type)?.params ?? {})) {
      const value = params[name];
      const mayBind = usable.includes(`{${name}}`);
      if (!mayBind && !usable.includes(name)) {
        const usual = JSON.stringify(defaultOf(spec));
        if (JSON.stringify(value) === usual) continue;
        const remedy =
          this.format.alternatives[`.${name}`] ?? (usual ? `Set it to ${usual}.` : 'Clear it.');
        this.refuse(node, `"${name}" on a ${this.titleOf(node)}`, remedy);
      } else if (value === undefined && !spec.optional) {
        this.report('error', node, `This ${node.type} has no "${name}" yet.`, 'Give it one.');
      } else if (
        isBinding(value) &&
        !mayBind &&
        (spec.type === 'number' || spec.type === 'quota')
      ) {
        this.refuse(node, `way to read "${name}" from a key`, 'Give it a number.');
      } else if (
        spec.type === 'number' &&
        value !== undefined &&
        !isBinding(value) &&
        typeof value !== 'number'
      ) {
        this.report(
          'error',
          node,
          `"${name}" of this ${node.type} is not a number.`,
          'Give it one.',
        );
      }
    }
    return params;
  }

  /** The team's definition of a node's type, if it has one that this format can hold. */
  definition({ type }: TreeNode): TeamNode | undefined {
    const definition = this.project.definitions.get(type);
    return definition && goesByName(this.format, definition) ? definition : undefined;
  }

  /**
   * The name and attributes of a team's node; any other is refused. `spellKey` is for formats in
   * which an attribute may name a key in place of a number.
   */
  own(node: TreeNode, spellKey?: (key: string) => string, ...usable: string[]): [string, Attrs] {
    const definition = this.definition(node);
    if (!definition) {
      const { alternatives, teamKinds } = this.format;
      const kind = this.project.types.get(node.type)?.kind;
      const usual =
        kind && teamKinds.includes(kind)
          ? 'Use a node type of your own that the game implements.'
          : 'Remove it.';
      if (kind)
        this.refuse(
          node,
          this.titleOf(node),
          own(alternatives, node.type) ?? alternatives[`.${kind}`] ?? usual,
        );
      else
        this.report(
          'error',
          node,
          `There is no node type "${node.type}".`,
          'Define it in a *.nodes.json file.',
        );
      return [node.type, {}];
    }
    if (goesByOdds(traitsOf(this.project.types.get(node.type)))) {
      for (const { head, stack, base } of this.branches(node.children)) {
        if (![head, ...stack, base].some((it) => (it?.weight ?? 1) !== 1 || it?.scores)) continue;
        this.refuse(head, 'weights or scores', "Make them parameters of the parent's type.");
      }
    }
    const names = definition.params.map(({ name }) => (spellKey ? `{${name}}` : name));
    const params = this.params(node, ...names, ...usable);
    const isImported = this.mark(definition, 'name') !== undefined;
    const { title, builtIns } = this.format;
    if (!isImported && builtIns?.test(definition.type)) {
      const message = `${title} has a ${definition.type} of its own, which will run in place of this.`;
      this.differs(
        node,
        'team type',
        message,
        'Rename the node type, unless it describes that node.',
      );
    }
    // An element keeps its own bookkeeping under names that start so.
    const hidden = definition.params.find(({ name }) => /^[#.]/.test(name));
    if (hidden)
      this.refuse(node, `parameter called "${hidden.name}"`, 'Rename it in the node type.');
    const unheld = definition.params.find(({ type }) => type === 'list' || type === 'tree');
    if (unheld)
      this.refuse(
        node,
        `${unheld.type} parameter, as "${unheld.name}" is`,
        'Make it text in the node type.',
      );
    const attrs = definition.params.flatMap(({ name, type, default: usual }) => {
      const value = own(params, name);
      // An imported default is the engine's own, so it goes without saying.
      if (value === undefined || (isImported && value === usual)) return [];
      const key = isBinding(value) ? value.key : type === 'key' ? String(value) : undefined;
      if (key !== undefined) return [[name, spellKey?.(key) ?? key]];
      return [[name, Array.isArray(value) ? value.join(spellKey ? ';' : ',') : value]];
    });
    return [foreignName(definition, this.format.name), Object.fromEntries(attrs)];
  }

  /** Refuses the parts of a tree that the format lacks. */
  lacks(...parts: ('events' | 'timestamps' | 'stop')[]): void {
    const { events, timestamps, whenFinished } = this.tree;
    events.forEach((event, index) => {
      if (!parts.includes('events') || Object.keys(event.set ?? {}).length === 0) return;
      this.refuse(
        ['events', index],
        `events such as "${event.name}"`,
        'Let the game write the keys.',
      );
    });
    timestamps.forEach(({ name }, index) => {
      if (parts.includes('timestamps'))
        this.refuse(
          ['timestamps', index],
          `timestamps such as "${name}"`,
          'Let the game keep the time in a key.',
        );
    });
    if (parts.includes('stop') && whenFinished === 'stop') {
      this.refuse(
        ['whenFinished'],
        'way to stop a finished tree',
        'Let it restart, or end it with a task that never finishes.',
      );
    }
  }

  /** For formats without services. */
  lacksServices(node: TreeNode): void {
    for (const service of this.services(node))
      this.refuse(service, 'services', this.format.alternatives['.service']!);
  }
}
