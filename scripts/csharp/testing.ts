import { test as always } from 'vitest';
import { whyNoDotnet } from './sdk.js';

/** A test that needs the .NET SDK, and is left out, saying so, where there is none. */
export function test(name: string, body: () => unknown, whyNot = whyNoDotnet): void {
  always(name, ({ skip }) => (whyNot() ? skip(whyNot()) : body()), 600_000);
}
