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
} as const satisfies Record<string, FunctionSignature>;

export type FunctionName = keyof typeof FUNCTIONS;

export function functionNamed(name: string): FunctionSignature | undefined {
  return Object.hasOwn(FUNCTIONS, name) ? FUNCTIONS[name as FunctionName] : undefined;
}
