import type { MenuEntry } from '../ui/menu';

/** The menu entries that move an item within its list, with a separator after them. */
export function orderEntries(
  at: number,
  count: number,
  move: (by: number) => void,
  [up, down] = ['Move up', 'Move down'],
): MenuEntry[] {
  return [
    { label: up, disabled: at === 0, run: () => move(-1) },
    { label: down, disabled: at === count - 1, run: () => move(1) },
    'separator',
  ];
}
