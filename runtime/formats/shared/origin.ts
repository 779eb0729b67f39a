import { own } from '../../document/json/shape';
import { TARGETS, type Target } from '../../document/project-file';
import type { Origin, TreeDocument, TreeNode } from '../../document/tree';
import { element, type Element } from './element';
import { readSnippet } from './read-xml';
import { snippet } from './write-xml';

// Export is a three-way merge. On import each part is exported at once, and wherever that differs
// from the source, the part's `origin` keeps both: `<as it was/><as Espalier wrote it/>`. On export
// an attribute goes back as it was only if Espalier would still write the same, so an edit wins.

/** A node, key, event, timestamp, node type, parameter or tree. */
export interface Owner {
  readonly origin?: Origin;
}

/** An element as a format's writer makes it. */
export interface Written extends Element {
  children: Written[];
  owner?: Owner;
  /** Tells apart the elements of one owner. */
  slot?: string;
  /** Attributes that mean something only together, so an edit to one releases them all. */
  tied?: readonly string[];
  /** Its children spell a value, and are compared as the one attribute `INNER`. */
  sealed?: boolean;
  /** Left out while it is empty, unless the source had it. */
  optional?: boolean;
  /** Only among the siblings of its own lane does its place mean anything. */
  lane?: string;
  /** The nodes that it stands for beside its owner, such as a condition that became an attribute. */
  holds?: readonly TreeNode[];
  /** On the top element: the quirks that the writer asked about, for `remember` to mark. */
  quirks?: ReadonlyMap<Owner, ReadonlySet<string>>;
}

export const TAG = '#tag';
export const INNER = '#inner';
const AT = '#at';

const memberFor = (format: Target, slot = '') => (slot ? `${format} ${slot}` : format);

/** A fact that the importer left for the exporter. */
export function markOf(owner: Owner | undefined, format: Target, name: string): string | undefined {
  return own(owner?.origin ?? {}, `${format}.${name}`);
}

export function setMark(owner: Owner, format: Target, name: string, value: string): void {
  Object.assign(owner, { origin: { ...owner.origin, [`${format}.${name}`]: value } });
}

/** The format that a team type was imported from. */
export const homeOf = (definition: Owner): Target | undefined =>
  TARGETS.find((target) => markOf(definition, target, 'name') !== undefined);

/**
 * A quirk is a spelling that the engine runs a little differently from Espalier. A part that was
 * imported with one goes back with it, since it did just that at home. Any other part is written in
 * a sound form, or warned of. Until a tree's quirks are marked, all of them count as imported.
 */
export function hasQuirk(tree: TreeDocument, format: Target, owner: Owner, quirk: string): boolean {
  if (markOf(tree, format, 'source') === undefined) return false;
  if (markOf(tree, format, 'quirks') === undefined) return true;
  return `|${markOf(owner, format, 'quirk')}|`.includes(`|${quirk}|`);
}

function valuesOf({ tag, attrs, children }: Element, sealed = false): Map<string, string> {
  const values = new Map([[TAG, tag], ...attrs]);
  if (sealed && children.length > 0) values.set(INNER, snippet(children));
  return values;
}

function reduced(values: ReadonlyMap<string, string>, names: ReadonlySet<string>): Element {
  const attrs = new Map([...values].filter(([name]) => name !== TAG && names.has(name)));
  return { tag: values.get(TAG)!, attrs, children: [] };
}

