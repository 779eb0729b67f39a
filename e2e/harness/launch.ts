import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { _electron, errors, expect, type ElectronApplication, type Page } from '@playwright/test';
import { copy } from '../../scripts/setup/copy.js';
import { electronFlags, findElectron } from '../../scripts/setup/electron.js';

export const ROOT = resolve(import.meta.dirname, '../..');

const HOLD = join(import.meta.dirname, 'hold.cjs');

const USUAL_SIZE = [1440, 900] as const;
/** The other windows' pages, as they first open on Linux. */
const FIRST_SIZES = { debugger: [1280, 773], manual: [1080, 833] } as const;

/** By path. An object is written as JSON. */
export type Files = Record<string, string | Uint8Array | object>;

export interface LaunchOptions {
  /** Starts from a copy of the sample. */
  sample?: boolean;
  /** Written into the project. With neither this nor `sample`, the app shows its welcome page. */
  files?: Files;
  /** A file of the project to open. */
  open?: string;
  size?: readonly [width: number, height: number];
  theme?: 'light' | 'dark';
}

/** The real app on a scratch project, with settings, documents and a trash of its own. */
export class App {
  electron!: ElectronApplication;
  /** The editor window. */
  page!: Page;
  /** Uncaught errors and `console.error`s of every window. Empty it to accept expected ones. */
  readonly errors: string[] = [];
  /** Errors that match are no failure, whenever they arrive. */
  expectedErrors?: RegExp;
  readonly home = fs.realpathSync.native(fs.mkdtempSync(join(tmpdir(), 'espalier-')));
  /** The project's folder. */
  folder = join(this.home, 'Game');
  /** Off Linux frames take some of a window, and a build machine's screen may be too small for it. Then pages' sizes are emulated. */
  private emulatesSizes = false;
  private readonly opened = new WeakSet<Page>();

  constructor(private readonly options: LaunchOptions) {
    if (options.sample) copy(join(ROOT, 'assets/sample'), this.folder);
    else if (options.files)
      this.write({ 'espalier.json': { format: 'espalier-project', version: 1 } });
    this.write(options.files ?? {});
    fs.mkdirSync(join(this.home, 'user'));
    const [width, height] = options.size ?? USUAL_SIZE;
    const windows = { editor: { bounds: { x: 0, y: 0, width, height }, maximised: false } };
    const settings = JSON.stringify({ theme: options.theme ?? 'dark', windows });
    fs.writeFileSync(join(this.home, 'user/settings.json'), settings);
  }

  /** Starts the app, or starts it again after `kill`. A null path gives the welcome page. */
  async start(path: string | null = this.defaultPath()): Promise<this> {
    const attach = () =>
      _electron.launch({
        executablePath: findElectron(),
        args: [
          ...electronFlags(),
          '--disable-gpu',
          '-r',
          HOLD,
          ROOT,
          ...(path === null ? [] : [path]),
        ],
        env: { ...process.env, ESPALIER_USER_DATA: join(this.home, 'user') },
        colorScheme: null,
        timeout: 45_000,
      });
    // The app is held and has opened nothing yet, so a time-out here is Playwright's.
    this.electron = await attach().catch((error) => {
      if (!(error instanceof errors.TimeoutError)) throw error;
      console.warn(error.message);
      return attach();
    });
    const context = this.electron.context();
    context.on('weberror', (event) => this.errors.push(String(event.error().stack)));
    context.on('console', (line) => line.type() === 'error' && this.errors.push(line.text()));
    await this.electron.evaluate(({ app, shell }, home) => {
      const { mkdirSync, renameSync } = process.getBuiltinModule('node:fs');
      const { basename, join } = process.getBuiltinModule('node:path');
      for (const name of ['documents', 'trash']) mkdirSync(join(home, name), { recursive: true });
      app.setPath('documents', join(home, 'documents'));
      shell.trashItem = async (item) => renameSync(item, join(home, 'trash', basename(item)));
      globalThis.openWindows();
    }, this.home);
    this.page = await this.electron.firstWindow();
    await this.page.locator('main').waitFor({ state: 'attached' });
    const room = await this.electron.evaluate(({ screen }) => screen.getPrimaryDisplay().workArea);
    this.emulatesSizes =
      process.platform !== 'linux' || room.width < USUAL_SIZE[0] || room.height < USUAL_SIZE[1];
    await this.resize(this.options.size ?? USUAL_SIZE);
    return this;
  }

  /** Sets the size of a window's page. */
  async resize([width, height]: readonly [number, number], page = this.page): Promise<void> {
    if (this.emulatesSizes) return page.setViewportSize({ width, height });
    const window = await this.electron.browserWindow(page);
    await window.evaluate(
      (it, size) => {
        // The menu bar is not part of the page, and would take its height from it.
        it.setMenuBarVisibility(false);
        it.setBounds({ x: 0, y: 0 });
        it.setContentSize(size.width, size.height);
      },
      { width, height },
    );
    await page.waitForFunction((size) => innerWidth === size.width && innerHeight === size.height, {
      width,
      height,
    });
  }

