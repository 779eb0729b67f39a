import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { findProject } from '../files/find-project';
import { installDrivers } from '../git/drivers';
import { WrongCall } from './call';

/** The words that start this very command again, wherever git is called from. */
export type Launcher = () => Promise<readonly string[]>;

export function addGitSetup(program: Command, launcher: Launcher): void {
  program
    .command('git-setup')
    .description("make git diff and merge the project's files with Espalier")
    .argument('[path]', 'the project', '.')
    .allowExcessArguments(false)
    .action((path: string) => gitSetup(path, launcher));
}

async function gitSetup(path: string, launcher: Launcher): Promise<void> {
  if (!existsSync(path)) throw new WrongCall(`There is no file or folder named "${path}".`);
  await installDrivers(findProject(path).root, await launcher());
  console.log(
    'Git now diffs and merges trees, key sets, node types, scenes and scenarios with Espalier.',
  );
  console.log(
    'Commit .gitattributes. Each teammate runs espalier git-setup once in their own clone.',
  );
}