/** Leaves in each owner's `origin` what sets the element that it was read from apart from `top`. */
export function remember(
  top: Written,
  format: Target,
  sourceOf: (written: Written) => Element | undefined,
  isTaken: (source: Element) => boolean,
): void {
  function visit(written: Written, at: number | undefined): void {
    const source = sourceOf(written);
    const places = new Map(source?.children.map((child, index) => [child, index]));
    const order = written.children.map((child) => places.get(sourceOf(child)!));
    const known = order.filter((place) => place !== undefined);
    const isShuffled = known.some((place, i) => i > 0 && place < known[i - 1]!);
    written.children.forEach((child, i) => visit(child, isShuffled ? order[i] : undefined));
    if (!source) return;

    const [then, now] = [valuesOf(source, written.sealed), valuesOf(written, written.sealed)];
    if (at !== undefined) then.set(AT, String(at));
    const names = new Set(
      [...then.keys(), ...now.keys()].filter((it) => then.get(it) !== now.get(it)),
    );
    if (written.tied?.some((name) => names.has(name))) written.tied.forEach((it) => names.add(it));
    const was = reduced(then, names);
    for (const [child, index] of written.sealed ? [] : places) {
      if (isTaken(child)) continue;
      was.children.push({ ...child, attrs: new Map([...child.attrs, [AT, String(index)]]) });
    }
    const wouldVanish = written.optional && written.children.every((child) => child.optional);
    if (names.size === 0 && was.children.length === 0 && !wouldVanish) return;
    const text = snippet([was, reduced(now, names)]);
    const origin = { ...written.owner!.origin, [memberFor(format, written.slot)]: text };
    Object.assign(written.owner!, { origin });
  }

  visit(top, undefined);
  if (!top.quirks) return;
  for (const [owner, quirks] of top.quirks) setMark(owner, format, 'quirk', [...quirks].join('|'));
  setMark(top.owner!, format, 'quirks', 'marked');
}

/** The element with all that its source had, but for what has been edited since. */
export function restore(written: Written, format: Target): Element | undefined {
  const { owner, slot, tied = [], sealed } = written;
  const [was, base] = readSnippet(own(owner?.origin ?? {}, memberFor(format, slot)));
  const values = valuesOf(written, sealed);
  let children = sealed ? written.children : restoreChildren(written.children, format);
  const [then, usual] = [was && valuesOf(was), base && valuesOf(base)];
  const tieHolds = tied.every((name) => values.get(name) === usual?.get(name));
  // Once it is another kind of element, the old one's attributes would be strays.
  const isSameKind =
    base?.tag === written.tag && (tieHolds || !tied.includes(TAG) || was!.tag === base.tag);
  if (was && then && usual && isSameKind) {
    for (const name of new Set([...then.keys(), ...usual.keys()])) {
      if (tied.includes(name) ? !tieHolds : values.get(name) !== usual.get(name)) continue;
      if (then.has(name)) values.set(name, then.get(name)!);
      else values.delete(name);
    }
    if (sealed) children = readSnippet(values.get(INNER));
    for (const kept of was.children) children.splice(Number(kept.attrs.get(AT)), 0, kept);
  } else if (written.optional && children.length === 0) return undefined;
  const tag = values.get(TAG)!;
  for (const name of [TAG, INNER]) values.delete(name);
  return { ...element(tag, {}, children), attrs: values };
}

/** Deals the lanes together as the source had them, each in its own order. */
function restoreChildren(written: readonly Written[], format: Target): Element[] {
  const lastPlace = new Map<string | undefined, number>();
  const placed = written.flatMap((each) => {
    const child = restore(each, format);
    if (!child) return [];
    const before = lastPlace.get(each.lane);
    const given = Number(child.attrs.get(AT) ?? NaN);
    const place = given >= 0 ? Math.max(given, before ?? 0) : before;
    if (place !== undefined) lastPlace.set(each.lane, place);
    return { child, place, lane: each.lane };
  });
  if (lastPlace.size === 0) return placed.map(({ child }) => child);
  // One that is new at the head of its lane goes just before the one that follows it there.
  const nextPlace = new Map<string | undefined, number>();
  for (const each of placed.toReversed()) {
    each.place ??= nextPlace.get(each.lane) ?? Number.MAX_SAFE_INTEGER;
    nextPlace.set(each.lane, each.place);
  }
  return placed.sort((a, b) => a.place! - b.place!).map(({ child }) => child);
}
