import { aboutType, isKeyType, type KeyType } from '../expression/values';
import { defineFormat, type FormatOf } from './json/format';
import { loadJson, type Loaded } from './json/load';
import { ANY, BOOL, COMMENT, NUMBER, PATH, TEXT, choice, implied, list, map } from './json/shape';
import { meaning, objectOf, orElse, required, since, type Meaning } from './json/shape';
import { addedIn } from './json/versions';
import { KEY_TYPE, ORIGIN } from './key-set-format';
import type { KeySpec, NodeKind } from './signature';
import type { Origin, Params } from './tree';

/** A `*.nodes.json` file in memory. Like a tree, it is immutable and keeps unknown members. */
export interface NodeTypesDocument {
  readonly format: 'espalier-nodes';
  readonly version: 2;
  readonly comment?: string;
  readonly origin?: Origin;
  readonly nodes: readonly TeamNode[];
}

/**
 * A node type of the team's own. A task, condition or service runs the game's code for its `type`,
 * else its `script`, else the arena's node that `playsAs` names, else its `standIn`. A composite or decorator runs as `playsAs` says.
 */
export interface TeamNode {
  readonly type: string;
  readonly kind: NodeKind;
  readonly title?: string;
  /** Its heading in the create menu. */
  readonly group?: string;
  readonly icon?: string;
  readonly help?: string;
  /** The line on its cards. A parameter's name in braces stands for its value. */
  readonly summary?: string;
  readonly comment?: string;
  readonly params: readonly TeamParam[];
  readonly script?: string;
  readonly standIn?: StandIn;
  readonly playsAs?: PlaysAs;
  readonly origin?: Origin;
}

/** Left out, success at once. Only a task takes time or can go on running; a service does nothing. */
export interface StandIn {
  readonly result?: 'success' | 'failure' | 'running';
  readonly seconds?: number;
  /** The number parameter that gives the time, where a node has a value for it. */
  readonly secondsFrom?: string;
}

/** Left out, a composite plays as a `Sequence` and a decorator answers what its branch answers. */
export interface PlaysAs {
  /** A built-in type of the same kind. For a task or a service, one of the arena's. */
  readonly type: string;
  /** The built-in's parameters. A node's own parameter of the same name takes the place of one. */
  readonly params?: Params;
  /** For the arena's parameters: the team's that give their values, where the names differ. */
  readonly from?: Readonly<Record<string, string>>;
}

export const TEAM_PARAM_TYPES = [
  'number',
  'int',
  'bool',
  'text',
  'choice',
  'vec2',
  'vec3',
  'key',
  'enum',
  'list',
  'tree',
] as const;

const sinceOfParamType = (type: string) => (isKeyType(type) ? aboutType(type).since : undefined);

/** A parameter's name in a type's `summary`. */
export const SUMMARY_PARAM = /\{([^{}]+)\}/g;

export interface TeamParam {
  readonly name: string;
  readonly type: (typeof TEAM_PARAM_TYPES)[number];
  readonly title?: string;
  readonly help?: string;
  readonly unit?: string;
  /** As written. Without one a `bool` is false and a `choice` its first option; a `list` is empty, and a `key` has none. */
  readonly default?: unknown;
  /** A node may leave it out, though it has no default. */
  readonly optional?: boolean;
  /** For `number` and `int`. */
  readonly min?: number;
  readonly max?: number;
  /** For `enum`, its name. For `list`, a key type or an enum's name. */
  readonly of?: string;
  /** For `choice`. */
  readonly options?: readonly string[];
  /** For `key`. Left out, the node reads a key of any type. */
  readonly access?: KeySpec['access'];
  readonly accepts?: readonly KeyType[];
  readonly comment?: string;
  readonly origin?: Origin;
}

export function emptyNodeTypes(): NodeTypesDocument {
  return { format: 'espalier-nodes', version: 2, nodes: [] };
}

/** What is meant by the members whose faults still load. */
export interface NodeTypesMeanings {
  readonly paramDefault?: Meaning;
  readonly builtInType?: Meaning;
  readonly builtInParams?: Meaning;
}

/** Whatever the type `NodeTypesDocument` allows has this shape, so a file that saves also loads. */
export function nodeTypesFormat(meanings: NodeTypesMeanings = {}): FormatOf<NodeTypesDocument> {
  const words = implied(TEXT, '');
  const param = objectOf<TeamParam>({
    name: required(TEXT),
    type: required(since(sinceOfParamType, choice(...TEAM_PARAM_TYPES))),
    of: since(2, TEXT),
    title: words,
    help: words,
    unit: words,
    min: NUMBER,
    max: NUMBER,
    options: implied(list(TEXT), []),
    access: implied(choice('read', 'write', 'both'), 'read'),
    accepts: implied(list(KEY_TYPE), []),
    default: meaning(ANY, meanings.paramDefault),
    optional: implied(BOOL, false),
    comment: COMMENT,
    origin: ORIGIN,
  });
  const standIn = objectOf<StandIn>({
    result: implied(choice('success', 'failure', 'running'), 'success'),
    seconds: implied(NUMBER, 0),
    secondsFrom: since(2, TEXT),
  });
  const playsAs = objectOf<PlaysAs>({
    type: required(meaning(TEXT, meanings.builtInType)),
    params: implied(meaning(map(ANY), meanings.builtInParams), {}),
    from: since(2, implied(map(TEXT), {})),
  });
  const node = objectOf<TeamNode>({
    type: required(TEXT),
    kind: required(choice('task', 'condition', 'service', 'composite', 'decorator')),
    title: words,
    group: words,
    icon: words,
    help: words,
    summary: since(2, words),
    comment: COMMENT,
    params: orElse(list(param), []),
    script: implied(PATH, ''),
    standIn: implied(standIn, {}),
    playsAs,
    origin: ORIGIN,
  });
  return defineFormat<NodeTypesDocument>({
    name: 'espalier-nodes',
    version: 2,
    migrations: [addedIn(2)],
    noun: 'a file of node types',
    members: { comment: COMMENT, origin: ORIGIN, nodes: orElse(list(node), []) },
  });
}

/** Checks the shape of a parsed `*.nodes.json` file. Faults of meaning load, to be mended. */
export function loadNodeTypes(file: string, json: unknown): Loaded<NodeTypesDocument> {
  return loadJson(file, json, nodeTypesFormat());
}
