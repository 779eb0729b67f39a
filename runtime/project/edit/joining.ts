import { withWrites, writesOf } from '../../document/event-writes';
import type { EventDeclaration, TreeDocument } from '../../document/tree';
import { declare } from '../keys/declarations';
import { mapShared } from '../keys/mentions';

/**
 * Adds the declarations of `source` to a tree. An event that both declare makes the tree's writes
 * and then those of `source`. It can write a key only once, so where they differ one `prevails`.
 */
export function withDeclarations(
  tree: TreeDocument,
  source: TreeDocument,
  prevails: 'tree' | 'source',
): TreeDocument {
  let result = tree;
  for (const key of source.keys) result = declare(result, 'key', key);
  for (const event of source.events) {
    const join = (own: EventDeclaration) =>
      own.name === event.name ? joinedEvent(own, event, prevails) : own;
    const events = mapShared(result.events, join);
    result = declare(events === result.events ? result : { ...result, events }, 'event', event);
  }
  for (const timestamp of source.timestamps) {
    const unset = result.timestamps.findIndex((it) => it.name === timestamp.name && !it.setOn);
    result =
      unset >= 0 && timestamp.setOn
        ? { ...result, timestamps: result.timestamps.with(unset, timestamp) }
        : declare(result, 'timestamp', timestamp);
  }
  return result;
}

function joinedEvent(own: EventDeclaration, other: EventDeclaration, prevails: 'tree' | 'source') {
  const writes = new Map(writesOf(own));
  const added = writesOf(other).filter(([key, expression]) =>
    prevails === 'tree' ? !writes.has(key) : writes.get(key) !== expression,
  );
  for (const [key] of added) writes.delete(key);
  return added.length > 0 ? withWrites(own, [...writes, ...added]) : own;
}
