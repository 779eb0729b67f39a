// A team's task or service that the game supplies, and that one of the arena's plays in the meantime.
import { own } from '../../document/json/shape';
import type { TeamNode } from '../../document/node-types';
import { defaultOf, numberFault } from '../../document/signature';
import type { NodeSignature, ParamSpec } from '../../document/signature';
import { Amount } from '../../engine/behaviour';
import type { Slot } from '../../engine/key-table';
import { aboutType, fitsType, giveType, isAccepted, vectorType } from '../../expression/values';
import type { CheckSite, NodeType, NodeTypes, Site } from '../node-type';
import { sharedParams } from '../shared-params';
import { specsOf } from './specs';

type Args = Record<string, unknown>;

/** How a team's types play in the arena. It is handed to `teamTypes`, so that a game does not ship it. */
export function arenaPlay(types: NodeTypes) {
  return {
    types,
    modelOf: (node: TeamNode) => arenaModel(node, types),
    faultsOf: arenaFaults,
    typeOf: inArena,
  };
}

export type ArenaPlay = ReturnType<typeof arenaPlay>;

/** The arena's node that a task or service names, if that is one of its own kind. */
export function arenaModel({ kind, playsAs }: TeamNode, arena: NodeTypes): NodeType | undefined {
  const model = playsAs && arena.get(playsAs.type);
  return model?.kind === kind ? model : undefined;
}

/** The team's parameter that goes to the arena's of this name, if any. */
export function sourceOf({ params, playsAs }: TeamNode, name: string): string | undefined {
  const named = own(playsAs?.from ?? {}, name);
  if (named !== undefined) return named;
  const isFixed = own(playsAs?.params ?? {}, name) !== undefined;
  return !isFixed && params.some((param) => param.name === name) ? name : undefined;
}

/** Whether a node could hand its value for the team's parameter on to the arena's. */
export function canFeed(given: ParamSpec, wanted: ParamSpec): boolean {
  if (given.type === 'key' && wanted.type === 'key')
    return given.access === 'both' || given.access === wanted.access;
  if (given.type === 'choice' && wanted.type === 'choice')
    return given.options.every((option) => wanted.options.includes(option));
  if (given.type === 'vector' && wanted.type === 'vector') return given.size === wanted.size;
  if (!isText(wanted)) return given.type === wanted.type;
  const isOption = given.type === 'literal' && given.declared.type === 'enum';
  return isOption || given.type === 'text' || given.type === 'choice';
}

function isText({ type }: ParamSpec): boolean {
  return type === 'text' || type === 'event' || type === 'signal';
}

/** Whether `playsAs.params` may give the arena's parameter this value. */
function canFix(value: unknown, spec: ParamSpec): boolean {
  if (spec.type === 'number') return typeof value === 'number' && !numberFault(spec, value);
  if (spec.type === 'choice') return spec.options.includes(value as string);
  if (spec.type === 'vector') return fitsType(value, vectorType(spec.size));
  return spec.type === 'bool'
    ? typeof value === 'boolean'
    : isText(spec) && typeof value === 'string';
}

/** The parameters of the arena's node, less those that every node of its kind has. */
export function arenaParams(model: NodeSignature): [string, ParamSpec][] {
  return Object.entries(model.params).filter(([name]) => !own(sharedParams(model.kind), name));
}

/** For each of the arena's parameters that would get no fitting value: its name, and why. */
function arenaFaults(node: TeamNode, model: NodeType): [name: string, why: string][] {
  const specs = specsOf(node.params);
  return arenaParams(model).flatMap(([name, wanted]): [string, string][] => {
    const source = sourceOf(node, name);
    const given = source === undefined ? undefined : own(specs, source);
    const fixed = own(node.playsAs?.params ?? {}, name);
    if (source !== undefined && !given) return [[name, `there is no parameter "${source}"`]];
    if (given && !canFeed(given, wanted)) return [[name, `"${source}" is of another type`]];
    if (fixed !== undefined && !canFix(fixed, wanted)) return [[name, 'its value does not fit']];
    const isAlwaysGiven = given && !(given.optional && defaultOf(given) === undefined);
    const mayLack = wanted.optional || (fixed ?? defaultOf(wanted)) !== undefined;
    return isAlwaysGiven || mayLack ? [] : [[name, 'nothing is sure to give it a value']];
  });
}

/** The type keeps the team's name and parameters, so a pack and a game see nothing of the arena's. */
function inArena(node: TeamNode, signature: NodeSignature, model: NodeType): NodeType {
  const params = arenaParams(model).map(([name, spec]) => ({
    name,
    spec,
    source: sourceOf(node, name),
  }));

  function handedOn(args: Args): Args {
    const entries = params.map(({ name, spec, source }) => {
      const fixed = own(node.playsAs?.params ?? {}, name) ?? defaultOf(spec);
      const given = source === undefined ? undefined : own(args, source);
      return [name, given ?? (typeof fixed === 'number' ? new Amount(fixed) : fixed)] as const;
    });
    return { ...args, ...Object.fromEntries(entries) };
  }

  function check(args: Args, site: CheckSite): void {
    for (const { name, spec, source } of params) {
      const given = source === undefined ? undefined : own(args, source);
      const wanted = given === undefined ? undefined : lackOf(given, spec);
      if (!wanted) continue;
      const message = `${node.type} plays as ${model.type}, whose ${name} must be ${wanted}.`;
      return site.error('bad-param', message, `Change ${source}.`, source);
    }
    model.check?.(handedOn(args) as never, site);
  }

  const build = (args: Args, site: Site) => model.build(handedOn(args) as never, site);
  return { ...signature, check, build } as NodeType;
}

/** Completes "must be ..." where one node's argument is not what the arena's parameter takes. */
function lackOf(given: unknown, spec: ParamSpec): string | undefined {
  if (spec.type === 'number') {
    const { key, constant } = given as Amount;
    return key ? undefined : numberFault(spec, constant);
  }
  if (spec.type !== 'key' || !spec.accepts) return undefined;
  const key = given as Slot;
  const implied = spec.accepts.find((type) => !aboutType(type).needsOf);
  if (!key.type && implied) giveType(key, implied);
  const fits = key.type && isAccepted(key.type, spec.accepts);
  return fits ? undefined : `a key of ${spec.accepts.join(' or ')}`;
}
