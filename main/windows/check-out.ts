import { dialog, type BrowserWindow } from 'electron';
import { nameProject, settings, updateSettings } from '../app/settings';
import { readCommand, runCheckOut } from '../files/check-out-command';
import type { CheckOutResult } from '../files/read-only';
import { pathFrom } from '../files/scan';
import type { CheckOutSetting } from '../ipc/contract';
import { send } from './windows';

/** No file of the project is read or written while the command runs, so one that hangs is stopped. */
const MOST_MS = 120_000;

/** An editor window's use of the user's check-out commands, of which each project has its own. */
export class CheckOuts {
  private running?: AbortController;

  constructor(private readonly editor: BrowserWindow) {}

  settingFor(root: string): CheckOutSetting {
    const commands = settings().checkOutCommands;
    return { command: commands[root], latest: Object.values(commands).at(-1) };
  }

  /**
   * An empty command removes the project's. The system's own dialog asks about any other, since a
   * sandboxed page must not be able to name a program by itself.
   */
  async set(root: string, command: string): Promise<CheckOutSetting> {
    if (command) {
      const { program, args } = readCommand(command);
      const { response } = await dialog.showMessageBox(this.editor, {
        type: 'question',
        message: `Let Espalier run this to check out files of ${nameProject(root).name}?`,
        detail: [program, ...args].join(' '),
        buttons: ['Allow', 'Cancel'],
        cancelId: 1,
      });
      if (response !== 0) return this.settingFor(root);
    }
    const { [root]: _old, ...others } = settings().checkOutCommands;
    await updateSettings({ checkOutCommands: command ? { ...others, [root]: command } : others });
    return this.settingFor(root);
  }

  async run(root: string, files: readonly string[]): Promise<CheckOutResult | undefined> {
    const { command } = this.settingFor(root);
    if (!command) return undefined;
    const paths = files.map((file) => pathFrom(root, file));
    this.running = new AbortController();
    send(this.editor, 'checkOut.began', paths);
    const limit = setTimeout(() => this.stop(), MOST_MS);
    const result = await runCheckOut(command, root, files, this.running.signal).finally(() =>
      clearTimeout(limit),
    );
    send(this.editor, 'checkOut.ended', paths, result.failure ? undefined : result.output);
    return result;
  }

  stop(): void {
    this.running?.abort();
  }
}
