import '@fontsource-variable/inter';
import Phaser from 'phaser';
import { newGame } from './rules';
import { hasSave, load } from './saves';
import { FONT, HEIGHT, WIDTH } from './view/measures';
import { Yard } from './view/yard';

await document.fonts.load(`700 16px ${FONT}`);
newGame();
if (hasSave()) load();

new Phaser.Game({
  // The lights are drawn on a 2D canvas in each frame, so WebGL would gain nothing.
  type: Phaser.CANVAS,
  scale: {
    parent: 'yard',
    width: WIDTH,
    height: HEIGHT,
    mode: Phaser.Scale.FIT,
    autoCenter: Phaser.Scale.CENTER_BOTH,
  },
  scene: Yard,
  disableContextMenu: true,
  audio: { noAudio: true },
  banner: false,
});
