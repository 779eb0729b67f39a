import { isObject, own, type JsonObject } from '../../document/json/shape';
import type { NodeSignature, ParamSpec } from '../../document/signature';

/**
 * What a value is to a merge and a diff, beyond what its JSON shows. A role follows from the whole way
 * down to the value, so a key that a designer named "keys" or "origin" is a key like any other.
 */
export interface Role {
  /** A list whose items have names: the member that names them. */
  readonly namedBy?: string;
  /** The items of this named list hold enough to be known again under a new name. */
  readonly isKnownByContents?: boolean;
  /** An object that is left out when empty, so that a missing one has not been removed. */
  readonly isBag?: boolean;
  /** An event, whose writes are applied in order. */
  readonly hasWrites?: boolean;
  /** A key's value, which is one thing even where it is a list. */
  readonly isWhole?: boolean;
  /** It means nothing to a run. Where both sides changed it, ours wins with no conflict. */
  readonly isQuiet?: boolean;
  /** The roles of an object's members. */
  readonly members?: Readonly<Record<string, Role>>;
  /** The role of each item of a named list, or of each member of an object. */
  readonly items?: Role;
}

const BAG: Role = { isBag: true };
const WHOLE: Role = { isWhole: true };
const VALUES: Role = { isBag: true, items: WHOLE };
const QUIET: Role = { isBag: true, isQuiet: true };

const named = (namedBy: string, members: Role['members'] = {}): Role => ({
  namedBy,
  items: { members: { origin: QUIET, ...members } },
});

/** The top of a file of any kind. A scenario's `presets` are bare names, and so merge as any list does. */
export const FILE_ROLE: Role = {
  members: {
    origin: QUIET,
    layout: QUIET,
    enums: named('name'),
    keys: named('name', { value: WHOLE }),
    values: VALUES,
    presets: { ...named('name', { values: VALUES }), isKnownByContents: true },
    events: { namedBy: 'name', items: { hasWrites: true, members: { origin: QUIET, set: BAG } } },
    timestamps: named('name'),
    notes: named('id'),
    nodes: named('type', {
      params: named('name'),
      standIn: BAG,
      playsAs: { members: { params: BAG } },
    }),
    entities: {
      ...named('name', { behaviourTree: { members: { values: VALUES } } }),
      isKnownByContents: true,
    },
    routes: { ...named('name'), isKnownByContents: true },
  },
};

const PARAM_ROLES: Partial<Record<ParamSpec['type'], Role>> = {
  keyMap: BAG,
  keyValues: VALUES,
  value: WHOLE,
};

/** A node of a tree, without the nodes that it holds. */
export function nodeRole(signature: NodeSignature | undefined): Role {
  const roles = Object.entries(signature?.params ?? {}).map(
    ([name, { type }]) => [name, PARAM_ROLES[type] ?? {}] as const,
  );
  return {
    members: { origin: QUIET, params: { isBag: true, members: Object.fromEntries(roles) } },
  };
}

/** The role of an object's member, or of a named list's item. */
export function roleWithin({ items, members = {} }: Role, step: string): Role {
  return items ?? own(members, step) ?? {};
}

/** An object, or the gap that an empty one leaves. */
export function isRecord(role: Role, value: unknown): value is JsonObject | undefined {
  return (isObject(value) && !role.isWhole) || (value === undefined && role.isBag === true);
}

/** A list of separate things, as against a vector or a line of points, which is one value. */
export function isCollection(value: unknown): value is readonly unknown[] | undefined {
  return (
    value === undefined ||
    (Array.isArray(value) && value.every((item) => typeof item === 'string' || isObject(item)))
  );
}

/** A list's items by name, or nothing if they are not all named, each differently. */
export function byName({ namedBy }: Role, list: unknown = []): Map<string, unknown> | undefined {
  if (!namedBy || !Array.isArray(list)) return undefined;
  const items = new Map(list.map((item) => [isObject(item) ? item[namedBy] : undefined, item]));
  const sound =
    items.size === list.length && [...items.keys()].every((name) => typeof name === 'string');
  return sound ? (items as Map<string, unknown>) : undefined;
}

/** A text that two values share if they differ at most in the order of their members. */
export function contentsText(value: unknown): string {
  return JSON.stringify(value, (_, inner: unknown) =>
    isObject(inner)
      ? Object.fromEntries(Object.entries(inner).sort(([a], [b]) => (a < b ? -1 : 1)))
      : inner,
  );
}

/** A list's items by their contents. A second equal item has a name of its own. */
export function byContents(list: readonly unknown[] = []): Map<string, unknown> {
  const counts = new Map<string, number>();
  return new Map(
    list.map((item) => {
      const text = contentsText(item);
      counts.set(text, (counts.get(text) ?? 0) + 1);
      return [`${counts.get(text)} ${text}`, item];
    }),
  );
}
