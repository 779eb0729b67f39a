import { readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { fileKind } from '../../runtime/document/paths';
import { counted } from '../../runtime/nodes/wording';
import { writeAtomically } from '../files/atomic-write';
import { explained, messageOf, requireWithinLimit } from '../files/errors';
import { EXIT } from './call';
import { complain, harmless, Output } from './output';

export function addFmt(program: Command): void {
  program
    .command('fmt')
    .description("rewrite a project's JSON files as the app saves them")
    .argument('[paths...]', 'files or folders', ['.'])
    .option('--check', 'write nothing, and fail if a file would change')
    .action(fmt);
}

/** Line endings are git's to choose: on Windows it checks the canonical text out with CRLF. */
function isFormatted(bytes: Buffer, text: string): boolean {
  return [text, text.replaceAll('\n', '\r\n')].some((it) => bytes.equals(Buffer.from(it)));
}

async function fmt(paths: string[], { check }: { check?: boolean }): Promise<void> {
  const { openProjects, problemLine, shownPath } = await import('./project');
  const output = new Output(1);
  const count = { seen: 0, changed: 0, failed: 0 };
  for (const path of paths) {
    const named = (await openProjects(path)).flatMap((project) =>
      project.named.map((file) => ({ project, file })),
    );
    for (const { project, file } of named) {
      const kind = fileKind(file)!;
      if (kind === 'script') continue;
      count.seen++;
      try {
        const document = project.files.get(kind, file);
        const obstacles = project.files
          .readingProblems(file)
          .filter(({ code }) => !document || code === 'rounded-number');
        if (!document || obstacles.length > 0)
          throw new Error(obstacles.map((it) => problemLine(project, it)).join('\n'));
        // Through a link, and not over it.
        const absolute = realpathSync.native(join(project.root, file));
        const text = project.files.write(kind, document);
        if (isFormatted(readFileSync(absolute), text)) continue;
        await explained(`reformat ${shownPath(project, file)}`, async () => {
          requireWithinLimit(Buffer.from(text));
          if (!check) await writeAtomically(absolute, text);
        });
        count.changed++;
        output.line(harmless(shownPath(project, file)));
      } catch (error) {
        count.failed++;
        messageOf(error).split('\n').forEach(complain);
      }
    }
  }
  const left =
    count.failed > 0
      ? ` ${counted(count.failed, 'file')} could not be, and ${count.failed === 1 ? 'is' : 'are'} left untouched.`
      : '';
  output.line(
    `${count.changed} of ${counted(count.seen, 'file')} ${check ? 'would be' : count.changed === 1 ? 'was' : 'were'} reformatted.${left}`,
  );
  output.flush();
  process.exitCode = count.failed > 0 || (check && count.changed > 0) ? EXIT.errors : EXIT.done;
}
