type Keys = Pick<
  KeyboardEvent,
  'key' | 'code' | 'keyCode' | 'ctrlKey' | 'metaKey' | 'altKey' | 'shiftKey' | 'getModifierState'
>;

// prettier-ignore
const PUNCTUATION: Readonly<Record<string, string>> = {
  Equal: '=', Minus: '-', BracketLeft: '[', BracketRight: ']', Slash: '/', Backslash: '\\',
  Period: '.', Comma: ',', Semicolon: ';', Quote: "'", Backquote: '`',
};

// prettier-ignore
const MAC_GLYPHS: Readonly<Record<string, string>> = {
  Ctrl: '⌃', Alt: '⌥', Shift: '⇧', Mod: '⌘', Enter: '↩', Backspace: '⌫', Delete: '⌦', Tab: '⇥',
};

const ARROWS: Readonly<Record<string, string>> = { Left: '←', Right: '→', Up: '↑', Down: '↓' };

function split(shortcut: string): { modifiers: string[]; key: string } {
  const parts = shortcut.split(/\+(?!$)/);
  return { key: parts.pop()!.replace(/^Arrow/, ''), modifiers: parts };
}

const SYMBOL = /^[!-/:-@[-`{-~]$/;
const NON_LATIN_LETTER = /^(?!\p{Script=Latin})[\p{L}\p{M}]+$/u;

/**
 * The letter from A to Z that a key stands for, if any. Where the key types another alphabet, or a
 * sign as it does with a Mac's Option, `keyCode` still has the letter that the system's shortcuts use.
 */
export function letterOf({ key, keyCode }: Pick<Keys, 'key' | 'keyCode'>): string | undefined {
  if (/^[a-z]$/i.test(key)) return key.toUpperCase();
  return keyCode >= 65 && keyCode <= 90 ? String.fromCharCode(keyCode) : undefined;
}

/** Outside macOS, AltGr types a character. Windows takes Ctrl+Alt for it where the layout has one there. */
function typesWithAltGr(event: Keys): boolean {
  const { key, ctrlKey, altKey } = event;
  if (event.getModifierState('AltGraph')) return true;
  return (
    ctrlKey && altKey && key.length === 1 && !/[a-z]/i.test(key) && !NON_LATIN_LETTER.test(key)
  );
}

/**
 * A sign goes by what is typed, with whatever Shift or Option the layout needs for it. Only a key
 * that types no such sign, as Ü or Ж, stands for the sign that a US keyboard has in its place.
 * A digit also goes by its place, since Shift changes what it types, and French keyboards need Shift for it.
 */
export function matchesShortcut(shortcut: string, event: Keys, mac: boolean): boolean {
  const { modifiers, key } = split(shortcut);
  const has = (modifier: string) => modifiers.includes(modifier);
  if (event.ctrlKey !== (has('Ctrl') || (has('Mod') && !mac))) return false;
  if (event.metaKey !== (has('Mod') && mac) || (!mac && typesWithAltGr(event))) return false;

  const letter = letterOf(event);
  const isAltRight = event.altKey === has('Alt');
  if (!letter && SYMBOL.test(key) && event.key === key) return isAltRight || (mac && event.altKey);
  if (!isAltRight || event.shiftKey !== has('Shift')) return false;
  if (letter) return letter === key;
  if (SYMBOL.test(key)) return !/^[ -~]$/.test(event.key) && PUNCTUATION[event.code] === key;
  const typed = event.key === ' ' ? 'Space' : event.key.replace(/^Arrow/, '');
  return typed === key || event.code === `Digit${key}`;
}

/** Whether a text field needs these keys for itself. */
export function isTypingShortcut(shortcut: string): boolean {
  const { modifiers, key } = split(shortcut);
  if (/^F\d+$/.test(key)) return false;
  const moves = /^(Left|Right|Up|Down|Home|End|Backspace|Delete)$/.test(key);
  return moves || !modifiers.some((modifier) => modifier === 'Mod' || modifier === 'Ctrl');
}

export function shortcutLabel(shortcut: string, mac: boolean): string {
  const { modifiers, key } = split(shortcut);
  const last = ARROWS[key] ?? (key === 'Escape' ? 'Esc' : key);
  if (!mac) return [...modifiers.map((name) => (name === 'Mod' ? 'Ctrl' : name)), last].join('+');
  const ordered = ['Ctrl', 'Alt', 'Shift', 'Mod'].filter((name) => modifiers.includes(name));
  return [...ordered, last].map((name) => MAC_GLYPHS[name] ?? name).join('');
}

/** In Electron's spelling. */
export function acceleratorOf(shortcut: string): string {
  const { modifiers, key } = split(shortcut);
  const names = modifiers.map((name) => (name === 'Mod' ? 'CmdOrCtrl' : name));
  return [...names, key === '+' ? 'Plus' : key].join('+');
}
