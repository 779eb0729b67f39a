import { resolve } from 'node:path';
import { Option, type Command } from 'commander';
import { LANGUAGES, type Language } from '../../runtime/project/types/languages';
import { explained } from '../files/errors';
import { EXIT, WrongCall } from './call';
import { complain, harmless } from './output';

interface Options {
  readonly out: string;
  readonly lang?: string;
  readonly namespace?: string;
  readonly check?: boolean;
}

export function addTypes(program: Command): void {
  program
    .command('types')
    .description("write a game's types for a project's trees, keys, events and nodes")
    .argument('[path]', 'the project, or any path in it', '.')
    .requiredOption('--out <file>', 'the file to write, such as src/espalier.d.ts')
    .addOption(
      new Option('--lang <language>', "the language (default: by the file's ending)").choices(
        Object.keys(LANGUAGES),
      ),
    )
    .option('--namespace <name>', 'the namespace, in a language that has them')
    .option('--check', 'write nothing, and fail if the file is not what would be written')
    .allowExcessArguments(false)
    .action(types);
}

function languageOf({ out, lang }: Options): Language {
  const possible = lang ? [LANGUAGES[lang]!] : Object.values(LANGUAGES);
  const language = possible.find(({ ending }) => ending.test(out));
  if (language) return language;
  const examples = possible.map(({ name, example }) => `${example} for ${name}`).join(', or ');
  throw new WrongCall(`"${out}" has the wrong ending. Try a name such as ${examples}.`);
}

function namespaceOf({ name, namespace }: Language, given: string | undefined): string {
  if (given === undefined) return namespace?.usual ?? '';
  if (!namespace) throw new WrongCall(`The types for ${name} take no --namespace.`);
  if (!namespace.form.test(given)) throw new WrongCall(`"${given}" is no namespace in ${name}.`);
  return given;
}

async function types(path: string, options: Options): Promise<void> {
  const { out, check } = options;
  const language = languageOf(options);
  const namespace = namespaceOf(language, options.namespace);
  // The runtime is most of the program, and other commands should not wait for it to load.
  const [{ Baking }, { saveTypes, typesStateOf }] = await Promise.all([
    import('./baking'),
    import('../files/types-file'),
  ]);
  const baking = await Baking.open(path);
  baking.requireNoErrors('No types were made');
  const text = language.print(baking.names(baking.baker.bytes()), namespace);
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
