const MODIFIER = /^(Shift|Control|Alt|AltGraph|Meta|CapsLock|Fn)$/;
/** Nobody opens a menu and chooses from it this soon after typing in the page. */
const ECHO_WITHIN_MS = 1000;

/**
 * On macOS, keys that the page has declined go on to the menu bar, which runs the item that shows
 * them. Electron reports that exactly as it reports an item chosen with Enter: as "not a click".
 * The difference is that the page has just heard the keys. Other systems only show a menu's keys.
 */
export function menuEchoes(mac: boolean, now = () => performance.now()) {
  let heardAt = -Infinity;
  return {
    hear({ key }: Pick<KeyboardEvent, 'key'>): void {
      if (!MODIFIER.test(key)) heardAt = now();
    },
    isEcho: (byKeyboard: boolean, hasShortcut: boolean) =>
      mac && byKeyboard && hasShortcut && now() - heardAt < ECHO_WITHIN_MS,
  };
}
