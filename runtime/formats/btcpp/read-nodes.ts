import { own } from '../../document/json/shape';
import type { PlaysAs } from '../../document/node-types';
import type { Params } from '../../document/tree';
import { joinComments, type Element } from '../shared/element';
import { Inexpressible } from '../shared/logic';
import { setMark, type Owner } from '../shared/origin';
import { kindByChildren, likelyModel } from '../shared/stand-ins';
import { wordsOf, type Node, type TreeBuilder } from '../shared/tree-builder';
import type { KeySurvey } from './keys';
import type { Palette } from './palette';
import { readComposite } from './read-composites';
import { DECORATORS, readDecorator } from './read-decorators';
import { ScriptReader } from './read-scripts';
import { LEAVES, readCall, readLeaf } from './read-tasks';
import { maySkip, type Skip } from './skips';
import type { ForeignTree } from './trees';
import { CATEGORIES, DESCRIPTION, isCommon, keyIn, nameOf, POST_SCRIPTS, skipUnder } from './words';

export interface Others {
  readonly survey: KeySurvey;
  readonly builders: ReadonlyMap<ForeignTree, TreeBuilder>;
  readonly palette: Palette;
  /** By name, the most children that a node has anywhere. */
  readonly most: ReadonlyMap<string, number>;
}

/** The library's nodes that stay themselves, as team types, with what sets each apart. */
const UNLIKE: readonly [name: RegExp, because: string, playsAs?: PlaysAs][] = [
  [/^Sequence(Star|WithMemory)$/, 'it keeps its place after a failure.', { type: 'Sequence' }],
  [/^Loop(Int|Bool|Double|String)$/, 'it runs a pass for each item of its queue.'],
  [
    /^(WasEntryUpdated|SkipUnlessUpdated|WaitValueUpdate)$/,
    'it waits for its entry to be written.',
  ],
];

/** Groot keeps its comments in an attribute, and they go back to it. */
export function describe<T extends Owner & { comment?: string }>(
  b: TreeBuilder,
  element: Element,
  owner: T,
): T {
  const description = b.text(element, DESCRIPTION);
  if (!description) return owner;
  setMark(owner, 'btcpp', 'described', 'yes');
  return Object.assign(owner, { comment: joinComments(owner.comment, description) });
}

/** Reads the nodes of one tree. Each of the library's is tried as built-in nodes first. */
export class NodeReader {
  readonly scripts: ScriptReader;
  /** An element is read once, though its parent may have to fall back on a stand-in. */
  private readonly read = new Map<Element, Node>();

  constructor(
    readonly b: TreeBuilder,
    private readonly tree: ForeignTree,
    readonly others: Others,
  ) {
    this.scripts = new ScriptReader(b, (key) => others.survey.isWhole(tree, key));
  }

  node(element: Element, skip: Skip): Node {
    const { b } = this;
    if (this.read.has(element)) return this.read.get(element)!;
    b.know(element, 'name', ...(nameOf(element) === element.tag ? [] : ['ID']));
    // A skip that comes up from below passes by the scripts, where a result sets them off.
    const within = POST_SCRIPTS.some((it) => element.attrs.get(it))
      ? { ...skip, isExact: false }
      : skip;
    let because = b.demotion(element);
    let node: Node | undefined;
    try {
      if (!because) node = this.builtIn(element, within);
    } catch (error) {
      if (!(error instanceof Inexpressible)) throw error;
      because = `${error.message}.`;
    }
    this.read.set(
      element,
      this.scripts.surround(element, node ?? this.standIn(element, within, because), skip),
    );
    return this.read.get(element)!;
  }

  /** Makes a node the one that stands for an element. */
  own(element: Element, node: Node): Node {
    return describe(
      this.b,
      element,
      Object.assign(this.b.claim(node, element), {
        name: element.attrs.get('name') || undefined,
        comment: wordsOf(element),
      }),
    );
  }

  make(element: Element, type: string, params: Params = {}, role = ''): Node {
    return this.own(element, this.b.helper(element, type, params, role));
  }

  composite(
    element: Element,
    type: string,
    children: Node[],
    role = '',
    params: Params = {},
  ): Node {
    return Object.assign(this.make(element, type, params, role), { children });
  }

  children(element: Element, type: string, above: Skip): Node[] {
    const skip = { as: skipUnder(type), isExact: true };
    if (
      element.children.length > 0 &&
      element.children.every(maySkip) &&
      (skip.as !== above.as || !above.isExact)
    ) {
      this.b.remark(
        'approximated',
        element,
        `When all its children are skipped this is skipped too; here it answers ${skip.as}.`,
      );
    }
    return element.children.map((child) => this.node(child, skip));
  }

  standIn(element: Element, skip: Skip, why: string | undefined): Node {
    const name = nameOf(element);
    const [, because = why, model] = UNLIKE.find(([pattern]) => pattern.test(name)) ?? [];
    const said = model
      ? 'composite'
      : (own(CATEGORIES, name === element.tag ? '' : element.tag) ??
        this.others.palette.kindOf(name));
    const count = element.children.length;
    const fits = said === 'composite' || (said === 'task' ? count === 0 : said && count <= 1);
    const kind = fits ? said! : kindByChildren(element, this.others.most, name);
    const playsAs = model ?? likelyModel(name, kind);
    const node = this.own(
      element,
      this.b.standIn(element, kind, {
        name: /^SubTree/i.test(name) ? 'SubTree' : name,
        because,
        playsAs,
        isCommon: (attr) => isCommon(element, attr) && !(attr === 'ID' && name === element.tag),
        keyIn: (value, port) => keyIn(value, port)?.replace(/^@/, ''),
      }),
    );
    if (kind === 'decorator')
      return this.b.decorate(node, element.children[0] && this.node(element.children[0], skip));
    return Object.assign(node, { children: this.children(element, playsAs?.type ?? '', skip) });
  }

  private builtIn(element: Element, skip: Skip): Node | undefined {
    const name = nameOf(element);
    const call = this.tree.calls.get(element);
    const count = element.children.length;
    if (call) return readCall(this, element, call);
    if (LEAVES.test(name)) return count === 0 ? readLeaf(this, element, name) : undefined;
    if (DECORATORS.test(name)) {
      if (count !== 1) throw new Inexpressible(`it has ${count} children, where it takes one`);
      return readDecorator(this, element, name, skip);
    }
    return readComposite(this, element, name, skip);
  }

  differs(element: Element, message: string): void {
    this.b.remark('approximated', element, message);
  }
}
