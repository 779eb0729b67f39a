import { defineStore } from 'pinia';
import { remembered } from './remembered';

/** Which panels show, and their sizes in pixels. */
export const useLayout = defineStore('layout', () => {
  const bottomOpen = remembered('layout.bottomOpen', false);
  const bottomPanel = remembered('layout.bottomPanel', 'problems');

  return {
    explorerOpen: remembered('layout.explorerOpen', true),
    explorerWidth: remembered('layout.explorerWidth', 220),
    sideOpen: remembered('layout.sideOpen', true),
    sideWidth: remembered('layout.sideWidth', 300),
    /** Of each side panel that has another above it. */
    sideHeight: remembered('layout.sideHeight', Math.round((innerHeight - 240) * 0.36)),
    paneWidth: remembered('layout.paneWidth', Math.round((innerWidth - 520) * 0.42)),
    paneHeight: remembered('layout.paneHeight', Math.round((innerHeight - 80) * 0.46)),
    paneBelow: remembered('layout.paneBelow', false),
    bottomHeight: remembered('layout.bottomHeight', 200),
    bottomOpen,
    bottomPanel,
    showBottomPanel(id: string): void {
      bottomPanel.value = id;
      bottomOpen.value = true;
    },
  };
});
