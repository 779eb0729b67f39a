import { own } from '../document/json/shape';
import { normalisePath } from '../document/paths';
import type { Problem } from '../document/problem';
import { defaultOf, type ParamSpec } from '../document/signature';
import { nearMiss, respell } from '../document/spelling';
import type { TreeSource } from '../engine/api';
import type { TreePath } from '../engine/names';
import { missingTree } from '../linker/link';
import type { NodeParams } from '../nodes/custom';
import { isReserved } from '../nodes/reserved';
import { sharedParams } from '../nodes/shared-params';
import { needsOf, registryOf, type CodeKind, type Description, type Use } from './needs';

interface NeedsOptions {
  /** The trees that the game runs, whose subtrees count too. Left out, all of them. */
  readonly trees?: readonly TreePath[];
}

type Finding = readonly [Problem['severity'], code: string, message: string, remedy: string];

const methodFor = (kind: CodeKind) => (kind === 'task' ? 'action' : kind);

const nearName = (name: string, names: readonly string[]) =>
  respell(name, names) ?? nearMiss(name, names);

/**
 * Holds the code that is registered with a `Pack` or a `Library` against what its trees need. An error
 * would make a node fail, stand in, or read the wrong value. With no problems, the two agree.
 */
export function checkNeeds(source: TreeSource, options: NeedsOptions = {}): Problem[] {
  const registry = registryOf(source);
  const { code, plugins } = registry;
  const { descriptions, uses, reach } = needsOf(registry);
  const asked = options.trees?.map((path) => normalisePath(path) ?? path) ?? [...uses.keys()];
  const problems = asked.filter((path) => !uses.has(path)).map(missingTree);
  const note = (place: Pick<Problem, 'file' | 'node'>, ...found: Finding[]) => {
    for (const [severity, code, message, remedy] of found)
      problems.push({ severity, code, file: place.file, node: place.node, message, remedy });
  };

  const everUsed = new Set([...uses.values()].flat().map(({ type }) => type));
  const unused = new Set([...code.keys()].filter((type) => !everUsed.has(type)));
  const seen = new Set<string>();
  for (const use of [...reach(asked)].flatMap((path) => uses.get(path) ?? [])) {
    const { type } = use;
    const [described, game] = [descriptions.get(type), code.get(type)];
    const kind = described?.kind ?? use.kind;
    if (game?.code.params && !described) note(use, ...ignoredValues(use, game.code.params));
    if (seen.has(type)) continue;
    seen.add(type);

    if (game && game.kind !== kind) {
      const message = `${type} is a ${kind}, but the game's code for it is a ${game.kind}.`;
      note(use, ['error', 'wrong-kind', message, `Register it with ${methodFor(kind)}.`]);
    } else if (game) {
      if (described && game.code.params)
        note(described, ...differences(type, described, game.code.params));
    } else if (described?.script || isReserved(type)) {
      if (plugins.length > 0) continue;
      const message = `${type} runs a script, and Lua is not in use.`;
      note(use, ['error', 'no-code', message, 'Use luaNodes from espalier/lua.']);
    } else if (!plugins.some(({ nodes }) => nodes.some((node) => node.type === type))) {
      const near = nearName(type, [...unused]);
      if (near) unused.delete(near);
      const remedy = near
        ? `There is code for "${near}", which no tree uses. Rename that.`
        : `Register it with ${methodFor(kind)}.`;
      note(use, ['error', 'no-code', `The game has no code for the ${kind} "${type}".`, remedy]);
    }
  }
  for (const type of unused) {
    const message = `No tree uses the game's code for "${type}".`;
    const file = descriptions.get(type)?.file ?? 'code';
    note({ file }, ['warning', 'unused-code', message, 'Use it in a tree, or remove it.']);
  }
  return problems;
}

/** Where no file describes a type, the code's `params` do. */
function ignoredValues({ type, kind, given }: Use, params: NodeParams): Finding[] {
  const names = Object.keys(params);
  return given
    .filter((name) => !names.includes(name) && !own(sharedParams(kind), name))
    .map((name) => {
      const near = nearName(name, names);
      const message = `The code for ${type} has no parameter "${name}", so this node's value is lost.`;
      const remedy = near ? `The code has "${near}". Rename one.` : 'Add it to the code’s params.';
      return ['error', 'param-differs', message, remedy];
    });
}

function differences(type: string, { params: specs }: Description, params: NodeParams): Finding[] {
  const unlisted = new Set(Object.keys(specs).filter((name) => !Object.hasOwn(params, name)));
  const found: Finding[] = [];
  const differ = (severity: Problem['severity'], message: string, remedy: string) =>
    found.push([severity, 'param-differs', message, remedy]);

  for (const [name, value] of Object.entries(params)) {
    const spec = own(specs, name);
    const subject = `The parameter "${name}" of ${type}`;
    const [ours, theirs] = [value, spec && defaultOf(spec)].map((it) => JSON.stringify(it));
    if (!spec) {
      const near = nearName(name, [...unlisted]);
      if (near) unlisted.delete(near);
      const remedy = near ? `The project has "${near}". Rename one.` : 'Describe it, or remove it.';
      differ('error', `${subject} is only in the code, which will get undefined.`, remedy);
    } else if (formOf(value) !== formFor(spec)) {
      const message = `${subject} is ${formFor(spec)} in the project, and ${formOf(value)} in the code.`;
      differ('error', message, 'Change one of the two.');
    } else if (theirs === undefined && spec.optional) {
      const message = `${subject} is optional in the project, so the code may get undefined and not ${ours}.`;
      differ('warning', message, 'Give it a default there.');
    } else if (theirs !== undefined && theirs !== ours) {
      const message = `${subject} has the default ${theirs} in the project, which counts, and ${ours} in the code.`;
      differ('warning', message, 'Make them the same.');
    }
  }
  for (const name of unlisted) {
    const message = `The parameter "${name}" of ${type} is not in the code's params, so a designer's values may do nothing.`;
    differ('warning', message, 'Add it to the code, or remove it from the project.');
  }
  return found;
}

function formOf(value: NodeParams[string]): string {
  if (typeof value === 'object') return 'an array';
  if (typeof value === 'string') return 'text';
  return typeof value === 'number' ? 'a number' : 'a boolean';
}

/** What the code is given for it. Names of keys, events, trees and options all come as text. */
function formFor(spec: ParamSpec): string {
  if (spec.type === 'number') return formOf(0);
  if (spec.type === 'bool') return formOf(false);
  const isList = spec.type === 'keys' || (spec.type === 'literal' && spec.declared.type === 'list');
  return formOf(isList || spec.type === 'vector' ? [] : '');
}
