import { mapWrites } from '../../document/event-writes';
import { isObject, own, type JsonPath } from '../../document/json/shape';
import type { Declaring, KeySetDocument } from '../../document/key-set';
import { fileKind } from '../../document/paths';
import type { ParamSpec } from '../../document/signature';
import type { TreeDocument, TreeNode } from '../../document/tree';
import { isKeyType } from '../../expression/values';
import { paramGuide } from '../../nodes/shared-params';
import type { ProjectCatalogue } from '../check/project-files';
import { mapMember, withMember, type Spot } from '../index/reference';
import { mapNodes } from '../keys/map-nodes';
import { mapEntries, mapOdds, mapShared } from '../keys/mentions';

export const FIELDS = ['names', 'types', 'parameters', 'comments', 'keys', 'scripts'] as const;
export type Field = (typeof FIELDS)[number];

/** A piece of text that a designer can see in a file. */
export interface Text {
  readonly field: Field;
  readonly text: string;
  /** What the text is: "comment", or a parameter's title. */
  readonly tag?: string;
  readonly isExpression?: boolean;
  /** The list in which it is a declared name. */
  readonly declares?: string;
  /** Why a replacement would not do here; nothing when it would. */
  readonly refuses?: (replaced: string) => string | undefined;
}

/** Whether a text is only there to be read, so that no change to it can break anything. */
export const isProse = ({ field }: Text) => field === 'names' || field === 'comments';

/** Sees a text, and may answer what should stand there instead. */
export type SeeText = (text: Text, spot: Spot) => string | undefined;

const TYPE = () => 'a type: use Replace node type';
const NUMBER = (text: string) =>
  text.trim() !== '' && Number.isFinite(Number(text)) ? undefined : 'must stay a number';
const NAME = (text: string) => (text === '' ? 'needs a name' : undefined);

/** Visits the texts of a tree or a key set, or the lines of a script. */
export function visitTexts(
  path: string,
  document: unknown,
  catalogue: ProjectCatalogue,
  see: SeeText,
): unknown {
  const texts = new Texts(catalogue, see);
  if (fileKind(path) === 'tree') return texts.tree(document as TreeDocument);
  if (fileKind(path) === 'keySet') return texts.declarations(document as KeySetDocument, 'Key set');
  let line = 0;
  return (document as string).replace(/([^\r\n]*)(\r\n?|\n|$)/g, (_, text: string, end: string) => {
    line++;
    return ((text && see({ field: 'scripts', text }, { line })) ?? text) + end;
  });
}

class Texts {
  constructor(
    private readonly catalogue: ProjectCatalogue,
    private readonly see: SeeText,
  ) {}

  tree(tree: TreeDocument): TreeDocument {
    const next = mapNodes(this.declarations(tree, 'Root'), (node) => this.node(node));
    return mapMember(next, 'notes', (note) =>
      this.member(note, 'text', 'comments', { node: { id: note.id, type: 'Note' } }, 'note'),
    );
  }

  declarations<D extends Declaring & { comment?: string }>(document: D, label: string): D {
    let next: Declaring = this.member(document, 'comment', 'comments', { label }, 'comment');
    next = this.member(next, 'uses', 'keys', { member: ['uses'], label: 'Key sets' }, 'uses');
    next = mapMember(next, 'enums', (declared, member) => {
      const spot = { member, label: `Enum ${declared.name}` };
      const declares = member.join(' ');
      const kind = { field: 'keys', tag: 'option', declares, refuses: NAME } as const;
      const options = this.value(declared.options, kind, spot);
      return withMember(this.declaration(declared, spot), 'options', options);
    });
    next = mapMember(next, 'keys', (key, member) => {
      const spot = { member, label: `Key ${key.name}` };
      const value = this.value(key.value, { field: 'keys', tag: 'starting value' }, spot);
      const grouped = this.member(this.declaration(key, spot), 'group', 'names', spot, 'group');
      const typed = isKeyType(key.of) ? grouped : this.member(grouped, 'of', 'keys', spot, 'enum');
      return withMember(typed, 'value', value);
    });
    const starts = { member: ['values'], label: 'Starting values' };
    const sets = { field: 'keys', tag: 'sets' } as const;
    next = withMember(next, 'values', this.entries(next.values, sets, starts));
    next = mapMember(next, 'presets', (preset, member) => {
      const spot = { member, label: `Preset ${preset.name}` };
      const values = this.entries(preset.values, sets, spot);
      return withMember(this.declaration(preset, spot), 'values', values);
    });
    next = mapMember(next, 'events', (event, member) => {
      const spot = { member, label: `Event ${event.name}` };
      const visit = this.entryVisitor(
        event.set ?? {},
        { field: 'keys', tag: 'sets', isExpression: true },
        spot,
      );
      return this.declaration(mapWrites(event, visit), spot);
    });
    return mapMember(next, 'timestamps', (timestamp, member) => {
      const spot = { member, label: `Timestamp ${timestamp.name}` };
      const setOn = this.member(this.declaration(timestamp, spot), 'setOn', 'keys', spot, 'set on');
      return this.member(setOn, 'clears', 'keys', spot, 'clears');
    }) as D;
  }

