import { ARENA } from '../../arena/nodes/list';
import { own } from '../../document/json/shape';
import { readScript } from '../../document/lua/names';
import type { NodeTypesDocument, TeamNode } from '../../document/node-types';
import { fileKind } from '../../document/paths';
import type { TreeDocument, TreeNode } from '../../document/tree';
import { arenaModel, arenaParams, sourceOf } from '../../nodes/team/in-arena';
import { playsAsBuiltIn } from '../../nodes/team/specs';
import { patched } from '../edit/rewrite';
import { hitAt, partsAround, type Hit } from '../index/hits';
import { spotsIn } from '../index/in-script';
import type { ProjectIndex } from '../index/project-index';
import { mapNodes } from '../keys/map-nodes';
import { mapEntries } from '../keys/mentions';
import { filesUsedBy } from './files-used';
import { Refusal, type Rewrite } from './rewrite';

export interface TypeRenaming {
  readonly from: string;
  readonly to: string;
}

export interface ParamRenaming extends TypeRenaming {
  readonly type: string;
}

/** Renames one of the team's node types, in its definition and on every node. */
export function renameType(index: ProjectIndex, { from, to }: TypeRenaming): Rewrite {
  if (to.trim() === '' || to === from) throw new Refusal('Enter another name for the node type.');
  const { guides, definitions } = index.files.catalogue();
  if (definitions.has(to)) throw new Refusal(`There is already a node type called "${to}".`);
  const shown = { parts: ['', from, ''], becomes: to };
  const definition = redefine(index, from, shown, (node, all) =>
    all.some(({ type }) => type === to) ? node : { ...node, type: to },
  );
  // A team's type takes the place of the arena's type of the same name.
  const user = [...index.filesNaming('type', to)].sort().find((it) => fileKind(it) === 'tree');
  if (user && guides.has(to)) {
    throw new Refusal(`${user} uses the arena's node type "${to}", which this one would replace.`);
  }
  return {
    title: `Rename node type ${from} to ${to}`,
    paths: index.filesNaming('type', from),
    clues: [from],
    types: definition.types,
    change(path, document, report) {
      if (fileKind(path) !== 'tree') return definition.change(path, document, report);
      return mapNodes(document as TreeDocument, (node) => {
        if (node.type !== from) return node;
        report.change(hitAt({ node }, guides, shown));
        return { ...node, type: to };
      });
    },
  };
}

/** Renames a parameter of one of the team's node types. Its script is not changed, but listed. */
export function renameParam(index: ProjectIndex, { type, from, to }: ParamRenaming): Rewrite {
  if (to.trim() === '' || to === from) throw new Refusal('Enter another name for the parameter.');
  const { guides, types } = index.files.catalogue();
  const has = (node: TeamNode, name: string) => node.params.some((it) => it.name === name);
  const shown = { parts: ['', from, ''], becomes: to };
  const definition = redefine(index, type, shown, (node) => {
    if (!has(node, from) || has(node, to)) return node;
    const params = node.params.map((it) => (it.name === from ? { ...it, name: to } : it));
    return { ...withParamRenamed(node, from, to), params };
  });
  const { node: defined } = definition;
  if (!has(defined, from)) throw new Refusal(`${type} has no parameter called "${from}".`);
  if (has(defined, to)) throw new Refusal(`${type} already has a parameter called "${to}".`);
  const model = playsAsBuiltIn(defined.kind) ? types.get(defined.playsAs?.type ?? '') : undefined;
  // A parameter goes to the built-in that its type plays as, if that has one of the same name.
  const goesTo = (name: string) => model && own(model.params, name) && model.type;
  const tag = goesTo(to)
    ? `goes to ${goesTo(to)} as its ${to}`
    : goesTo(from) && `no longer goes to ${goesTo(from)}`;
  const scripts = filesUsedBy(index, defined.script ? [defined.script] : []);
  const sets = (node: TreeNode, name: string) => own(node.params ?? {}, name) !== undefined;

  return {
    title: `Rename parameter ${from} to ${to}`,
    paths: [...index.filesNaming('type', type), ...scripts],
    clues: [type],
    types: definition.types,
    change(path, document, report) {
      if (fileKind(path) === 'script' && scripts.has(path))
        membersIn(document as string, from).forEach((hit) => report.review(hit));
      if (fileKind(path) !== 'tree') return definition.change(path, document, report);
      return mapNodes(document as TreeDocument, (node) => {
        if (node.type !== type) return node;
        // A node that leaves the parameter out runs differently too, by the default.
        if (tag) report.review(hitAt({ node }, guides, { parts: ['', from, ''], tag }));
        if (!sets(node, from)) return node;
        const hit = hitAt({ node, member: ['params', from] }, guides, { ...shown, tag });
        if (sets(node, to))
          throw new Refusal(`"${hit.label}" in ${path} already has a value for "${to}".`);
        report.change(hit);
        const params = mapEntries(node.params!, (name, it) => [name === from ? to : name, it]);
        return { ...node, params };
      });
    },
  };
}

