import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { BUILT_IN } from '../../catalogue';
import { Engine } from '../../engine/world';
import { n, templateOf } from '../../testing/trees';
import { Recording } from '../record/recording';
import { Feed } from '../send/feed';
import { GAME } from '../testing/link';
import { EVENT_FIELDS } from './events';
import { writeFrame } from './frames';

const PAGE = readFileSync(new URL('../../../docs/feed.md', import.meta.url), 'utf8');

/** Bytes and hashes change with the pack's format, and mean nothing to a reader. */
const lineOf = (message) =>
  JSON.stringify(message, (name, it) => (name === 'bytes' ? '…' : it)).replace(
    /"[\da-f]{16}"/,
    '"…"',
  );

test('the manual’s example is what a feed really says', () => {
  const [world, lines] = [new Engine(), []];
  const agent = world.spawn(templateOf(n('Wait', { seconds: 1 })));
  const recording = new Recording({
    guides: () => BUILT_IN.guides,
    send(command) {
      if (command.type === 'survey') return;
      lines.push(`< ${lineOf(command)}`);
      feed.obey(command);
    },
  });
  const feed = new Feed(world, GAME, (message) => {
    lines.push(`> ${lineOf(message)}`);
    recording.take(message);
  });
  feed.open();
  recording.send({ type: 'watch', agents: [agent] });
  for (const dt of [0.25, 0.5]) {
    world.step(dt);
    feed.stepped();
  }
  world.despawn(agent);
  world.step(0.25);
  feed.stepped();
  expect(/```text\n(.*?)\n```/s.exec(PAGE)[1].split('\n')).toEqual(lines);
});

test('the manual’s frame has the bytes that are sent', () => {
  const [, message, bytes] = /bytes of `(.*?)`:\s+```text\n(.*?)\n/.exec(PAGE);
  expect(bytes.split(' ').map((byte) => parseInt(byte, 16))).toEqual([
    ...writeFrame(JSON.parse(message)),
  ]);
});

test.each([...EVENT_FIELDS])('the manual lists the items of a %s row in order', (kind, fields) => {
  const items = fields.map(([member]) => member).join(', ');
  expect(PAGE.replace(/ +/g, ' ')).toContain(`| \`${kind}\` | ${items} |`);
});
