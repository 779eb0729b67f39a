import { once } from 'node:events';
import { connect } from 'node:net';
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { WebSocket } from 'ws';
import { Games } from '../../runtime/debug/games/games';
import { dialWeb } from '../../runtime/debug/link/connection';
import { EditorLink } from '../../runtime/debug/link/link';
import { MAIN } from '../../runtime/debug/testing/debug';
import { projectOf, sentry } from '../../runtime/debug/testing/game';
import { checkCommand } from '../../runtime/debug/wire/check-command';
import { FrameReader, writeFrame } from '../../runtime/debug/wire/frames';
import { createWorld, Library } from '../../runtime/index';
import { link } from '../../runtime/link-entry';
import { Listener, MOST_GAMES } from './listener';
import { isLocalOrigin } from './origin';

const HELLO = { type: 'hello', format: 'espalier-feed', version: 1, host: 'game' };
const hello = (more) => writeFrame({ ...HELLO, name: 'A', can: [], trees: [], dt: 1, ...more });
const until = (check) => vi.waitFor(check, { timeout: 20_000, interval: 5 });

let listener, port, lines, refusals;
beforeEach(async () => {
  [lines, refusals] = [[], []];
  listener = new Listener({ onGame: (it) => lines.push(it), onRefusal: (it) => refusals.push(it) });
  await listener.listen(0);
  ({ port } = listener.address);
});
afterEach(async () => {
  vi.unstubAllGlobals();
  await listener.close();
});

function dial(...frames) {
  const socket = connect(port, '127.0.0.1').on('error', () => {});
  onTestFinished(() => socket.destroy());
  for (const frame of frames) socket.write(frame);
  return socket;
}

/** Sends these, and gives the commands that come back before the editor hangs up. */
async function answersTo(...frames) {
  const commands = [];
  const reader = new FrameReader(checkCommand, (command) => commands.push(command));
  await once(
    dial(...frames).on('data', (bytes) => reader.read(bytes)),
    'close',
  );
  return commands;
}

/** What the editor's window does with the first game. */
async function serve(project) {
  await until(() => expect(lines).toHaveLength(1));
  const [line] = lines;
  const games = new Games({ project, now: () => performance.now() });
  const id = games.link({ send: (it) => listener.send(line, it), hangUp() {} });
  void (async () => {
    for (let heard; (heard = await listener.read(line)).bytes;) games.hear(id, heard.bytes);
  })();
  return games;
}

function game() {
  const world = createWorld();
  const library = new Library().load(MAIN, { format: 'espalier-tree', version: 1, ...sentry() });
  world.spawn(library.compile(MAIN));
  return world;
}

test('it listens on the loopback address alone, and says when a port is taken', async () => {
  expect(listener.address.address).toBe('127.0.0.1');
  await expect(new Listener({}).listen(port)).rejects.toThrow(`Port ${port} is taken`);
});

test('a game in Node links by TCP, and takes an edit though its trees came from files', async () => {
  const world = game();
  const linked = link(world, { port });
  onTestFinished(() => linked.close());
  const project = projectOf({ [MAIN]: sentry() });
  const games = await serve(project);
  await until(() => expect(games.collect().reports.map(({ type }) => type)).toContain('roster'));
  expect(games.told.shown.differing).toEqual([]);
  const before = world.treeOf(0);
  project.set(MAIN, JSON.stringify({ format: 'espalier-tree', version: 1, ...sentry(5) }));
  games.edited();
  await until(() => expect(games.collect().view?.shown.lastEdit).toMatchObject({ tuned: 1 }));
  expect(world.treeOf(0)).not.toBe(before);
});

test('a game in a browser links by WebSocket on the same port', async () => {
  vi.stubGlobal(
    'WebSocket',
    class extends WebSocket {
      constructor(url) {
        super(url, { origin: 'http://localhost:5173' });
      }
    },
  );
  const world = game();
  const linked = new EditorLink(world, { port }, { dial: dialWeb, now: () => performance.now() });
  onTestFinished(() => linked.close());
  const games = await serve(projectOf({}));
  await until(() => expect(games.collect().reports.map(({ type }) => type)).toContain('roster'));
  games.command({ type: 'set', key: 'fear', value: 3 });
  await until(() => expect(world.get(0, 'fear')).toBe(3));
});

test('a page that is not local is turned away', async () => {
  const socket = new WebSocket(`ws://127.0.0.1:${port}`, { origin: 'https://example.com' });
  expect((await once(socket, 'error'))[0].message).toContain('403');
  expect([lines, refusals]).toEqual([[], [expect.stringContaining('https://example.com')]]);
});

test.each([
  ['http://localhost:5173', true],
  ['https://game.localhost', true],
  ['http://127.0.0.1:8080', true],
  ['http://[::1]:8080', true],
  ['file://', true],
  ['null', false],
  ['', false],
  ['http://localhost.example.com', false],
  ['http://127.0.0.1.example.com', false],
])('the origin %j is local: %s', (origin, isLocal) => expect(isLocalOrigin(origin)).toBe(isLocal));

test.each([
  ['a newer version', hello({ version: 2 }), /version 2 of the feed.*Update the editor/],
  ['no hello', writeFrame({ type: 'held', held: true }), /begins with a "hello"/],
  ['too long a message', Uint8Array.of(9, 0, 0, 0), /limit of 32 MB/],
  ['bytes that are no message', Uint8Array.of(0, 0, 0, 1, 0xff), /Message 1 is refused/],
])('a caller with %s is told why, and so is the user', async (_, bytes, reason) => {
  expect(await answersTo(bytes)).toEqual([{ type: 'bye', reason: expect.stringMatching(reason) }]);
  expect([lines, refusals]).toEqual([[], [expect.stringMatching(reason)]]);
});

test('the window gets the messages before a bad one, and then the fault', async () => {
  const [{ reason }] = await answersTo(hello(), writeFrame({ type: 'save', path: 'a.txt' }));
  expect(reason).toMatch(/^Message 2 is refused/);
  expect(await listener.read(lines[0])).toEqual({ bytes: hello() });
  expect(await listener.read(lines[0])).toEqual({ fault: reason });
});

test('a game past the limit is told so', async () => {
  for (let i = 0; i < MOST_GAMES; i++) dial(hello());
  await until(() => expect(lines).toHaveLength(MOST_GAMES));
  expect(await answersTo(hello())).toEqual([
    { type: 'bye', reason: expect.stringContaining('at most 8') },
  ]);
});

test('a flood waits in the game until the window reads, and none of it is lost', async () => {
  const frame = writeFrame({ type: 'name', entity: 1, name: 'x'.repeat(50_000) });
  dial(hello(), ...Array.from({ length: 100 }, () => frame));
  await until(() => expect(listener.lines.get(lines[0]).stream.isPaused()).toBe(true));
  for (let left = hello().length + 100 * frame.length; left > 0;) {
    const { bytes } = await listener.read(lines[0]);
    expect(bytes.length).toBeLessThan(500_000);
    left -= bytes.length;
  }
});
