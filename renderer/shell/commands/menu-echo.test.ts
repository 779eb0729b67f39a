import { expect, test } from 'vitest';
import { menuEchoes } from './menu-echo';

/** Whether an item counts as an echo, this long after the page heard a key. */
function isEcho({ mac = true, key = 'd', after = 5, byKeyboard = true, hasShortcut = true }) {
  let time = 0;
  const echoes = menuEchoes(mac, () => time);
  echoes.hear({ key });
  time += after;
  return echoes.isEcho(byKeyboard, hasShortcut);
}

test('on macOS, keys that the page declined do not run their item by way of the menu', () => {
  expect(isEcho({})).toBe(true);
});

test.each([
  ['on Windows or Linux', { mac: false }],
  ['with Enter on macOS', { after: 3000 }],
  ['with VoiceOver, of whose keys the page hears the modifiers', { key: 'Alt' }],
  ['with a click', { byKeyboard: false }],
  ['that has no keys', { hasShortcut: false }],
])('an item chosen %s runs', (_, how) => {
  expect(isEcho(how)).toBe(false);
});
