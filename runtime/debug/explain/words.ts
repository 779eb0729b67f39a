import { fileName, fileStem } from '../../document/paths';
import type { Node, NodeInfo } from '../../engine/template';
import type { Author, Happening } from '../../engine/trace';
import {
  formatValue,
  isVectorType,
  itemTypeOf,
  typedOf,
  typeOfValue,
} from '../../expression/values';
import type { TypeOrName, Value } from '../../expression/values';
import { refOf, type NodeIndex } from '../record/node-index';
import { stepName, type Phrase, type Sentence } from '../protocol';
import type { AgentEvent } from '../wire/events';
import { keyIn, type Snapshot } from './snapshot';

type Write = Extract<Happening, { event: 'write' }>;
type Part = Phrase | Sentence | number;

export const HOSTS = { arena: 'the scene', game: 'the game' };

/** A template tag that makes a sentence of text, links and other sentences. */
export function say(texts: TemplateStringsArray, ...parts: Part[]): Sentence {
  const phrases: Phrase[] = [];
  for (const each of texts.flatMap((text, index) => [text, parts[index] ?? []]).flat()) {
    const phrase = typeof each === 'number' ? String(each) : each;
    const last = phrases.at(-1);
    if (typeof phrase !== 'string' || typeof last !== 'string') phrases.push(phrase);
    else phrases[phrases.length - 1] = last + phrase;
  }
  return phrases.filter((phrase) => phrase !== '');
}

/** Leaves out the empty ones. `last` stands before the last. */
export function joined(parts: readonly Sentence[], between = ' ', last = between): Sentence {
  const full = parts.filter((part) => part.length > 0);
  return full.reduce(
    (all, part, index) =>
      index === 0 ? part : say`${all}${index === full.length - 1 ? last : between}${part}`,
    [],
  );
}

export const listed = (parts: readonly Sentence[]) => joined(parts, ', ', ' and ');

/** A node, followed by its script where its title does not name that. */
export function nodeWords(nodes: NodeIndex, info: NodeInfo): Sentence {
  const node = { text: nodes.titleOf(info), node: refOf(info) };
  const { script } = nodes.paramsOf(info);
  if (typeof script !== 'string') return [node];
  const text = node.text.includes(fileName(script)) ? 'script' : fileName(script);
  return say`${node} (${{ text, script }})`;
}

export function branchWords(nodes: NodeIndex, node: Node): Sentence {
  return nodeWords(nodes, nodes.cardOf(node));
}

export const keyWords = (nodes: NodeIndex, key: string) => ({ text: nodes.keyTitle(key), key });

export function stepWords({ record }: Snapshot, index: number): Phrase {
  const moment = record.momentOf(index);
  return { text: stepName(moment.at), moment };
}

/** Four digits are enough to follow a run by, and keep a changing number still. */
export function shortNumber(value: number): string {
  return String(Math.abs(value) >= 1000 ? Number(value.toFixed(1)) : Number(value.toPrecision(4)));
}

const MOST_ITEMS_SHOWN = 6;

export function valueText(
  value: Value | undefined,
  type: TypeOrName | undefined,
  nameOf: (entity: number) => string,
): string {
  if (value === undefined) return 'unset';
  if (value === null) return 'no entity';
  const typed = type && typedOf(type);
  if (typeof value === 'number')
    return typed?.type === 'entity' ? nameOf(value) : shortNumber(value);
  if (typeof value !== 'object') return typed?.type === 'enum' ? `${value}` : JSON.stringify(value);
  if (typed?.type !== 'list' && isVectorType(typeOfValue(value)))
    return `(${(value as number[]).map(shortNumber).join(', ')})`;
  const item = typed?.item && itemTypeOf(typed);
  const shown = value.slice(0, MOST_ITEMS_SHOWN).map((each) => valueText(each, item, nameOf));
  if (value.length > shown.length) shown.push(`and ${value.length - shown.length} more`);
  return `[${shown.join(', ')}]`;
}

export function valueWords(snapshot: Snapshot, key: string, value: Value | undefined): string {
  return valueText(value, keyIn(snapshot, key), snapshot.nameOf);
}

/** A key as a node reads it: in a subtree that maps it, under both its names. */
export function readKeyWords({ nodes }: Snapshot, key: string, reader?: NodeInfo): Sentence {
  const words = keyWords(nodes, key);
  const aliases = [...((reader && nodes.nodeOf(reader)?.aliases) ?? [])];
  const names = aliases.flatMap(([name, slot]) => (slot.name === key ? name : []));
  if (names.length === 0 || names.includes(words.text)) return [words];
  return say`${words} (${names.join(' and ')} in ${fileStem(reader!.tree)})`;
}

/** Who made the write, or sent the event, of this entry. */
export function authorWords(snapshot: Snapshot, index: number): Sentence {
  const { is, between } = snapshot.record.entries[index]!;
  const { by, byAgent, script } = is as AgentEvent & Author;
  if (!by && script) return [{ text: fileName(script), script }];
  if (!by) return [between === 'hand' ? 'you' : HOSTS[snapshot.host]];
  const node = nodeWords(snapshot.nodes, by);
  if (byAgent === undefined || byAgent === snapshot.agent) return node;
  return say`${snapshot.nameOfAgent(byAgent)}’s ${node}`;
}

/** "Look wrote target, unset → Player", for the entry of a write. */
export function writeWords(snapshot: Snapshot, index: number, reader?: NodeInfo): Sentence {
  const { is } = snapshot.record.entries[index]!;
  if (is.event !== 'write') return [];
  const author = authorWords(snapshot, index);
  const [from, to] = changeTexts(snapshot, is);
  const change = say`wrote ${readKeyWords(snapshot, is.key, reader)}, ${from} → ${to}`;
  return is.during ? say`${author} sent ${is.during}, which ${change}` : say`${author} ${change}`;
}

/** With more digits where the usual few would hide the change. */
function changeTexts(snapshot: Snapshot, { key, previous, value }: Write): [string, string] {
  const [from, to] = [valueWords(snapshot, key, previous), valueWords(snapshot, key, value)];
  if (from !== to || typeof previous !== 'number' || typeof value !== 'number') return [from, to];
  const type = keyIn(snapshot, key);
  return [formatValue(previous, type), formatValue(value, type)];
}

export const ENDINGS = { success: 'succeeded', failure: 'failed', aborted: 'was aborted' } as const;

export function capitalised([first, ...rest]: Sentence): Sentence {
  if (typeof first !== 'string') return first ? [first, ...rest] : [];
  return [first.charAt(0).toUpperCase() + first.slice(1), ...rest];
}
