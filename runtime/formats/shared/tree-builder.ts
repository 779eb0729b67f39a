import type { NodeKind } from '../../document/signature';
import { nearMiss, respell } from '../../document/spelling';
import {
  emptyTree,
  idStem,
  type KeyDeclaration,
  type Params,
  type Point,
} from '../../document/tree';
import type { TreeDocument, TreeNode } from '../../document/tree';
import type { KeyType } from '../../expression/values';
import { COMMENT, joinComments, realAttrs, TEXT, type Element } from './element';
import type { Draft, Exporter, Remark, Source } from './format';
import type { Importing } from './importing';
import { setMark, type Owner, type Written } from './origin';
import type { StandInOptions } from './stand-ins';
import { numberIn, truthIn } from './values';

export type Node = Draft<TreeNode>;

const RULE_AT_START = /^\s*([=*#~_-])\1{3,}\s*/;
const RULE_AT_END = /(?<![=*#~_-])([=*#~_-])\1{3,}$/;

/** What a comment says, without the lines that it rules. Nothing if it has no words. */
export function wordsOf(element: Element | undefined): string | undefined {
  const comment = element?.attrs.get(COMMENT);
  if (!comment || !/[\p{L}\p{N}]/u.test(comment)) return undefined;
  const lines = comment.split('\n').flatMap((line) => {
    const words = line.replace(RULE_AT_START, '').replace(RULE_AT_END, '').trimEnd();
    return line && !words ? [] : words;
  });
  return lines
    .join('\n')
    .replace(/\n{3,}/g, '\n\n')
    .trim();
}

/** Builds one tree from a source, and notes what it has used, so nothing else goes unreported. */
export class TreeBuilder {
  readonly tree: Draft<TreeDocument> = emptyTree();
  readonly keys = new Map<string, Draft<KeyDeclaration>>();
  /** The positions that the source gives, by id. */
  readonly positions = new Map<string, Point>();
  /** By id, the element that each node was made for, and for which use of it. */
  readonly made = new Map<string, { element: Element; use: string }>();
  private readonly counts = new Map<string, number>();
  private readonly standing = new Set<Node>();
  private readonly explained = new Set<Element>();
  private readonly claims = new Map<Owner, Map<string, Element>>();
  private readonly taken = new Set<Element>();
  private readonly asked = new Map<Element, Set<string>>();

  constructor(
    readonly job: Importing,
    readonly format: Exporter,
    readonly source: Source,
    readonly top: Element,
    readonly path: string,
  ) {
    this.tree.comment = wordsOf(top);
    this.claim(this.tree, top);
    setMark(this.tree, format.name, 'source', source.name);
  }

  remark(kind: Remark['kind'], at: Element, message: string): void {
    this.job.remark(kind, this.source, at, message, this.path);
  }

  text(element: Element, name: string): string | undefined {
    if (!this.asked.has(element)) this.asked.set(element, new Set());
    this.asked.get(element)!.add(name);
    return element.attrs.get(name);
  }

  /** Counts attributes as understood. */
  know(element: Element, ...names: string[]): void {
    for (const name of names) this.text(element, name);
  }

  number(element: Element, name: string, usual: number): number {
    const text = this.text(element, name);
    if (text === undefined) return usual;
    const start = parseFloat(text);
    return numberIn(text) ?? this.misread(element, name, Number.isFinite(start) ? start : usual);
  }

  flag(element: Element, name: string, usual: boolean): boolean {
    const text = this.text(element, name);
    return text === undefined ? usual : (truthIn(text) ?? this.misread(element, name, usual));
  }

  /** Our word for theirs, in any letter case. The first is the default. */
  choice(element: Element, name: string, words: Readonly<Record<string, string>>): string {
    const names = Object.keys(words);
    const text = this.text(element, name) || names[0]!;
    return words[respell(text, names) ?? this.misread(element, name, names[0]!)]!;
  }

  private misread<T>(element: Element, name: string, value: T): T {
    const given = `${name}="${element.attrs.get(name)}"`;
    this.remark(
      'approximated',
      element,
      `${given} is not a proper value, and is read as ${value}.`,
    );
    return value;
  }

  /** Says that this element is the one to export `owner` as. */
  claim<const T extends object>(owner: T, element: Element | undefined, slot = ''): T {
    if (!element) return owner;
    if (!this.claims.has(owner)) this.claims.set(owner, new Map());
    this.claims.get(owner)!.set(slot, element);
    this.taken.add(element);
    return owner;
  }

  /** Says that this element's meaning is in the tree, though nothing stands for it alone. */
  take(element: Element): void {
    this.taken.add(element);
  }

  readonly isTaken = (element: Element) => this.taken.has(element);

  readonly sourceOf = ({ owner, slot = '' }: Written) => this.claims.get(owner!)?.get(slot);

  /** One of the nodes that an element takes. A `role` tells the exporter what it is there for. */
  helper(element: Element, type: string, params: Params = {}, role = '', use = ''): Node {
    const node: Node = { id: this.idFor(type), type, params };
    this.made.set(node.id, { element, use });
    if (role) setMark(node, this.format.name, 'role', role);
    return node;
  }

  /** The node that stands for an element. */
  node(element: Element, type: string, params: Params = {}, role = ''): Node {
    const node = this.claim(this.helper(element, type, params, role), element);
    node.comment = wordsOf(element);
    return node;
  }

  /** The same on every import, so that importing a file again changes only what changed in it. */
  private idFor(type: string): string {
    const stem = idStem(type);
    this.counts.set(stem, (this.counts.get(stem) ?? 0) + 1);
    return `${stem}-${this.counts.get(stem)}`;
  }

  /** Moves a wrapping element's comment to the node that shows it. */
  lendComment(element: Element | undefined, node: Node): void {
    node.comment = joinComments(wordsOf(element), node.comment);
  }

  /** Why this use of an element must not be tried as built-in nodes again. */
  demotion(element: Element, use = ''): string | undefined {
    return this.job.demotions.get(element)?.get(use);
  }

  standIn(element: Element, kind: NodeKind, options: StandInOptions = {}): Node {
    const node = this.node(element, options.name ?? element.tag);
    const attrs = realAttrs(element).filter(([name]) => !options.isCommon?.(name));
    this.know(element, ...attrs.map(([name]) => name));
    this.job.standIns.add({
      builder: this,
      element,
      node,
      kind,
      attrs: new Map(attrs),
      ...options,
    });
    return node;
  }

  /** Puts a decorator on top of a node's stack, or leaves it standing over one that stands. */
  decorate(decorator: Node, child: Node | undefined): Node {
    if (child && !this.standing.has(child)) {
      child.decorators = [decorator, ...(child.decorators ?? [])];
      return child;
    }
    this.standing.add(decorator);
    return Object.assign(decorator, { children: child && [child] });
  }

  /** Declares a key that the source uses without declaring, and so does not get back. */
  impliedKey(name: string, type: KeyType): Draft<KeyDeclaration> {
    if (!this.keys.has(name)) {
      this.keys.set(name, { name, type });
      setMark(this.keys.get(name)!, this.format.name, 'role', 'implied');
    }
    return this.keys.get(name)!;
  }

  absentTree(call: Element, name: string): string {
    const path = this.job.absentTree(this.format, name);
    if (!this.job.around.project.tree(path)) {
      this.remark(
        'unresolved',
        call,
        `The tree "${name}" was not found. Import it with this one, or add it as ${path}.`,
      );
    }
    return path;
  }

  place(id: string, element: Element, [xName, yName]: readonly [string, string]): void {
    const [x, y] = [xName, yName].map((name) => numberIn(this.text(element, name) ?? ''));
    if (x !== undefined && y !== undefined) this.positions.set(id, [x, y]);
  }

  /** Reports every element, attribute and text under the top that reading made no use of. */
  reportUnused(element = this.top): void {
    const { tag } = element;
    const asked = [...(this.asked.get(element) ?? [])];
    const unused = realAttrs(element).filter(([name]) => !asked.includes(name));
    for (const [name] of unused) {
      const meant = nearMiss(name, asked) ?? respell(name, asked);
      const hint = meant ? ` It looks like a slip for "${meant}".` : '';
      this.remark(
        'kept',
        element,
        `"${name.replace(/^\./, '')}" of ${tag} does nothing here.${hint}`,
      );
    }
    if (element.attrs.has(TEXT))
      this.remark('kept', element, `The text in ${tag} does nothing here.`);
    for (const child of element.children) {
      if (this.taken.has(child)) this.reportUnused(child);
      else if (!this.explained.has(child)) {
        this.remark('kept', child, `${child.tag} does nothing under ${tag}, and is not shown.`);
      }
    }
  }

  /** Leaves an element out of the tree, to go back on export, and says why. */
  leaveOut(element: Element, why: string): void {
    this.explained.add(element);
    this.remark('kept', element, why);
  }
}