/** The type's summary, its stand-in's time and what it hands the arena's node follow a parameter's new name. */
export function withParamRenamed(node: TeamNode, from: string, to: string): TeamNode {
  const { summary, standIn, playsAs } = node;
  const model = arenaModel(node, ARENA);
  const sources = (model ? arenaParams(model) : []).flatMap(([name]) => {
    const source = sourceOf(node, name);
    const now = source === from ? to : source;
    return now === undefined || now === name ? [] : [[name, now] as const];
  });
  const handed = sources.length > 0 ? Object.fromEntries(sources) : undefined;
  return patched(node, {
    summary: summary?.replaceAll(`{${from}}`, () => `{${to}}`),
    standIn: standIn?.secondsFrom === from ? { ...standIn, secondsFrom: to } : standIn,
    playsAs: model ? patched(playsAs!, { from: handed }) : playsAs,
  });
}

/** A change to the definition that is in force, and the types that there will then be. */
function redefine(
  { files }: ProjectIndex,
  type: string,
  shown: Pick<Hit, 'parts' | 'becomes'>,
  edit: (node: TeamNode, all: readonly TeamNode[]) => TeamNode,
) {
  const { definitions, guides, problems } = files.catalogue();
  const node = definitions.get(type);
  if (!node) throw new Refusal(`No file of this project defines a node type called "${type}".`);
  const all = files.all('nodeTypes');
  const [home, before] = [...all].find(([, { nodes }]) => nodes.includes(node))!;

  function edited(document: NodeTypesDocument, report?: (hit: Hit) => void): NodeTypesDocument {
    const { nodes } = document;
    const at = nodes.findIndex((it) => it.type === type);
    const next = nodes[at] && edit(nodes[at], nodes);
    if (!next || next === nodes[at]) return document;
    const spot = { member: ['nodes', at], label: next.title || type };
    report?.(hitAt(spot, guides, { ...shown, tag: 'declares' }));
    return { ...document, nodes: nodes.with(at, next) };
  }

  const after = files.catalogueOf(new Map(all).set(home, edited(before)));
  const placeOf = ({ code, file, path }: (typeof problems)[number]) => `${code} ${file} ${path}`;
  const known = new Set(problems.map(placeOf));
  const fault = after.problems.find((it) => it.severity === 'error' && !known.has(placeOf(it)));
  if (fault) throw new Refusal(fault.message);
  const change: Rewrite['change'] = (path, document, report) =>
    path === home ? edited(document as NodeTypesDocument, report.change) : document;
  return { node, types: after.types, change };
}

/** Where a script has `.name` or the name in quotes. `Params` itself may go by another name. */
function membersIn(script: string, name: string): Hit[] {
  const spotOf = spotsIn(script);
  const code = readScript(script).tokens.filter(({ kind }) => kind !== 'comment');
  return code.flatMap((token, i) => {
    if (token.text !== name || (token.kind !== 'string' && code[i - 1]?.text !== '.')) return [];
    const spot = spotOf(token);
    const parts = partsAround(spot, new Map(), name);
    return hitAt(spot, new Map(), { parts, tag: 'mentions' });
  });
}
