import { writesOf } from '../document/event-writes';
import type { Slot } from '../engine/key-table';
import type { Expression } from '../expression/program';
import { namesIn } from '../expression/uses';
import type { Compilation } from './compilation';
import type { Keys } from './keys';
import { useExpression, useKey } from './names';
import type { Scope } from './scope';

export interface CheckedRule {
  /** `set` is the key set that a write comes from, if any. */
  readonly writes: { readonly key: Slot; readonly expression: Expression; readonly set?: string }[];
  readonly stamps: { readonly timestamp: Slot; readonly clears: Slot | undefined }[];
}

/** A key set's events use the agent's unmapped keys, so those exist even where every call maps them. */
export function declareSetEventKeys(scopes: readonly Scope[], keys: Keys): void {
  for (const { file, seen, aliases } of scopes) {
    const writes = aliases ? seen.events.filter((it) => it.file !== file).flatMap(writesOf) : [];
    if (writes.length === 0) continue;
    const names = new Set(
      writes.flatMap(([key, source]) => [key, ...namesIn(source).map(({ name }) => name)]),
    );
    for (const key of seen.keys) {
      if (names.has(key.name)) keys.declare(keys.shared(key.name), key, key.value, key.squad);
    }
  }
}

/** What each event does, joined over a tree and its subtrees. A rule that several calls bring counts once. */
export function eventRules(
  scopes: readonly Scope[],
  compilation: Compilation,
): Map<string, CheckedRule> {
  const { keys, report } = compilation;
  const rules = new Map<string, CheckedRule>();
  const seen = new Set<string>();

  function ruleFor(event: string, ...identity: unknown[]): CheckedRule | undefined {
    const text = JSON.stringify([event, ...identity]);
    if (seen.has(text)) return undefined;
    seen.add(text);
    if (!rules.has(event)) rules.set(event, { writes: [], stamps: [] });
    return rules.get(event);
  }

  for (const scope of scopes) {
    for (const event of scope.seen.events) {
      const { file, index } = event;
      const set = file === scope.file ? undefined : file;
      const within = set ? { ...scope, aliases: undefined } : scope;
      for (const [name, source] of writesOf(event)) {
        const place = { file, path: ['events', index, 'set', name] };
        const key = useKey(name, within, place, compilation);
        const expression = useExpression(source, key, within, place, compilation, { draws: true });
        if (!expression) continue;
        const reads = expression.reads.map((read) => read.name);
        ruleFor(event.name, 'set', key.name, source, reads)?.writes.push({ key, expression, set });
      }
    }
    for (const { name, setOn, clears, file, index } of scope.seen.timestamps) {
      const cleared: Slot | undefined = clears ? keys.find(clears, 'timestamp') : undefined;
      if (clears && !cleared) {
        const message = `Timestamp "${name}" clears "${clears}", and there is none of that name.`;
        report.error(
          { file, path: ['timestamps', index, 'clears'] },
          'missing-timestamp',
          message,
          'Add it, or clear another.',
        );
      }
      ruleFor(setOn, 'stamp', name, clears)?.stamps.push({
        timestamp: keys.shared(name, 'timestamp'),
        clears: cleared,
      });
    }
  }
  return rules;
}
