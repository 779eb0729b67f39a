import { ARENA, ARENA_GUIDES } from '../../runtime/arena/nodes/list';
import { BUILT_IN, catalogueOf } from '../../runtime/catalogue';
import { own } from '../../runtime/document/json/shape';
import type {
  NodeTypesDocument,
  PlaysAs,
  TeamNode,
  TeamParam,
} from '../../runtime/document/node-types';
import type { Problem } from '../../runtime/document/problem';
import { isDecoratorKind, type NodeKind } from '../../runtime/document/signature';
import type { NodeGuide } from '../../runtime/nodes/guide';
import { playedAs } from '../../runtime/nodes/team/check';
import { arenaParams, canFeed } from '../../runtime/nodes/team/in-arena';
import { defaultFault, playsAsBuiltIn, specsOf } from '../../runtime/nodes/team/specs';
import type { TeamFiles } from '../../runtime/nodes/team/types';
import { patched } from '../../runtime/project/edit/rewrite';
import { withParamRenamed } from '../../runtime/project/refactor/rename-type';
import { renamedOptions } from '../../runtime/project/refactor/renamed-options';

/** What a type of this kind can play as: a built-in, or for a task or service one of the arena's. */
export function modelsFor(kind: NodeKind): NodeGuide[] {
  if (!playsAsBuiltIn(kind)) return ARENA_GUIDES.filter(({ node }) => node.kind === kind);
  return [...BUILT_IN.guides.values()].filter(({ node }) =>
    kind === 'decorator' ? isDecoratorKind(node.kind) : node.kind === kind,
  );
}

/** Each key that the arena's node needs comes from the first of the team's parameters that can give it. */
export function playingInArena(node: TeamNode, type: string): PlaysAs | undefined {
  const model = ARENA.get(type);
  if (!model) return undefined;
  const unused = new Map(
    Object.entries(specsOf(node.params)).filter(([name]) => !own(model.params, name)),
  );
  const from = arenaParams(model).flatMap(([name, spec]) => {
    if (spec.type !== 'key' || spec.optional || node.params.some((it) => it.name === name))
      return [];
    const [source] = [...unused].find(([, given]) => canFeed(given, spec)) ?? [];
    return source !== undefined && unused.delete(source) ? [[name, source] as const] : [];
  });
  return from.length > 0 ? { type, from: Object.fromEntries(from) } : { type };
}

/** With a new name for the parameter at `param`, or else for the type itself. */
export function withName(node: TeamNode, name: string, param?: number): TeamNode {
  if (param === undefined) return { ...node, type: name };
  const params = node.params.map((it, at) => (at === param ? { ...it, name } : it));
  return { ...withParamRenamed(node, node.params[param]!.name, name), params };
}

/** Drops what the new kind has no use for. */
export function withKind(node: TeamNode, kind: NodeKind): TeamNode {
  const next = patched(node, { kind });
  if (next === node) return node;
  const fails = kind === 'condition' && node.standIn?.result === 'failure';
  return patched(next, {
    playsAs: playsAsBuiltIn(kind) && playedAs(next, BUILT_IN.types) ? node.playsAs : undefined,
    script: playsAsBuiltIn(kind) ? undefined : node.script,
    standIn: kind === 'task' ? node.standIn : fails ? { result: 'failure' } : undefined,
  });
}

/** A patch to an inner object, which goes away once it says nothing. */
export function patchedOrNone<T extends object>(old: T | undefined, patch: Partial<T>) {
  const next = patched(old ?? ({} as T), patch);
  return Object.keys(next).length > 0 ? next : undefined;
}

function withoutMisfit(param: TeamParam): TeamParam {
  return defaultFault(param) ? patched(param, { default: undefined }) : param;
}

/** Keeps the members that the new type also has. An enum or a list is of `of`. */
export function withParamType(param: TeamParam, type: TeamParam['type'], of?: string): TeamParam {
  const numeric = type === 'number' || type === 'int';
  return withoutMisfit(
    patched(param, {
      type,
      of,
      ...(!numeric && { min: undefined, max: undefined, unit: undefined }),
      ...(type !== 'key' && { access: undefined, accepts: undefined }),
      ...(['bool', 'choice', 'list'].includes(type) && { optional: undefined }),
      options: type === 'choice' ? (param.options ?? ['first', 'second']) : undefined,
    }),
  );
}

/** From text with one option a line. The default follows an option that is renamed. */
export function withOptions(param: TeamParam, text: string): TeamParam {
  const options = [...new Set(text.split('\n').map((option) => option.trim()))].filter(Boolean);
  const renamed = renamedOptions(param.options ?? [], options).get(param.default as string);
  return withoutMisfit(patched(param, { options, default: renamed ?? param.default }));
}

function withNode(document: NodeTypesDocument, before: TeamNode, after: TeamNode) {
  return { ...document, nodes: document.nodes.map((node) => (node === before ? after : node)) };
}

/** The first error that replacing a type would bring, in the project check's own words. */
export function faultOfChange(files: TeamFiles, before: TeamNode, after: TeamNode) {
  const errorsIn = (all: TeamFiles) =>
    catalogueOf(all).problems.filter(({ severity }) => severity === 'error');
  const placeOf = ({ code, file, path }: Problem) => `${code} ${file} ${path}`;
  const known = new Set(errorsIn(files).map(placeOf));
  const changed = new Map([...files].map(([path, it]) => [path, withNode(it, before, after)]));
  const fresh = errorsIn(changed).find((problem) => !known.has(placeOf(problem)));
  return fresh && `${fresh.message} ${fresh.remedy}`;
}
