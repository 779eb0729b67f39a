import type { Size } from '../geometry/camera';

export const MINIMAP: Size = { width: 168, height: 88 };
const BUTTONS_HEIGHT = 30;
/** The border of the controls, and their distance from the view's edges. */
const AROUND = 12;

/** What `ViewControls` covers of the view's bottom right. */
export const CORNERS: Readonly<Record<'plain' | 'withMinimap', Size>> = {
  plain: { width: MINIMAP.width + AROUND, height: BUTTONS_HEIGHT + AROUND },
  withMinimap: { width: MINIMAP.width + AROUND, height: MINIMAP.height + BUTTONS_HEIGHT + AROUND },
};
