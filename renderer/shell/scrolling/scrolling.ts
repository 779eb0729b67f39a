import type { Command } from '../commands';
import { interfaceZoom, platform } from '../host';
import { remembered } from '../remembered';
import { gestureReader, type Motion, type Scrolling } from './gestures';

const KEY = 'scrolling';
const TITLES: Readonly<Record<Scrolling, string>> = {
  auto: 'A wheel zooms, a trackpad pans',
  zooms: 'Scrolling always zooms',
  pans: 'Scrolling always pans',
};

const chosen = remembered<Scrolling>(KEY, 'auto');
// Follows a choice that was made in another window.
window.addEventListener('storage', ({ key, newValue }) => {
  if (key === KEY && newValue) chosen.value = JSON.parse(newValue) as Scrolling;
});

const read = gestureReader(platform, interfaceZoom);

/** What a wheel event asks of a view that pans and zooms. By default it goes by the user's setting. */
export const motionOf = (event: WheelEvent, scrolling = chosen.value): Motion =>
  read(event, scrolling);

export const SCROLLING_COMMANDS = (['auto', 'zooms', 'pans'] as const).map(
  (scrolling): Command => ({
    id: `view.scrolling.${scrolling}`,
    title: TITLES[scrolling],
    menu: ['View', 90, 'Scrolling'],
    checked: () => chosen.value === scrolling,
    run: () => (chosen.value = scrolling),
  }),
);
