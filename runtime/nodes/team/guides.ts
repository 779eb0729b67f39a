import { own } from '../../document/json/shape';
import { SUMMARY_PARAM, type TeamNode, type TeamParam } from '../../document/node-types';
import type { Params } from '../../document/tree';
import { NODE_ICONS, type Guides, type NodeGuide } from '../guide';
import type { NodeType } from '../node-type';
import { paramGuide } from '../shared-params';
import { fileName, literal } from '../wording';
import { playsAsBuiltIn } from './specs';
import type { TeamTypes } from './types';

/**
 * A type that plays as a built-in has that one's guide under words of its own. A task has no
 * `outcomes`, since a stand-in says nothing of what else the game's code may answer.
 */
export function teamGuides({ types, definitions }: TeamTypes, builtIns: Guides): NodeGuide[] {
  return [...definitions.values()].map((node) => guideOf(node, types.get(node.type)!, builtIns));
}

function guideOf(node: TeamNode, type: NodeType, builtIns: Guides): NodeGuide {
  const played = playsAsBuiltIn(node.kind) && node.playsAs && builtIns.get(node.playsAs.type);
  const model = played && played.node.kind === type.kind ? played : undefined;
  const params = Object.keys(type.params).flatMap((name) => {
    const param = node.params.find((it) => it.name === name);
    if (!param) return model ? [[name, paramGuide(model, name)] as const] : [];
    const { title, help = '', unit } = param;
    return [[name, { title: title || usualTitle(node, name), help, unit }] as const];
  });
  return {
    ...model,
    presets: undefined,
    node: type,
    title: node.title || inWords(node.type),
    group: node.group || 'Team',
    icon: NODE_ICONS.find((icon) => icon === node.icon) ?? 'puzzle',
    help: node.help || howItPlays(node, model),
    aliases: [node.type],
    params: Object.fromEntries(params),
    timed:
      node.kind === 'task' &&
      !node.script &&
      !node.playsAs &&
      !node.standIn?.secondsFrom &&
      (node.standIn?.seconds ?? 0) > 0,
    summary: (given) =>
      node.summary ? filledIn(node, type, given) : summaryOf(node, given, model),
  };
}

/** The fields that the Properties panel shows for a node of any type. */
const NODE_FIELDS = ['Name', 'Weight', 'Comment', 'Disabled'];

/** A parameter called `name` is "Stance name" on a Stance, to tell it from the node's own name. */
function usualTitle(node: TeamNode, param: string): string {
  const words = inWords(param);
  if (!NODE_FIELDS.includes(words)) return words;
  return `${node.title || inWords(node.type)} ${words.toLowerCase()}`;
}

/** "Take Cover" for `TakeCover`, "Max range" for `max_range`. */
function inWords(name: string): string {
  const spaced = name.replace(/(\p{Ll}|\d)(\p{Lu})/gu, '$1 $2').replace(/[_\s]+/g, ' ');
  const words = /^\p{Ll}/u.test(name) ? spaced.toLowerCase() : spaced;
  return words.trim().replace(/^./u, (first) => first.toUpperCase());
}

function howItPlays({ kind, script, playsAs }: TeamNode, model: NodeGuide | undefined): string {
  if (kind === 'composite') return `Plays as a ${model?.title ?? 'Sequence'}.`;
  if (kind === 'decorator') {
    return model ? `Plays as ${model.title}.` : 'Answers what its branch answers.';
  }
  if (script) return `Runs ${script}.`;
  return `The game supplies this ${kind}. Here ${playsAs ? inWords(playsAs.type) : 'a stand-in'} plays it.`;
}

/** Text goes without quotes, and a tree by its name. */
function plainly(value: unknown, isPath: boolean): string {
  if (typeof value !== 'string') return literal(value);
  return isPath ? fileName(value) : value;
}

function shownValue(value: unknown, { type, of }: Pick<TeamParam, 'type' | 'of'>): string {
  if (type !== 'list' || !Array.isArray(value)) return plainly(value, type === 'tree');
  return value.map((item) => plainly(item, of === 'tree')).join(', ') || 'none';
}

/** The type's own `summary`, with each parameter's value in place of its name. */
function filledIn({ summary, params }: TeamNode, type: NodeType, given: Params): string {
  return summary!.replace(SUMMARY_PARAM, (braced, name: string) => {
    if (!own(type.params, name)) return braced;
    return shownValue(own(given, name), params.find((it) => it.name === name) ?? { type: 'text' });
  });
}

/** The first few parameters that have a value. A row has no title above it, so it leads with one. */
function summaryOf(node: TeamNode, given: Params, model: NodeGuide | undefined): string {
  const parts = node.params.flatMap(({ name, type, of, title, unit }) => {
    const value = own(given, name);
    const label = (title || inWords(name)).toLowerCase();
    if (value === undefined || value === '' || value === false) return [];
    if (value === true) return label;
    if (Array.isArray(value) && value.length === 0) return [];
    const shown = type === 'text' ? literal(value) : shownValue(value, { type, of });
    // A key that is named after its parameter is said once.
    if (shown === label) return label;
    return `${label} ${shown}${unit && typeof value === 'number' ? ` ${unit}` : ''}`;
  });
  const line = [model?.summary?.(given) || [], parts.slice(0, 3)].flat().join(', ');
  const isRow = node.kind !== 'task' && node.kind !== 'composite';
  return isRow && line ? `${node.title || inWords(node.type)}: ${line}` : line;
}
