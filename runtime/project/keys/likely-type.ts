import { factorsOf } from '../../document/scores';
import { seenBy } from '../../document/seen';
import type { TreeDocument } from '../../document/tree';
import { compileExpression, type Names } from '../../expression/compile';
import { ExpressionError } from '../../expression/tokens';
import { typeOfValue, type Key, type KeyType, type TypeOrName } from '../../expression/values';
import { indexUses, type Surroundings } from './uses';

/** The type that an undeclared key's uses suggest. Unlike the compiler, it works on a faulty tree. */
export function likelyType(tree: TreeDocument, name: string, surroundings: Surroundings): KeyType {
  const { keys } = seenBy(tree, surroundings.keySetAt);
  const typeOf = (key: unknown) => keys.find((each) => each.name === key);
  const open: Key = { name, type: undefined };
  const names: Names = {
    key: (key) => (key === name ? open : { name: key, type: undefined, ...typeOf(key) }),
    draws: true,
    timestamp: (timestamp) => ({ name: timestamp, type: 'double' }),
  };

  /** An expression types the key either by using it or by being what it is set to. */
  function learnFrom(
    source: unknown,
    target: unknown,
    wanted: TypeOrName | undefined = typeOf(target),
  ): void {
    if (typeof source !== 'string') return;
    try {
      const { keyType } = compileExpression(source, names, wanted);
      if (target === name) open.type ??= keyType.type;
    } catch (error) {
      if (!(error instanceof ExpressionError)) throw error;
    }
  }

  for (const { by, type } of indexUses(tree, surroundings).key.get(name) ?? []) {
    if (type) return type;
    if (by.kind === 'node') {
      const { params = {}, scores } = by.node;
      for (const { expression } of factorsOf(scores)) learnFrom(expression, undefined, 'double');
      for (const [param, spec] of Object.entries(
        surroundings.signatures.get(by.node.type)!.params,
      )) {
        const target = 'of' in spec && spec.of !== undefined ? params[spec.of] : undefined;
        if (spec.type === 'value' && target === name) open.type ??= typeOfValue(params[param]);
        if (spec.type === 'expression')
          learnFrom(params[param], target, spec.of ? undefined : 'bool');
      }
    } else {
      const writes = tree.events.find((event) => event.name === by.name)?.set ?? {};
      for (const [target, source] of Object.entries(writes)) learnFrom(source, target);
    }
    if (open.type) return open.type;
  }
  return 'bool';
}
