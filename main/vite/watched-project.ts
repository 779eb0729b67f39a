import { join } from 'node:path';
import type { ErrorPayload, ViteDevServer } from 'vite';
import { fileKind } from '../../runtime/document/paths';
import type { Problem } from '../../runtime/document/problem';
import { printTypeScript } from '../../runtime/project/types/typescript';
import { Baking } from '../cli/baking';
import { problemLine } from '../cli/project';
import { explained, messageOf } from '../files/errors';
import { isInside, pathFrom } from '../files/scan';
import { saveTypes } from '../files/types-file';
import { PLUGIN_NAME } from './messages';

type Failure = ErrorPayload['err'];

/** Vite's watcher drops a change that comes within 50 ms of another, so files are read after that. */
const SETTLE_MS = 80;
const MOST_ERRORS_SHOWN = 20;
const FRAME_LINES = 2;
const FRAME_COLUMNS = 160;

/** A project's last good pack, and what keeps it from having a newer one. */
export class WatchedProject {
  /** The last good pack, in base64. */
  pack: string | undefined;
  failure: Failure | undefined;
  private baking: Baking | undefined;
  private root: string;
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly folder: string,
    private readonly typesFile: string | undefined,
  ) {
    this.root = folder;
  }

  files(): string[] {
    return this.baking?.project.files.paths().map((path) => join(this.root, path)) ?? [];
  }

  /** With `edited`, only those files have changed, and none has come or gone. It never rejects. */
  async bake(edited?: readonly string[]): Promise<void> {
    try {
      const known = this.baking?.project.files;
      if (known && edited?.every((path) => known.has(path) && fileKind(path) !== 'project')) {
        for (const path of edited) this.baking!.reread(path);
      } else {
        this.baking = undefined;
        this.baking = await Baking.open(this.folder, { mend: false });
        this.root = this.baking.project.root;
      }
      const baking = this.baking!;
      const errors = baking.baker.errors();
      if (errors.length > 0) return void (this.failure = failureOf(baking, errors));
      const bytes = baking.baker.bytes();
      const file = this.typesFile;
      const types = () => printTypeScript(baking.names(bytes));
      if (file) await explained(`write "${file}"`, () => saveTypes(file, types()));
      this.pack = Buffer.from(bytes).toString('base64');
      this.failure = undefined;
    } catch (error) {
      this.failure = { plugin: PLUGIN_NAME, message: messageOf(error), stack: '' };
    }
  }

  /** Bakes after each change, one bake at a time, and then calls `baked`. */
  watch(watcher: ViteDevServer['watcher'], baked: () => void): void {
    let edited: string[] | undefined = [];
    let queue = Promise.resolve();
    watcher.add(this.root).on('all', (event, file) => {
      const path = pathFrom(this.root, file);
      if (!isInside(this.root, file) || !(fileKind(path) || event === 'unlinkDir')) return;
      if (event === 'change') edited?.push(path);
      else edited = undefined;
      clearTimeout(this.timer);
      this.timer = setTimeout(() => {
        const taken = edited;
        edited = [];
        queue = queue.then(() => this.bake(taken)).then(baked);
      }, SETTLE_MS);
    });
  }

  close(): void {
    clearTimeout(this.timer);
  }
}

/** Lists the errors, and points at the first. */
function failureOf({ project }: Baking, errors: readonly Problem[]): Failure {
  const lines = errors.slice(0, MOST_ERRORS_SHOWN).map((it) => problemLine(project, it));
  if (errors.length > lines.length) lines.push('There are more. espalier check lists them all.');
  const { file, line = 1, column = 1 } = errors[0]!;
  const id = join(project.root, file);
  return {
    plugin: PLUGIN_NAME,
    message: lines.join('\n'),
    stack: '',
    id,
    loc: { file: id, line, column },
    frame: frameOf(project.files.text(file) ?? '', line, column),
  };
}

/** The lines around a place, with a mark under it. */
function frameOf(text: string, line: number, column: number): string {
  const first = Math.max(1, line - FRAME_LINES);
  const left = Math.max(0, column - FRAME_COLUMNS / 2);
  const width = String(line + FRAME_LINES).length;
  const row = (label: number | '', code: string) =>
    `${String(label).padStart(width)} | ${code.slice(left, left + FRAME_COLUMNS)}`;
  return text
    .split(/\r\n?|\n/, line + FRAME_LINES)
    .slice(first - 1)
    .flatMap((code, i) => [
      row(first + i, code),
      ...(first + i === line ? [row('', '^'.padStart(column))] : []),
    ])
    .join('\n');
}
