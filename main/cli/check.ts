import type { Command } from 'commander';
import { counted } from '../../runtime/nodes/wording';
import { EXIT } from './call';
import { Output } from './output';

export function addCheck(program: Command): void {
  program
    .command('check')
    .description('report the errors and warnings in a project, a folder or a file')
    .argument('[path]', 'what to check, with the files that it uses', '.')
    .option('--json', 'print one JSON object')
    .allowExcessArguments(false)
    .action(check);
}

async function check(path: string, { json }: { json?: boolean }): Promise<void> {
  // The runtime is most of the program, and other commands should not wait for it to load.
  const { problemLine } = await import('./project');
  const { root, files, problems } = await (await import('./check-path')).checkPath(path);
  const errors = problems.filter(({ severity }) => severity === 'error').length;
  const warnings = problems.length - errors;

  const output = new Output(1);
  if (json) output.line(JSON.stringify({ files, errors, warnings, problems }));
  else {
    for (const problem of problems) output.line(problemLine({ root }, problem));
    const found = `${counted(errors, 'error')} and ${counted(warnings, 'warning')}`;
    output.line(`${problems.length > 0 ? found : 'No problems'} in ${counted(files, 'file')}.`);
  }
  output.flush();
  process.exitCode = errors > 0 ? EXIT.errors : EXIT.done;
}
