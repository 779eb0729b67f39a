import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { acceleratorOf, isTypingShortcut, matchesShortcut, shortcutLabel } from './shortcuts';

const press = (key, code, held = {}) => ({
  ...{ key, code, ctrlKey: false, metaKey: false, altKey: false, shiftKey: false },
  ...{ keyCode: 0, getModifierState: () => false },
  ...held,
});

test('Mod is Cmd on macOS and Ctrl elsewhere', () => {
  const [ctrl, cmd] = [
    press('s', 'KeyS', { ctrlKey: true }),
    press('s', 'KeyS', { metaKey: true }),
  ];
  expect([ctrl, cmd].map((keys) => matchesShortcut('Mod+S', keys, false))).toEqual([true, false]);
  expect([ctrl, cmd].map((keys) => matchesShortcut('Mod+S', keys, true))).toEqual([false, true]);
});

test('an extra modifier makes another shortcut', () => {
  const keys = press('Z', 'KeyZ', { ctrlKey: true, shiftKey: true });
  expect(matchesShortcut('Mod+Z', keys, false)).toBe(false);
  expect(matchesShortcut('Mod+Shift+Z', keys, false)).toBe(true);
});

const [CTRL, CMD, SHIFT, ALT] = ['ctrl', 'meta', 'shift', 'alt'].map((it) => ({
  [`${it}Key`]: true,
}));
const as = (letter) => ({ keyCode: letter.charCodeAt(0) });
// prettier-ignore
const TABLE = [
  'Mod+=', 'Mod++', 'Mod+-', 'Mod+/', 'Mod+.', 'Mod+[', 'Mod+]', 'Mod+0', 'Shift+0', 'Shift+1', '/', 'D',
  'Mod+E', 'Mod+M', 'Mod+S', 'Mod+W', 'Mod+Y', 'Mod+Z', 'Mod+Alt+B', 'Mod+Alt+S',
];

// prettier-ignore
test.each([
  ['US', false, press('+', 'Equal', { ...CTRL, ...SHIFT }), 'Mod++'],
  ['US', false, press('!', 'Digit1', SHIFT), 'Shift+1'],
  ['US', false, press('?', 'Slash', { ...CTRL, ...SHIFT }), undefined],
  ['US numpad', false, press('-', 'NumpadSubtract', CTRL), 'Mod+-'],
  ['Nordic', false, press('+', 'Minus', CTRL), 'Mod++'],
  ['Nordic', false, press('-', 'Slash', CTRL), 'Mod+-'],
  ['German', false, press('/', 'Digit7', { ...CTRL, ...SHIFT }), 'Mod+/'],
  ['German', false, press('/', 'Digit7', SHIFT), '/'],
  ['German', false, press('=', 'Digit0', SHIFT), 'Shift+0'],
  ['German', false, press('z', 'KeyY', { ...CTRL, ...as('Z') }), 'Mod+Z'],
  ['German Mac', true, press('+', 'BracketRight', CMD), 'Mod++'],
  ['German Mac', true, press('[', 'Digit5', { ...CMD, ...ALT }), 'Mod+['],
  ['German Mac', true, press('ü', 'BracketLeft', CMD), 'Mod+['],
  ['French', false, press('z', 'KeyW', { ...CTRL, ...as('Z') }), 'Mod+Z'],
  ['French', false, press(',', 'KeyM', { ...CTRL, keyCode: 188 }), undefined],
  ['French', false, press('-', 'Digit6', CTRL), 'Mod+-'],
  ['French', false, press(')', 'Minus', CTRL), undefined],
  ['French', false, press('.', 'Comma', { ...CTRL, ...SHIFT }), 'Mod+.'],
  ['French', false, press(':', 'Period', CTRL), undefined],
  ['French', false, press('à', 'Digit0', CTRL), 'Mod+0'],
  ['Dvorak', false, press('.', 'KeyE', { ...CTRL, keyCode: 190 }), 'Mod+.'],
  ['Dvorak', false, press(',', 'KeyW', { ...CTRL, keyCode: 188 }), undefined],
  ['Russian', false, press('ы', 'KeyS', { ...CTRL, ...as('S') }), 'Mod+S'],
  ['Russian', false, press('в', 'KeyD', as('D')), 'D'],
  ['Russian', false, press('и', 'KeyB', { ...CTRL, ...ALT, ...as('B') }), 'Mod+Alt+B'],
  ['Hebrew', false, press("'", 'KeyW', { ...CTRL, ...as('W') }), 'Mod+W'],
  ['Czech', false, press('{', 'KeyB', { ...CTRL, ...ALT, ...as('B') }), undefined],
  ['Polish', false, press('ś', 'KeyS', { ...CTRL, ...ALT, ...as('S') }), undefined],
  ['Czech AltGr', false, press('Đ', 'KeyD', { ...as('D'), getModifierState: () => true }), undefined],
  ['US Mac', true, press('ß', 'KeyS', { ...CMD, ...ALT, ...as('S') }), 'Mod+Alt+S'],
])('%s (Mac: %s): %j means %s and nothing else', (_, mac, keys, meant) => {
  expect(TABLE.filter((it) => matchesShortcut(it, keys, mac))).toEqual(meant ? [meant] : []);
});

test('no command has keys that macOS keeps for itself', () => {
  // prettier-ignore
  const kept = [
    'Mod+F5', 'Mod+Alt+F5', 'Mod+H', 'Mod+Alt+H', 'Mod+M', 'Mod+Alt+D', 'Mod+Space', 'Mod+Tab', 'Mod+`',
    'Mod+Shift+Q', 'Mod+Shift+3', 'Mod+Shift+4', 'Mod+Shift+5', 'Mod+Shift+/', 'F11', 'Ctrl+Space',
    'Ctrl+Left', 'Ctrl+Right', 'Ctrl+Up', 'Ctrl+Down', ...[1, 2, 3, 4, 5, 6, 7, 8].map((n) => `Ctrl+F${n}`),
  ];
  // The commands are read as text, since their modules need a window.
  const renderer = join(import.meta.dirname, '../..');
  const onMac = readdirSync(renderer, { recursive: true, encoding: 'utf8' })
    .filter((path) => /(?<!\.test)\.(ts|vue)$/.test(path))
    .flatMap((path) => {
      const code = readFileSync(join(renderer, path), 'utf8').replace(/^ *\/\/.*\n/gm, '');
      return code.match(/macShortcut: .*|\bshortcut: .*(?=\n(?! *macShortcut))/g) ?? [];
    })
    .flatMap((line) => line.match(/(?<=')[^' ]+(?=')/g) ?? []);
  expect(onMac).toEqual(expect.arrayContaining(['Mod+S', 'Mod+[', 'Shift+F5']));
  expect(onMac.filter((keys) => kept.includes(keys))).toEqual([]);
});

test('keys that type or move the caret belong to a text field', () => {
  const all = ['Space', 'Shift+F', 'Alt+Left', 'Mod+Backspace', 'Mod+S', 'F5', 'Shift+F5'];
  expect(all.filter(isTypingShortcut)).toEqual(all.slice(0, 4));
});

test('each platform writes a shortcut its own way', () => {
  expect(shortcutLabel('Mod+Shift+P', false)).toBe('Ctrl+Shift+P');
  expect(shortcutLabel('Mod+Shift+P', true)).toBe('⇧⌘P');
  expect(acceleratorOf('Mod++')).toBe('CmdOrCtrl+Plus');
  expect(acceleratorOf('Alt+ArrowLeft')).toBe('Alt+Left');
});
