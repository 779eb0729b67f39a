import { aboutType, isKeyType } from '../expression/values';
import type { KeyType, VectorType } from '../expression/values';
import { EXPRESSION } from './expression-shape';
import { ANY, BOOL, NUMBER, PATH, TEXT, choice, either, implied, list } from './json/shape';
import {
  object,
  objectOf,
  required,
  since,
  vector,
  type JsonObject,
  type Shape,
} from './json/shape';
import { SCORES } from './scores-shape';
import { defaultOf, type KeyBinding, type ParamSpec, type ParamSpecs } from './signature';
import type { Signatures } from './signature';

export const BINDING = objectOf<KeyBinding>({ key: required(TEXT) }, { inline: true });

const TRANSITION = object({
  from: required(TEXT),
  to: required(TEXT),
  on: TEXT,
  when: EXPRESSION,
  after: choice('success', 'failure', 'any'),
});

const SCALAR_SHAPES: Record<Exclude<KeyType, VectorType | 'list'>, Shape> = {
  bool: BOOL,
  int: NUMBER,
  float: NUMBER,
  double: NUMBER,
  string: TEXT,
  entity: ANY,
  enum: TEXT,
  tree: PATH,
};

/** The shape of a literal for a key of this type. `of` is as a list's declaration has it. */
export function valueShape(type: KeyType, of?: unknown): Shape {
  if (type === 'list') {
    if (of === undefined || of === 'list') return list(ANY);
    return list(valueShape(isKeyType(of) ? of : 'enum'));
  }
  const { axes } = aboutType(type);
  return axes ? vector(axes) : SCALAR_SHAPES[type as keyof typeof SCALAR_SHAPES];
}

/** The shape of a literal for a key whose declaration is not checked yet. */
export function declaredValueShape(key: JsonObject | undefined): Shape | undefined {
  return isKeyType(key?.type) ? valueShape(key.type, key.of) : undefined;
}

/** The name of one of these node types, which needs the version that added that type. */
export function typeShape(signatures: Signatures): Shape {
  return since((type) => signatures.get(type)?.since, choice(...signatures.keys()));
}

/**
 * The shape of a node's `params`. `keyNamed` looks a key up in the file that holds the node. The
 * parameters in `kept` are written even where they equal their default.
 */
export function paramsShape(
  specs: ParamSpecs,
  keyNamed: (name: unknown, top: JsonObject) => JsonObject | undefined = () => undefined,
  kept: readonly string[] = [],
): Shape {
  function shapeOf(spec: ParamSpec): Shape {
    switch (spec.type) {
      case 'number': {
        const { min, max, above, integer } = spec;
        return either({ is: 'number', min, max, above, integer }, BINDING);
      }
      case 'bool':
        return BOOL;
      case 'tree':
      case 'script':
        return PATH;
      case 'choice':
        return choice(...spec.options);
      case 'vector':
        return vector(spec.size);
      case 'literal':
        return valueShape(spec.declared.type, spec.declared.of);
      case 'keys':
        return implied(list(TEXT), []);
      case 'expression':
        return EXPRESSION;
      case 'quota':
        return either(choice('all', 'any'), { is: 'number', integer: true, min: 1 }, BINDING);
      case 'transitions':
        return implied(list(TRANSITION), []);
      case 'scores':
        return SCORES;
      case 'keyMap':
        return implied({ is: 'map', of: TEXT, sorted: true }, {});
      case 'keyValues':
        return implied({ is: 'map', of: ANY, sorted: true }, {});
      case 'value':
        return {
          is: 'any',
          meant: (params, top) => declaredValueShape(keyNamed(params[spec.of], top)),
        };
      default:
        return TEXT;
    }
  }

  const members = Object.entries(specs).map(([name, spec]) => {
    const [shape, usual] = [since(spec.since, shapeOf(spec)), defaultOf(spec)];
    return [
      name,
      usual === undefined || kept.includes(name) ? shape : implied(shape, usual),
    ] as const;
  });
  return object(Object.fromEntries(members));
}
