import { CONTROLS } from '../../debug-client/controls';
import { saveRecording } from '../../debug-client/run-files';
import type { Command } from '../../shell/commands';
import { request } from '../../shell/host';
import { useGames } from './store';

export const GAME_COMMANDS: readonly Command[] = [
  { ...CONTROLS.link, run: () => (useGames().isDialogOpen = true) },
  {
    ...CONTROLS.saveRecording,
    enabled: () => useGames().shown !== undefined,
    run: async () => saveRecording(await useGames().recording()),
  },
  {
    ...CONTROLS.openRecording,
    async run() {
      const file = await request('recording.open');
      if (file) await useGames().openRecording(file.name, file.bytes);
    },
  },
];
