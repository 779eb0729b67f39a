import { existsSync, readdirSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, test, useApp } from './harness/test';

const MARKUP = '<img src=x onerror=document.title=1>';

const app = useApp({
  open: 'a.bt.json',
  files: {
    'a.bt.json': {
      format: 'espalier-tree',
      version: 1,
      root: { id: 'n', type: MARKUP, name: MARKUP, comment: MARKUP },
    },
    'forever.lua': 'while true do end',
    '../outside/secret.lua': 'secret',
  },
});

const ask = (page, name, ...args) =>
  page.evaluate(([it, all]) => window.espalier.request(it, all), [name, args]);

// The page reports each refusal as an error.
test.beforeAll(() => {
  app().expectedErrors = /Content Security Policy/;
});

test('both windows are sandboxed and isolated, and see nothing of Node', async () => {
  await ask(app().page, 'debugger.open');
  for (const page of [app().page, await app().debuggerWindow()]) {
    const window = await app().electron.browserWindow(page);
    expect(await window.evaluate((it) => it.webContents.getLastWebPreferences())).toMatchObject({
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      webSecurity: true,
      webviewTag: false,
    });
    expect(await page.evaluate(() => [typeof require, typeof process, origin])).toEqual([
      'undefined',
      'undefined',
      'app://espalier',
    ]);
  }
});

test('the debugger window cannot touch the project’s files', async () => {
  await ask(app().page, 'debugger.open');
  const reply = await ask(await app().debuggerWindow(), 'files.create', 'new.lua', '');
  expect(reply.error).toContain('this window may not ask');
  expect(existsSync(join(app().folder, 'new.lua'))).toBe(false);
});

test('a window that the app did not open is not answered', async () => {
  const reply = await app().electron.evaluate(async ({ app, BrowserWindow }) => {
    const preload = `${app.getAppPath()}/out/preload/index.cjs`;
    const stranger = new BrowserWindow({ show: false, webPreferences: { preload } });
    await stranger.loadURL('about:blank');
    const answer = await stranger.webContents.executeJavaScript(
      'espalier.request("app.start", [])',
    );
    stranger.destroy();
    return answer;
  });
  expect(reply.error).toContain('unknown page');
});

test('every request and argument is checked', async () => {
  const { page, folder, home } = app();
  symlinkSync(join(home, 'outside'), join(folder, 'door'), 'junction');
  for (const [refusal, ...request] of [
    ['may not ask', 'constructor'],
    ['Refused', 'files.create', 'a.lua', 7],
    ['Refused', 'files.create', 'a.lua', '', 'extra'],
    ['Refused', 'window.editText', 'openDevTools'],
    ['not a path in the project', 'files.create', '../outside/a.lua', ''],
    ['not a path in the project', 'files.trash', join(home, 'outside')],
    ['not a path in the project', 'files.deleteForGood', '../outside'],
    ['outside the project', 'files.create', 'door/a.lua', ''],
    ['outside the project', 'files.copy', 'door/secret.lua', 'mine.lua'],
    ['not a recent project', 'project.openRecent', join(home, 'outside')],
  ]) {
    expect((await ask(page, ...request)).error, request.join(' ')).toContain(refusal);
  }
  expect(readdirSync(join(home, 'outside'))).toEqual(['secret.lua']);
});

test('names from a project are shown as text', async () => {
  const { page } = app();
  await page.getByRole('tab', { name: 'Problems' }).click();
  await expect(page.getByRole('listbox', { name: 'Problems' })).toContainText(MARKUP);
  await expect(page.getByRole('tabpanel', { name: 'a.bt.json' })).toContainText(MARKUP);
  await expect(page.locator('img[src=x]')).toHaveCount(0);
});

test('only the app’s own scripts run, and only its own pages are served', async () => {
  const ran = await app().page.evaluate(async () => {
    const refused = new Promise((done) => addEventListener('securitypolicyviolation', done));
    const textContent = 'window.inlineRan = true';
    document.head.append(Object.assign(document.createElement('script'), { textContent }));
    await refused;
    return 'inlineRan' in window;
  });
  expect(ran).toBe(false);

  const statuses = await app().electron.evaluate(({ net }) =>
    Promise.all(
      ['editor.html', '..%2Fmain%2Findex.js', '../main/index.js'].map(
        async (path) => (await net.fetch(`app://espalier/${path}`)).status,
      ),
    ),
  );
  expect(statuses).toEqual([200, 404, 404]);
});

test('no permission is granted but the clipboard', async () => {
  const states = await app().page.evaluate(() =>
    Promise.all(
      ['camera', 'geolocation', 'notifications', 'clipboard-read'].map(
        async (name) => (await navigator.permissions.query({ name })).state,
      ),
    ),
  );
  expect(states).toEqual(['denied', 'denied', 'denied', 'granted']);
});

test('nothing reaches the network, and no page leaves the app', async () => {
  const { page, electron } = app();
  const heard = [];
  const server = createServer((request, response) => response.end(String(heard.push(request.url))));
  await new Promise((done) => server.listen(0, '127.0.0.1', done));
  const url = `http://127.0.0.1:${server.address().port}`;
  try {
    await fetch(`${url}/listening`);
    const outcome = (promise) => promise.then(() => 'reached').catch(() => 'refused');
    expect(await outcome(page.evaluate((it) => fetch(it), url))).toBe('refused');
    expect(await outcome(electron.evaluate(({ net }, it) => net.fetch(it), url))).toBe('refused');
    expect(await page.evaluate((it) => window.open(it), url)).toBeNull();

    const window = await electron.browserWindow(page);
    const stopped = await window.evaluate(
      ({ webContents }, it) =>
        new Promise((done) => {
          webContents.once('will-frame-navigate', (event) => done(event.defaultPrevented));
          webContents.executeJavaScript(`location.href = ${JSON.stringify(it)}`);
        }),
      url,
    );
    expect(stopped).toBe(true);
    expect(heard).toEqual(['/listening']);
  } finally {
    server.close();
  }
});
