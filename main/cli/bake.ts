import { basename, resolve } from 'node:path';
import type { Command } from 'commander';
import { fileKind, PROJECT_FILE } from '../../runtime/document/paths';
import { counted } from '../../runtime/nodes/wording';
import { explained } from '../files/errors';
import { packStateOf, savePack } from '../files/pack-file';
import { ProjectFolder } from '../files/project-folder';
import { EXIT, WrongCall } from './call';
import { complain, harmless, Output } from './output';

interface Options {
  readonly out?: string;
  readonly check?: boolean;
  readonly json?: boolean;
  readonly names: boolean;
}

export function addBake(program: Command): void {
  program
    .command('bake')
    .description("compile all of a project's trees into a pack, which a game loads")
    .argument('[path]', 'the project, or any path in it', '.')
    .option('--out <file>', `the pack's file (default: "bake" in ${PROJECT_FILE})`)
    .option('--check', 'write nothing, and fail if the file is not what would be written')
    .option('--json', 'print the pack as JSON; a file is written only with --out')
    .option('--no-names', "leave the nodes' display names out")
    .allowExcessArguments(false)
    .action(bake);
}

async function bake(path: string, { out, check, json, names }: Options): Promise<void> {
  // The runtime is most of the program, and other commands should not wait for it to load.
  const [{ shownPath }, { Baking }, { packAsJson }] = await Promise.all([
    import('./project'),
    import('./baking'),
    import('./pack-json'),
  ]);
  const baking = await Baking.open(path, { names });
  const { project, setting, baker } = baking;
  const trees = project.files.paths('tree').length;
  if (out !== undefined && fileKind(basename(out)))
    throw new WrongCall(`"${out}" is the name of a source file. Try one such as ai.pack.`);

  baking.requireNoErrors('Nothing was baked');
  const onlyPrints = json && !check && out === undefined;
  if (!onlyPrints && out === undefined && !setting)
    throw new WrongCall(`Name the pack's file with --out, or with "bake" in ${PROJECT_FILE}.`);

  const bytes = baker.bytes();
  const output = new Output(1);
  const tell = json ? complain : (text: string) => output.line(harmless(text));
  if (json) output.line(packAsJson(bytes));
  if (!onlyPrints) {
    const shown = out ?? shownPath(project, setting!.out);
    const state = await explained(`${check ? 'read' : 'write'} "${shown}"`, () => {
      if (out === undefined)
        return new ProjectFolder(project.root).pack(
          setting!.out,
          bytes,
          check ? 'compare' : 'checkOut',
        );
      return check ? packStateOf(resolve(out), bytes) : savePack(resolve(out), bytes);
    });
    const contents = `${counted(trees, 'tree')}, ${counted(bytes.length, 'byte')}`;
    if (state === 'current') tell(`${shown} is up to date: ${contents}.`);
    else if (state === 'written') tell(`Wrote ${shown}: ${contents}.`);
    else {
      complain(
        `${shown} is ${state === 'missing' ? 'missing' : 'stale'}. Bake it without --check.`,
      );
      process.exitCode = EXIT.errors;
    }
  }
  output.flush();
}
