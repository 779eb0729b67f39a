import { EXPRESSION } from './expression-shape';
import { implied, list, objectOf, required, vector } from './json/shape';
import type { Factor } from './scores';

/** Apart from `scores.ts`, which a game that loads a pack ships: this needs the expression reader. */
export const SCORES = implied(
  list(objectOf<Factor>({ expression: required(EXPRESSION), curve: implied(list(vector(2)), []) })),
  [],
);
