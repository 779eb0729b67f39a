import { spawn, spawnSync } from 'node:child_process';
import { chromium, expect } from '@playwright/test';

/** Runs a program to its end, expects it to succeed, and answers what it printed. */
export function succeed(program, args, options = {}) {
  const { status, stdout, stderr } = spawnSync(program, args, { encoding: 'utf8', ...options });
  expect(status, `${program} ${args.join(' ')}\n${stdout}${stderr}`).toBe(0);
  return stdout;
}

/**
 * Starts an app that has been told to open a debugging port, and attaches to it from outside.
 * A fused build refuses the inspector that Playwright's own launch needs.
 */
export async function attachTo(program, args, options) {
  const child = spawn(program, args, { ...options, detached: true });
  const ended = new Promise((done) => child.once('exit', done));
  async function kill() {
    if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid, 'SIGKILL');
    await ended;
  }
  let said = '';
  const address = await new Promise<string>((found, fail) => {
    child.stderr.on('data', (text) => {
      const listening = /DevTools listening on (\S+)\s/.exec((said += text));
      if (listening) found(listening[1]);
    });
    void ended.then(() => fail(new Error(`The app ended:\n${said}`)));
  });
  // Playwright can wait for ever on a page that it attaches to in the middle of its first navigation.
  const titles = async () => {
    const pages = await (await fetch(`http://${new URL(address).host}/json/list`)).json();
    return pages.map(({ title }) => title).join();
  };
  await expect.poll(titles, { timeout: 60_000 }).toMatch(/Espalier/);
  const [context] = (await chromium.connectOverCDP(address)).contexts();
  const errors: string[] = [];
  context.on('weberror', (event) => errors.push(String(event.error().stack)));
  context.on('console', (line) => line.type() === 'error' && errors.push(line.text()));

  async function window(name) {
    const find = () => context.pages().find((page) => page.url().endsWith(`/${name}.html`));
    await expect.poll(() => Boolean(find())).toBe(true);
    return find();
  }
  return { window, errors, kill };
}
