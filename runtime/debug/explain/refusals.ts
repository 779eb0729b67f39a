import { isBinding } from '../../document/signature';
import type { Node, NodeInfo } from '../../engine/template';
import { namesIn } from '../../expression/uses';
import { plainText, type RefusalView } from '../protocol';
import { baseOf, chainOf, placeOf, topOf } from '../record/node-index';
import { falseClause } from './false-clause';
import { isWaiting } from './holds';
import { keyIn, latestNote, valueAt, type Snapshot } from './snapshot';
import { holdersWords, isToken, tokenRefusal } from './tokens';
import { valueText } from './words';

// What a row has room to say of a test that said no. `why-not.ts` tells the whole of it.

/** For the entry of a refusal. Nothing if its branch has been tried again since. */
export function refusalAt(snapshot: Snapshot, info: NodeInfo, index: number) {
  const { nodes, latest, running } = snapshot;
  const node = nodes.nodeOf(info);
  if (!node) return undefined;
  const branch = topOf(node);
  const isLater = (it: Node) =>
    snapshot.record.entries[latest.ended.get(placeOf(it.info)) ?? -1]?.is.event === 'refuse' &&
    latest.ended.get(placeOf(it.info))! > index;
  const entered = latest.entered.get(placeOf(baseOf(node).info)) ?? -1;
  if (entered > index || chainOf(branch).some(isLater)) return undefined;

  const waits =
    branch.observers.some((it) => latestNote(snapshot, 'wait', it.info) > index) &&
    isWaiting(snapshot, branch);
  // An observer tests each new value, and leaves no event while its answer stays the same.
  const siblings = branch.parent?.children ?? [];
  const observes =
    node.abortsLower &&
    siblings.some((it) => it.index > branch.index && running.has(placeOf(it.info)));
  const view: RefusalView = {
    ...readingOf(snapshot, node, observes && !waits ? undefined : index),
    ...(isToken(snapshot, info) && takenAt(snapshot, info)),
    ...(waits && { waits }),
  };
  return view;
}

/** The values that a test read at an entry, or with none those of the moment. */
function readingOf(snapshot: Snapshot, { info, aliases }: Node, index: number | undefined) {
  const { nodes } = snapshot;
  function lookUp(written: string) {
    const name = aliases?.get(written)?.name ?? written;
    const key = keyIn(snapshot, name);
    return key && index !== undefined ? { ...key, value: valueAt(snapshot, name, index) } : key;
  }
  const expression = nodes.expressionOf(info);
  const isPlain = expression !== '' && nodes.paramsOf(info).invert !== true;
  const clause = isPlain ? falseClause(expression, lookUp) : expression;
  const writtenName = (name: string) =>
    [...(aliases ?? [])].find(([, slot]) => slot.name === name)?.[0] ?? name;
  const names = clause
    ? namesIn(clause).flatMap((use) => (use.of === 'key' && !use.isElsewhere ? use.name : []))
    : nodes.keysReadBy(info).map(writtenName);
  const values = [...new Set(names)].flatMap((name) => {
    const key = lookUp(name);
    return key ? [[name, valueText(key.value, key, snapshot.nameOf)] as const] : [];
  });
  return { values, ...(clause !== expression && { clause }) };
}

function takenAt(snapshot: Snapshot, info: NodeInfo): Pick<RefusalView, 'token'> {
  const index = tokenRefusal(snapshot, info, snapshot.count);
  const is = snapshot.record.entries[index]?.is;
  if (is?.event !== 'token') return {};
  const holders = plainText(holdersWords(snapshot, index, 'then'));
  return { token: { taken: is.holders.length, of: tokenCount(snapshot, info), holders } };
}

/** How many may hold a Token at once. */
export function tokenCount(snapshot: Snapshot, info: NodeInfo): number {
  const { count } = snapshot.nodes.paramsOf(info);
  if (!isBinding(count)) return Number(count);
  const name = snapshot.nodes.nodeOf(info)?.aliases?.get(count.key)?.name ?? count.key;
  return Number(keyIn(snapshot, name)?.value ?? 0);
}
