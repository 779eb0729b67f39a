import { join, sep } from 'node:path';
import type { Command } from 'commander';
import { harmless } from './output';

// This module is bundled into out/cli.
const SAMPLE = join(import.meta.dirname, '../../assets/sample');

export function addInit(program: Command): void {
  program
    .command('init')
    .description('start a project in a folder, which is made if need be')
    .argument('<dir>', 'the folder')
    .option('--sample', 'fill it with a copy of the sample project')
    .allowExcessArguments(false)
    .action(async (dir: string, { sample }: { sample?: boolean }) => {
      const { startFromSample, startProject } = await import('../files/new-project');
      const { file = '' } = await (sample ? startFromSample(SAMPLE, dir) : startProject(dir));
      const shown = join(dir, file).replaceAll(sep, '/');
      console.log(harmless(`Started a project. Open it with: espalier "${shown}"`));
    });
}
