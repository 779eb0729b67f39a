import { resolve } from 'node:path';
import type { Command } from 'commander';
import { explained } from '../files/errors';
import { EXIT, WrongCall } from './call';
import { complain, harmless } from './output';

interface Options {
  readonly out: string;
  readonly check?: boolean;
}

export function addTypes(program: Command): void {
  program
    .command('types')
    .description("write TypeScript types for a project's trees, keys, events and nodes")
    .argument('[path]', 'the project, or any path in it', '.')
    .requiredOption('--out <file>', 'the file to write, such as src/espalier.d.ts')
    .option('--check', 'write nothing, and fail if the file is not what would be written')
    .allowExcessArguments(false)
    .action(types);
}

async function types(path: string, { out, check }: Options): Promise<void> {
  if (!/\.[cm]?ts$/.test(out))
    throw new WrongCall(`"${out}" is no name for TypeScript. Try one such as espalier.d.ts.`);
  // The runtime is most of the program, and other commands should not wait for it to load.
  const [{ Baking }, { saveTypes, typesStateOf }] = await Promise.all([
    import('./baking'),
    import('../files/types-file'),
  ]);
  const baking = await Baking.open(path);
  baking.requireNoErrors('No types were made');
  const text = baking.types(baking.baker.bytes());
  const state = await explained<string>(`${check ? 'check' : 'write'} "${out}"`, () =>
    (check ? typesStateOf : saveTypes)(resolve(out), text),
  );
  if (state === 'current') console.log(harmless(`${out} is up to date.`));
  else if (state === 'written') console.log(harmless(`Wrote ${out}.`));
  else {
    complain(`${out} is ${state}. Write it without --check.`);
    process.exitCode = EXIT.errors;
  }
}
