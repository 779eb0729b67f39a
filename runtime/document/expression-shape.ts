import { versionOfExpression } from '../expression/uses';
import { since, TEXT } from './json/shape';

/** Text that is an expression, and so needs the version that has its functions. */
export const EXPRESSION = since(versionOfExpression, TEXT);
