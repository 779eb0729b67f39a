import { own } from '../../document/json/shape';
import type { NodeTypesDocument, TeamNode } from '../../document/node-types';
import { hasErrors, type Problem } from '../../document/problem';
import { defaultOf, type NodeSignature, type ParamSpec } from '../../document/signature';
import { Amount } from '../../engine/behaviour';
import { completed } from '../arena-names';
import { customType, type GameCode } from '../custom';
import { sequence } from '../composites/sequence';
import type { NodeType, NodeTypes } from '../node-type';
import { PASS_THROUGH } from '../operations';
import { idle } from '../tasks/idle';
import { waiting } from '../tasks/waiting';
import { checkTeamNode, isTaken, playedAs } from './check';
import type { ArenaPlay } from './in-arena';
import { sharedParams } from '../shared-params';
import { playsAsBuiltIn, specsOf } from './specs';

/** A project's `*.nodes.json` files, by path. */
export type TeamFiles = ReadonlyMap<string, NodeTypesDocument>;

export interface Implementations {
  /** The game's own code, by node type. */
  readonly code?: ReadonlyMap<string, GameCode>;
  /** Makes a type that runs the Lua script at this path. */
  readonly scripted?: (signature: NodeSignature, script: string) => NodeType;
  /** The arena's node types. A game has none. */
  readonly arena?: ArenaPlay;
}

export interface TeamTypes {
  /** One with a fault is here too, so that its nodes show, but a tree that uses it is refused. */
  readonly types: NodeTypes;
  readonly definitions: ReadonlyMap<string, TeamNode>;
  readonly problems: Problem[];
}

/** Where a name is given twice, a reserved built-in keeps it, and then the first file by path. */
export function teamTypes(
  files: TeamFiles,
  builtIns: NodeTypes,
  implementations: Implementations = {},
): TeamTypes {
  const types = new Map<string, NodeType>();
  const definitions = new Map<string, TeamNode>();
  const homes = new Map<string, string>();
  const problems: Problem[] = [];
  for (const file of [...files.keys()].sort()) {
    files.get(file)!.nodes.forEach((node, index) => {
      const code = implementations.code?.get(node.type);
      const { arena } = implementations;
      const context = { file, index, builtIns, arena, code, earlierFile: homes.get(node.type) };
      const found = checkTeamNode(node, context);
      problems.push(...found);
      if (node.type.trim() === '' || isTaken(node.type, builtIns) || homes.has(node.type)) return;
      const described = typeOf(node, builtIns, implementations);
      const type = code ? completed(described, file) : described;
      const message = `The node type "${node.type}" has an error in ${file}.`;
      types.set(node.type, hasErrors(found) ? refusing(type, message, 'Mend it there.') : type);
      definitions.set(node.type, node);
      homes.set(node.type, file);
    });
  }
  return { types, definitions, problems };
}

function typeOf(
  node: TeamNode,
  builtIns: NodeTypes,
  { code, scripted, arena }: Implementations,
): NodeType {
  const { type, kind, script } = node;
  if (playsAsBuiltIn(kind)) return playing(node, builtIns);
  const signature = { type, kind, params: { ...specsOf(node.params), ...sharedParams(kind) } };
  const game = code?.get(type);
  if (game?.kind === kind) return customType(signature, game);
  const model = arena?.modelOf(node);
  if (!script) return model ? arena!.typeOf(node, signature, model) : standIn(node, signature);
  const message = `${type} runs the script ${script}, and Lua is not in use.`;
  const remedy = 'Use espalier/lua, or give the type code of its own.';
  return scripted?.(signature, script) ?? refusing(standIn(node, signature), message, remedy);
}

function standIn({ standIn: given }: TeamNode, signature: NodeSignature): NodeType {
  const { result = 'success', seconds = 0, secondsFrom = '' } = given ?? {};
  if (signature.kind === 'service') {
    return { ...signature, kind: 'service', build: () => ({ run() {} }) };
  }
  if (signature.kind === 'condition') {
    return { ...signature, kind: 'condition', build: () => ({ test: () => result === 'success' }) };
  }
  if (result === 'running') return { ...idle, ...signature } as NodeType;
  const timeIn = (args: Record<string, unknown>) =>
    (own(args, secondsFrom) as Amount | undefined) ?? new Amount(seconds);
  return { ...signature, kind: 'task', build: (args) => waiting(timeIn(args), result) };
}

/** The built-in under the team's name. It keeps its parameters, with the team's defaults. */
function playing(node: TeamNode, builtIns: NodeTypes): NodeType {
  const model: NodeType =
    playedAs(node, builtIns) ?? (node.kind === 'composite' ? sequence : PASS_THROUGH);
  // A parameter that the built-in gained later does not take over a team's own of that name.
  const isOwn = ([name, { since }]: [string, ParamSpec]) =>
    since !== undefined && node.params.some((param) => param.name === name);
  const specs = Object.entries(model.params);
  const fixed = specs
    .filter(isOwn)
    .map(
      ([name, spec]) => [name, own(node.playsAs?.params ?? {}, name) ?? defaultOf(spec)] as const,
    );
  const inherited = specs
    .filter((it) => !isOwn(it))
    .map(([name, spec]) => {
      const usual =
        node.params.find((param) => param.name === name)?.default ??
        own(node.playsAs?.params ?? {}, name);
      return [
        name,
        usual === undefined ? spec : ({ ...spec, default: usual } as ParamSpec),
      ] as const;
    });
  const params = { ...specsOf(node.params), ...Object.fromEntries(inherited) };
  return {
    ...model,
    playsAs: model,
    type: node.type,
    params,
    fixedArgs: Object.fromEntries(fixed),
  };
}

function refusing(type: NodeType, message: string, remedy: string): NodeType {
  return { ...type, check: (_args, site) => site.error('unusable-type', message, remedy) };
}
