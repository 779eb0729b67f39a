export interface FunctionSignature {
  /** How many arguments it takes; with `orMore`, at least. */
  readonly takes: number;
  readonly orMore?: boolean;
  /** The version of the tree format that added it, if not the first. */
  readonly since?: number;
}

export const FUNCTIONS = {
  isSet: { takes: 1 },
  since: { takes: 1 },
  never: { takes: 1 },
  distance: { takes: 2 },
  length: { takes: 1 },
  abs: { takes: 1 },
  min: { takes: 2, orMore: true },
  max: { takes: 2, orMore: true },
  vec2: { takes: 2 },
  vec3: { takes: 3 },
  if: { takes: 3, since: 2 },
  clamp: { takes: 3, since: 2 },
  floor: { takes: 1, since: 2 },
  mod: { takes: 2, since: 2 },
  count: { takes: 1, since: 2 },
  contains: { takes: 2, since: 2 },
  dt: { takes: 0, since: 2 },
  random: { takes: 0, since: 2 },
  keyOf: { takes: 2, since: 2 },
  visible: { takes: 2, since: 2 },
} as const satisfies Record<string, FunctionSignature>;

export type FunctionName = keyof typeof FUNCTIONS;

export function functionNamed(name: string): FunctionSignature | undefined {
  return Object.hasOwn(FUNCTIONS, name) ? FUNCTIONS[name as FunctionName] : undefined;
}
