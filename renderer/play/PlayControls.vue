<script setup lang="ts">
import { Play, SlidersHorizontal } from '@lucide/vue';
import { PopoverContent, PopoverPortal, PopoverRoot, PopoverTrigger } from 'reka-ui';
import { computed } from 'vue';
import { AGENTS, SEED } from '../../runtime/arena/scenarios/check-scenario';
import { fileName, fileStem } from '../../runtime/document/paths';
import { SPEEDS } from '../debug-client/reports';
import { useCommands } from '../shell/commands';
import CommandButton from '../shell/commands/CommandButton.vue';
import { useProject } from '../shell/project';
import AppButton from '../ui/AppButton.vue';
import FieldRow from '../ui/FieldRow.vue';
import IconButton from '../ui/IconButton.vue';
import NumberField from '../ui/NumberField.vue';
import SelectField from '../ui/SelectField.vue';
import { usePlayable } from './playable';
import RunPresets from './RunPresets.vue';
import { usePlaySettings } from './settings';
import { usePlay } from './store';

const play = usePlay();
const playable = usePlayable();
const settings = usePlaySettings();
const commands = useCommands();
const project = useProject();
const stages = computed(() => [
  { value: '', label: 'The default arena' },
  ...project.filesOf('scene').map((path) => ({ value: path, label: fileStem(path) })),
]);
const hint = computed(() => {
  const what = play.showing ? 'Continue' : `Run ${fileName(playable.path ?? 'a tree or scene')}`;
  return `${what} (${commands.shortcut('play.start')})`;
});
</script>

<template>
  <div class="play-controls">
    <AppButton
      variant="primary"
      :icon="Play"
      :title="hint"
      :disabled="!commands.isEnabled('play.start')"
      @click="commands.run('play.start')"
    >
      Play
    </AppButton>
    <CommandButton id="play.pause" />
    <CommandButton id="play.step" />
    <CommandButton id="play.restart" />
    <CommandButton id="play.stop" />
    <div class="speed">
      <SelectField v-model="settings.speed" :options="SPEEDS" label="Speed" />
    </div>
    <PopoverRoot>
      <PopoverTrigger as-child>
        <IconButton :icon="SlidersHorizontal" label="Play settings" />
      </PopoverTrigger>
      <PopoverPortal>
        <PopoverContent class="popup" :side-offset="6">
          <div class="settings">
            <FieldRow
              label="Trees play in"
              help="A tree that the scene does not run gets the default arena."
            >
              <SelectField v-model="settings.stage" label="Trees play in" :options="stages" />
            </FieldRow>
            <FieldRow label="Test agents" help="How many agents a tree gets when it has no scene.">
              <NumberField v-model="settings.agents" label="Test agents" :range="AGENTS" />
            </FieldRow>
            <FieldRow label="Seed" help="Equal seeds and inputs give equal runs.">
              <NumberField v-model="settings.seed" label="Seed" :range="SEED" />
            </FieldRow>
            <FieldRow
              label="Presets"
              help="For every agent whose tree has them, after its own: a difficulty, say."
            >
              <RunPresets />
            </FieldRow>
            <p class="muted">
              Test agents fill the default arena; a scene has its own. These apply from the next
              start.
            </p>
          </div>
        </PopoverContent>
      </PopoverPortal>
    </PopoverRoot>
    <span
      v-if="settings.presets.length > 0"
      class="presets muted truncate"
      title="The presets in Play settings"
      >{{ settings.presets.join(', ') }}</span
    >
  </div>
</template>

<style scoped>
.play-controls {
  display: flex;
  align-items: center;
  gap: 4px;
}
.speed {
  width: 72px;
  margin-left: 6px;
}
.settings {
  width: 300px;
  padding: 6px 0;
}
.settings p {
  padding: 6px 12px 0;
  font-size: var(--text-small);
}
.presets {
  max-width: 88px;
  font-size: var(--text-small);
}
</style>
