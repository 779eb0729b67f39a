import { BUILT_IN, catalogueOf } from '../../runtime/catalogue';
import type { NodeTypesDocument, TeamNode, TeamParam } from '../../runtime/document/node-types';
import type { Problem } from '../../runtime/document/problem';
import { isDecoratorKind, type NodeKind } from '../../runtime/document/signature';
import type { NodeGuide } from '../../runtime/nodes/guide';
import { playedAs } from '../../runtime/nodes/team/check';
import { defaultFault, playsAsBuiltIn } from '../../runtime/nodes/team/specs';
import type { TeamFiles } from '../../runtime/nodes/team/types';
import { patched } from '../../runtime/project/edit/rewrite';
import { renamedOptions } from '../../runtime/project/refactor/renamed-options';

/** The built-ins that a composite or decorator can play as. */
export function modelsFor(kind: NodeKind): NodeGuide[] {
  return [...BUILT_IN.guides.values()].filter(({ node }) =>
    kind === 'decorator' ? isDecoratorKind(node.kind) : node.kind === kind,
  );
}

/** With a new name for the parameter at `param`, or else for the type itself. */
export function withName(node: TeamNode, name: string, param?: number): TeamNode {
  if (param === undefined) return { ...node, type: name };
  return { ...node, params: node.params.map((it, at) => (at === param ? { ...it, name } : it)) };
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

/** Keeps the members that the new type also has. */
export function withParamType(param: TeamParam, type: TeamParam['type']): TeamParam {
  const numeric = type === 'number' || type === 'int';
  return withoutMisfit(
    patched(param, {
      type,
      ...(!numeric && { min: undefined, max: undefined, unit: undefined }),
      ...(type !== 'key' && { access: undefined, accepts: undefined }),
      ...((type === 'bool' || type === 'choice') && { optional: undefined }),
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
