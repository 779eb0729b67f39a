import { writesOf } from '../document/event-writes';
import type { Slot } from '../engine/key-table';
import type { Expression } from '../expression/program';
import type { Compilation } from './compilation';
import { useExpression, useKey } from './names';
import type { Scope } from './scope';

export interface CheckedRule {
  readonly writes: { readonly key: Slot; readonly expression: Expression }[];
  readonly stamps: { readonly timestamp: Slot; readonly clears: Slot | undefined }[];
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
    const { file, document } = scope;
    document.events.forEach((event, index) => {
      for (const [name, source] of writesOf(event)) {
        const place = { file, path: ['events', index, 'set', name] };
        const key = useKey(name, scope, place, compilation);
        const expression = useExpression(source, key, scope, place, compilation);
        if (!expression) continue;
        const reads = expression.reads.map((read) => read.name);
        ruleFor(event.name, 'set', key.name, source, reads)?.writes.push({ key, expression });
      }
    });
    document.timestamps.forEach(({ name, setOn, clears }, index) => {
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
    });
  }
  return rules;
}