  async setTheme(theme: 'light' | 'dark'): Promise<void> {
    await this.electron.evaluate(({ nativeTheme }, it) => (nativeTheme.themeSource = it), theme);
    for (const page of this.electron.windows()) {
      await page.waitForFunction(
        (it) => matchMedia(`(prefers-color-scheme: ${it})`).matches,
        theme,
      );
    }
  }

  /** The AI Debugger window, once it has been opened. */
  debuggerWindow(): Promise<Page> {
    return this.window('debugger');
  }

  /** The manual's window, once it has been opened. */
  manualWindow(): Promise<Page> {
    return this.window('manual');
  }

  /** Makes the system's open and save dialogs answer with this path, or cancel. */
  async answerDialogs(path: string | undefined): Promise<void> {
    await this.electron.evaluate(({ dialog }, it) => {
      dialog.showOpenDialog = async () => ({ canceled: !it, filePaths: it ? [it] : [] });
      dialog.showSaveDialog = async () => ({ canceled: !it, filePath: it ?? '' });
    }, path);
  }

  /** Runs a command through the palette, by its title. */
  async command(title: string, page = this.page): Promise<void> {
    await page.keyboard.press('ControlOrMeta+Shift+P');
    const palette = page.getByRole('dialog', { name: 'Command palette' });
    await palette.getByRole('combobox').fill(`>${title}`);
    await palette.getByRole('option').filter({ hasText: title }).first().click();
  }

  /** Opens a file through "Go to file". */
  async open(path: string): Promise<void> {
    await this.page.keyboard.press('ControlOrMeta+P');
    const palette = this.page.getByRole('dialog', { name: 'Go to file' });
    await palette.getByRole('combobox').fill(path);
    const name = path.split('/').at(-1)!;
    await palette.getByRole('option').getByText(name, { exact: true }).first().click();
    await this.page.getByRole('tabpanel', { name, exact: true }).waitFor();
  }

  /** Saves the open file with the keyboard, and resolves to its text once it is on disk. */
  async save(path: string): Promise<string> {
    await this.page.keyboard.press('ControlOrMeta+S');
    await this.page.getByRole('tab', { name: path.split('/').at(-1), exact: true }).waitFor();
    return this.read(path);
  }

  read(path: string): string {
    return fs.readFileSync(join(this.folder, path), 'utf8');
  }

  write(files: Files): void {
    for (const [path, content] of Object.entries(files)) {
      const plain = typeof content === 'string' || content instanceof Uint8Array;
      fs.mkdirSync(dirname(join(this.folder, path)), { recursive: true });
      fs.writeFileSync(join(this.folder, path), plain ? content : JSON.stringify(content, null, 2));
    }
  }

  /** Ends the app as a crash would. */
  async kill(): Promise<void> {
    const child = this.electron.process();
    if (child.exitCode !== null || child.signalCode !== null) return;
    const ended = new Promise((done) => child.once('exit', done));
    // Playwright starts the app from a shell on Windows, and elsewhere in a process group of its own.
    if (process.platform === 'win32') spawnSync('taskkill', ['/pid', `${child.pid}`, '/t', '/f']);
    else process.kill(-child.pid!, 'SIGKILL');
    await ended;
  }

  /** Ends the app and removes its files. Throws if a window had an error. */
  async close(): Promise<void> {
    await this.kill().catch(() => {});
    fs.rmSync(this.home, { recursive: true, force: true, maxRetries: 10 });
    this.throwErrors();
  }

  throwErrors(): void {
    const errors = this.errors.splice(0).filter((error) => !this.expectedErrors?.test(error));
    if (errors.length > 0) throw new Error(`A window had errors:\n${errors.join('\n')}`);
  }

  private async window(name: keyof typeof FIRST_SIZES): Promise<Page> {
    const find = () => this.electron.windows().find((page) => page.url().includes(`${name}.html`));
    await expect.poll(find, { intervals: [20], timeout: 30_000 }).toBeDefined();
    const page = find()!;
    await page.locator('#app > *').first().waitFor({ state: 'attached' });
    if (this.emulatesSizes && !this.opened.has(page)) await this.resize(FIRST_SIZES[name], page);
    this.opened.add(page);
    return page;
  }

  private defaultPath(): string | null {
    const { sample, files, open = '' } = this.options;
    return sample || files ? join(this.folder, open) : null;
  }
}

export async function launch(options: LaunchOptions = {}): Promise<App> {
  const app = new App(options);
  try {
    return await app.start();
  } catch (error) {
    await app.close();
    throw error;
  }
}
