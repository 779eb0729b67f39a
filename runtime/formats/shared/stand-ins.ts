import type { PlaysAs, TeamNode, TeamParam } from '../../document/node-types';
import type { Target } from '../../document/project-file';
import type { NodeKind } from '../../document/signature';
import { isNumberType } from '../../expression/values';
import { sharedParams } from '../../nodes/shared-params';
import type { Element } from './element';
import type { Draft, Exporter, ProjectView } from './format';
import { markOf, setMark } from './origin';
import type { Node, TreeBuilder } from './tree-builder';
import { numberIn } from './values';

export interface StandInOptions {
  /** The engine's name for it, where that is not the tag. */
  readonly name?: string;
  /** Whether any node may have this attribute, so that it is no parameter. */
  isCommon?(attr: string): boolean;
  /** The key that an attribute names, if it does. */
  keyIn?(value: string, attr: string): string | undefined;
  readonly playsAs?: PlaysAs;
  readonly seconds?: number;
  /** Why a node that the format describes is not played as it should be. */
  readonly because?: string;
}

interface Use extends StandInOptions {
  readonly builder: TreeBuilder;
  readonly element: Element;
  readonly node: Node;
  readonly kind: NodeKind;
  readonly attrs: ReadonlyMap<string, string>;
}

type Definition = Draft<Omit<TeamNode, 'params'>> & { params: Draft<TeamParam>[] };

/** The name under which a team's type is known in a format. */
export function foreignName(definition: TeamNode, format: Target): string {
  return markOf(definition, format, 'name') ?? definition.type;
}

/** Makes team-defined types of an engine's own nodes, once it has seen every use of them. */
export class StandIns {
  /** Those that the project lacks, in the order in which they were met. */
  readonly added = new Map<string, Definition>();
  private readonly uses = new Map<TeamNode, Use[]>();
  private readonly known = new Map<string, TeamNode>();

  constructor(private readonly project: ProjectView) {}

  /** The project's type for this node if it has one, else a new one. */
  typeFor(format: Exporter, name: string, kind: NodeKind): TeamNode {
    const identity = `${format.name} ${kind} ${name}`;
    let found = this.known.get(identity);
    for (let count = 0; !found; count++) {
      const type = count === 0 ? name : `${format.name}.${name}${count > 1 ? count : ''}`;
      const own = this.project.definitions.get(type);
      if (own?.kind === kind && foreignName(own, format.name) === name) found = own;
      else if (!this.project.types.has(type) && !this.added.has(type)) {
        const title = type === name ? undefined : name;
        const made: Definition = { type, kind, title, group: format.title, params: [] };
        setMark(made, format.name, 'name', name);
        this.added.set(type, (found = made));
      }
    }
    this.known.set(identity, found);
    return found;
  }

  /** The first file to use a new type. */
  get firstSource(): string | undefined {
    return [...this.uses].find(([{ type }]) => this.added.has(type))?.[1][0]!.builder.source.file;
  }

  add(use: Use): void {
    const definition = this.typeFor(use.builder.format, use.name ?? use.element.tag, use.kind);
    use.node.type = definition.type;
    if (!this.uses.has(definition)) this.uses.set(definition, []);
    this.uses.get(definition)!.push(use);
  }

  /** Gives each new type the parameters that its uses need, and each node its values. */
  finish(): void {
    for (const [definition, uses] of this.uses) {
      const added = this.added.get(definition.type);
      if (added) shape(added, uses);
      for (const use of uses) fill(use, definition);
    }
  }
}

