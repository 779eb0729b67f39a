import { test as always } from 'vitest';
import { whyNoCpp } from './tools.js';

const why = whyNoCpp();

/** A test that needs a compiler, and is left out, saying so, where there is none. */
export function test(name: string, body: () => unknown): void {
  always(
    name,
    async ({ skip }) => {
      if (why) skip(why);
      await body();
    },
    600_000,
  );
}
