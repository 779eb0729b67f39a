import type { NodeInfo } from '../../engine/template';
import type { Happening } from '../../engine/trace';
import type { Sentence } from '../protocol';
import { placeOf } from '../record/node-index';
import type { Snapshot } from './snapshot';
import { listed, say } from './words';

const MOST_NAMED = 4;

export const isToken = ({ nodes }: Snapshot, info: NodeInfo) =>
  nodes.traitsOf(info).decidesBy === 'token';

/** The latest entry before `end`, and not before `start`, in which this Token did not pass; else -1. */
export function tokenRefusal({ record }: Snapshot, info: NodeInfo, end: number, start = 0): number {
  const isOwn = (is: Happening) => is.event === 'token' && placeOf(is.node) === placeOf(info);
  return record.findBefore(end, isOwn, start);
}

/** "Rifleman A and Sniper hold the token", for the entry of such a refusal. Nothing if nobody did. */
export function holdersWords(snapshot: Snapshot, index: number, tense: 'now' | 'then'): Sentence {
  const is = snapshot.record.entries[index]?.is;
  if (is?.event !== 'token' || is.holders.length === 0) return [];
  const { length } = is.holders;
  const shown = length > MOST_NAMED ? MOST_NAMED - 1 : length;
  const names = is.holders.slice(0, shown).map((agent) => [snapshot.nameOfAgent(agent)]);
  if (shown < length) names.push([`${length - shown} others`]);
  const verb = tense === 'then' ? 'held' : length === 1 ? 'holds' : 'hold';
  return say`${listed(names)} ${verb} the token`;
}