function shape(definition: Definition, uses: readonly Use[]): void {
  const { playsAs, seconds } = uses[0]!;
  if (definition.kind === 'task') definition.standIn = seconds ? { seconds } : undefined;
  else definition.playsAs = playsAs;
  const reserved = ['__proto__', ...Object.keys(sharedParams(definition.kind))];
  for (const name of new Set(uses.flatMap(({ attrs }) => [...attrs.keys()]))) {
    if (reserved.includes(name)) continue;
    const given = uses.filter(({ attrs }) => attrs.get(name));
    const fitsAll = (param: TeamParam) => given.every((use) => valueFor(param, use) !== undefined);
    let param = definition.params.find((it) => it.name === name);
    // Text fits anything, but a key that is held as text would not follow a rename.
    const hidesKeys = param?.type === 'text' && given.length > 0 && fitsAll({ name, type: 'key' });
    if (param && fitsAll(param) && !hidesKeys) continue;
    const isDescribed = param !== undefined;
    if (!param) definition.params.push((param = { name, type: 'text' }));
    const tried = given.length > 0 ? (['key', 'number'] as const) : [];
    param.type = tried.find((type) => fitsAll({ name, type })) ?? 'text';
    param.default = param.type === 'text' ? param.default?.toString() : undefined;
    param.optional = param.default === undefined;
    if (param.type !== 'key') param.access = undefined;
    // Where nothing says which way the key goes, "read" would warn that nothing writes it.
    else param.access ??= isDescribed ? 'read' : 'both';
  }
}

function valueFor({ name, type, options }: TeamParam, { attrs, keyIn, builder }: Use): unknown {
  const text = attrs.get(name) ?? '';
  const key = keyIn?.(text, name);
  switch (type) {
    case 'key':
      return key;
    case 'number':
    case 'int': {
      const number = numberIn(text);
      if (key !== undefined)
        return isNumberType(builder.keys.get(key)?.type ?? 'double') ? { key } : undefined;
      return type === 'int' && !Number.isInteger(number) ? undefined : number;
    }
    case 'bool':
      return /^(true|false)$/i.test(text) ? text.length === 4 : undefined;
    case 'choice':
      return options?.find((option) => option === text);
    default:
      return type === 'text' ? text : undefined;
  }
}

function fill(use: Use, definition: TeamNode): void {
  const { builder, element, node, attrs, because } = use;
  const name = use.name ?? element.tag;
  const params = new Map(Object.entries(node.params ?? {}));
  for (const [attr, text] of attrs) {
    const param = definition.params.find((it) => it.name === attr);
    const value = param && valueFor(param, use);
    if (value !== undefined) params.set(attr, value);
    else if (text !== '') {
      const message = `The node type ${definition.type} has no parameter that can hold ${attr}="${text}".`;
      builder.remark('kept', element, message);
    }
  }
  node.params = Object.fromEntries(params);
  const how = howItPlays(definition);
  if (because) builder.remark('approximated', element, `${name}: ${because} Here it ${how}.`);
  else builder.remark('stand-in', element, `${name} ${how}.`);
}

function howItPlays({ kind, script, standIn, playsAs }: TeamNode): string {
  if (kind === 'composite' || playsAs) return `plays as a ${playsAs?.type ?? 'Sequence'}`;
  if (kind === 'decorator') return 'answers what its branch answers';
  if (script) return `runs ${script}`;
  if (kind === 'service') return 'does nothing';
  if (kind === 'condition') return standIn?.result === 'failure' ? 'refuses' : 'passes';
  if (standIn?.result === 'running') return 'runs for ever';
  const verb = standIn?.result === 'failure' ? 'fails' : 'succeeds';
  return standIn?.seconds ? `${verb} after ${standIn.seconds} s` : `${verb} at once`;
}

/** The kind that an unknown element has by the look of it, given the most children it ever has. */
export function kindByChildren(
  element: Element,
  most: ReadonlyMap<string, number>,
  name = element.tag,
): NodeKind {
  if (element.children.length === 0) return 'task';
  return Math.max(most.get(name) ?? 0, element.children.length) > 1 ? 'composite' : 'decorator';
}

export function mostChildren(elements: Iterable<Element>, nameOf = (it: Element) => it.tag) {
  const most = new Map<string, number>();
  for (const each of elements) {
    most.set(nameOf(each), Math.max(most.get(nameOf(each)) ?? 0, each.children.length));
  }
  return most;
}

/** For a composite of which only the name is known. */
export function likelyModel(name: string, kind: NodeKind): PlaysAs | undefined {
  if (kind !== 'composite') return undefined;
  if (/parallel/i.test(name)) return { type: 'Parallel' };
  return { type: /fallback|select|recover|robin|priority/i.test(name) ? 'Selector' : 'Sequence' };
}
