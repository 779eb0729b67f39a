import { meaningOf } from '../pack/meaning';
import { packedNodes } from '../pack/walk';
import type { Node, Template } from './template';

/** How one version of a tree differs from another whose instances it can take over as they are. */
export interface Tuning {
  readonly from: Template;
  readonly to: Template;
  /** The nodes of `to` whose parameters differ, each with the names of those. */
  readonly changed: ReadonlyMap<Node, readonly string[]>;
  /** The nodes of `to` that have a `tuned` hook. */
  readonly listening: readonly Node[];
  /** Whether each key is of a fixed type, and has the same place on both blackboards. */
  readonly keysStay: boolean;
}

/** Remembers each pair of templates, since every agent of a crowd asks about the same pair. */
const known = new WeakMap<Template, WeakMap<Template, Tuning | undefined>>();

/** How the two templates differ. Undefined if they differ in more than tuning in place allows. */
function tuningOf(from: Template, to: Template): Tuning | undefined {
  let byTarget = known.get(from);
  if (!byTarget) known.set(from, (byTarget = new WeakMap()));
  if (!byTarget.has(to)) byTarget.set(to, fits(from, to) ? compare(from, to) : undefined);
  return byTarget.get(to);
}

/** The tuning of a template, or of one of its dynamic subtrees, under the new top template `top`. */
export function tuningUnder(from: Template, top: Template): Tuning | undefined {
  if (!from.host) return tuningOf(from, top);
  const above = tuningUnder(from.host.template, top)?.to;
  const index = above?.nest(above.nodes[from.host.caller.index]!, from.path);
  return typeof index === 'number' ? tuningOf(from, top.nested[index]!) : undefined;
}

/** A pack does not say how the game plays its own types, so that is compared beside the shape. */
function fits(from: Template, to: Template): boolean {
  const scriptOf = ({ gameTypes }: Template, type: string) =>
    (gameTypes.get(type) as { script?: string } | undefined)?.script;
  const liesAlike = (old: Node, { stateAt, lastingAt, spanEnd, unsaved }: Node) =>
    old.stateAt === stateAt &&
    old.lastingAt === lastingAt &&
    old.spanEnd === spanEnd &&
    !old.unsaved === !unsaved;
  return (
    from.packed.shape === to.packed.shape &&
    from.blockBytes === to.blockBytes &&
    from.nodes.length === to.nodes.length &&
    from.nodes.every((node, index) => liesAlike(node, to.nodes[index]!)) &&
    [...from.gameTypes.keys()].every((type) => scriptOf(from, type) === scriptOf(to, type))
  );
}

function compare(from: Template, to: Template): Tuning {
  const before = packedNodes(from.packed.root);
  const changed = new Map<Node, string[]>();
  packedNodes(to.packed.root).forEach((packed, index) => {
    const [old, now] = [before[index]!, packed].map((it) => ({ ...it.undeclared, ...it.args }));
    const names = Object.keys({ ...old, ...now }).filter(
      (name) => meaningOf(old![name], from.packed) !== meaningOf(now![name], to.packed),
    );
    if (names.length > 0) changed.set(to.nodes[index]!, names);
  });
  const keysStay = from.keys.every(
    ({ name, role, tagAt }, index) =>
      tagAt < 0 && to.keys[index]?.name === name && to.keys[index].role === role,
  );
  return { from, to, changed, listening: to.nodes.filter((node) => node.tuned), keysStay };
}
