import { basename, dirname, extname } from 'node:path';
import type { Command } from 'commander';
import { fileKind, fileStem } from '../../runtime/document/paths';
import { writeExport } from '../files/exporting';
import { EXIT, WrongCall } from './call';
import { complain, harmless, Output } from './output';

export function addRender(program: Command): void {
  program
    .command('render')
    .description('write a tree as a picture or an outline, for those who have no Espalier')
    .argument('<file>', 'a tree')
    .requiredOption('--out <file>', 'a .svg file for a picture, or a .md file for an outline')
    .allowExcessArguments(false)
    .action(render);
}

async function render(path: string, { out }: { readonly out: string }): Promise<void> {
  const ending = /[\\/]$/.test(out) ? '' : extname(out).toLowerCase();
  if (ending !== '.svg' && ending !== '.md') {
    const png = ending === '.png' ? ' For a PNG, use File > Export in the app.' : '';
    throw new WrongCall(
      `"${harmless(out)}" must end in .svg for a picture, or in .md for an outline.${png}`,
    );
  }
  // The runtime is most of the program, and other commands should not wait for it to load.
  const [{ openProject, problemLine }, { pictureOf }, { markdownOf }] = await Promise.all([
    import('./project'),
    import('../../runtime/project/render/svg'),
    import('../../runtime/project/render/markdown'),
  ]);
  const project = await openProject(path);
  const { files, file = '' } = project;
  if (fileKind(file) !== 'tree') throw new WrongCall(`"${harmless(path)}" is not a tree.`);
  const tree = files.get('tree', file);
  if (!tree) {
    for (const problem of files.readingProblems(file)) complain(problemLine(project, problem));
    process.exitCode = EXIT.errors;
    return;
  }

  const [name, { guides }] = [fileStem(file), files.catalogue()];
  const text =
    ending === '.md' ? markdownOf(name, tree, guides) : pictureOf(name, tree, guides).svg;
  await writeExport(dirname(out), [{ path: basename(out), text }]);
  const output = new Output(1);
  output.line(harmless(`Wrote ${out}`));
  output.flush();
}