  private declaration<T extends { name: string; comment?: string }>(declared: T, spot: Spot): T {
    const declares = String(spot.member![0]);
    const name = this.value(
      declared.name,
      { field: 'keys', tag: 'name', declares, refuses: NAME },
      spot,
    );
    return this.member(withMember(declared, 'name', name), 'comment', 'comments', spot, 'comment');
  }

  private node(node: TreeNode): TreeNode {
    const spot = { node };
    const guide = this.catalogue.guides.get(node.type);
    let next = this.member(node, 'name', 'names', spot, 'name');
    // One hit a node, though both its title and its type's name may match.
    const title = guide?.title ?? node.type;
    const text = title === node.type ? title : `${title} (${node.type})`;
    this.see({ field: 'types', text, tag: 'type', refuses: TYPE }, spot);
    if (node.params) {
      const params = mapEntries(node.params, (name, value) => {
        const tag = ((guide && paramGuide(guide, name)?.title) ?? name).toLowerCase();
        const member: JsonPath = ['params', name];
        return [
          name,
          this.param(value, guide && own(guide.node.params, name), tag, { node, member }),
        ];
      });
      next = withMember(next, 'params', params);
    }
    next = mapOdds(next, (spec, value, member) =>
      this.param(value, spec, member, { node, member: [member] }),
    );
    return this.member(next, 'comment', 'comments', spot, 'comment');
  }

  private param(value: unknown, spec: ParamSpec | undefined, tag: string, spot: Spot): unknown {
    const kind = { field: 'parameters', tag, isExpression: spec?.type === 'expression' } as const;
    if (spec?.type === 'keyMap' || spec?.type === 'keyValues')
      return this.entries(value, kind, spot);
    if (spec?.type === 'choice') {
      const refuses = (text: string) =>
        spec.options.includes(text) ? undefined : 'not one of its choices';
      return this.value(value, { ...kind, refuses }, spot);
    }
    if (spec?.type === 'scores' && Array.isArray(value)) {
      const expression = { ...kind, isExpression: true };
      return mapShared(value as unknown[], (it) =>
        isObject(it)
          ? withMember(it, 'expression', this.value(it.expression, expression, spot))
          : it,
      );
    }
    if (spec?.type !== 'transitions' || !Array.isArray(value)) return this.value(value, kind, spot);
    // The rest of a transition is ids, which a designer never sees.
    return mapShared(value as unknown[], (each) => {
      if (!isObject(each)) return each;
      const next = this.member(each, 'on', kind.field, spot, tag);
      return withMember(next, 'when', this.value(each.when, { ...kind, isExpression: true }, spot));
    });
  }

  private member<T extends object>(
    owner: T,
    name: keyof T,
    field: Field,
    spot: Spot,
    tag: string,
  ): T {
    const value = owner[name];
    return value === undefined
      ? owner
      : withMember(owner, name, this.value(value, { field, tag }, spot));
  }

  /** A record whose members are named after keys. */
  private entries<T>(record: T, kind: Omit<Text, 'text'>, spot: Spot): T {
    if (!isObject(record)) return record;
    return mapEntries(record, this.entryVisitor(record, kind, spot)) as T;
  }

  private entryVisitor(record: object, kind: Omit<Text, 'text'>, spot: Spot) {
    const taken = new Set(Object.keys(record));
    return <T>(name: string, value: T): [string, T] => {
      const refuses = (text: string) =>
        text !== name && taken.has(text) ? 'that name is taken' : NAME(text);
      const renamed = this.value(name, { ...kind, isExpression: false, refuses }, spot);
      taken.add(renamed);
      return [renamed, this.value(value, kind, spot)];
    };
  }

  private value<T>(value: T, kind: Omit<Text, 'text'>, spot: Spot): T {
    if (typeof value === 'string') return (this.see({ ...kind, text: value }, spot) ?? value) as T;
    if (typeof value === 'number') {
      return Number(
        this.see({ ...kind, text: String(value), refuses: NUMBER }, spot) ?? value,
      ) as T;
    }
    const inner = (each: unknown) => this.value(each, kind, spot);
    if (Array.isArray(value)) return mapShared(value, inner) as T;
    return isObject(value) ? (mapEntries(value, (name, each) => [name, inner(each)]) as T) : value;
  }
}
