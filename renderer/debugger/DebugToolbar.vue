<script setup lang="ts">
import { Ellipsis, Pause, Play, SquareArrowOutUpRight } from '@lucide/vue';
import { computed } from 'vue';
import { clockText, lagText, SPEEDS } from '../debug-client/reports';
import { useCommands } from '../shell/commands';
import CommandButton from '../shell/commands/CommandButton.vue';
import AppButton from '../ui/AppButton.vue';
import IconButton from '../ui/IconButton.vue';
import { showMenu } from '../ui/menu';
import SelectField from '../ui/SelectField.vue';
import { lastEditText, stateOf } from './game-notes';
import SourcePicker from './SourcePicker.vue';
import { useDebugger } from './store';

const debug = useDebugger();
const commands = useCommands();
const latest = debug.latest();

const game = computed(() => debug.desk.game);
const main = computed(() => {
  if (latest.status?.playing) return { id: 'play.pause', title: 'Pause', icon: Pause };
  const goesOn = game.value ? game.value.state === 'linked' : debug.desk.running;
  return { id: 'play.start', title: goesOn ? 'Continue' : 'Play', icon: Play };
});
function more(event: Event) {
  const save = game.value ? 'link.save' : 'play.saveRun';
  showMenu(event, commands.menuItems([save, 'play.openRun', 'link.open', '-', 'link.show']));
}
</script>

<template>
  <header class="toolbar">
    <h1 class="visually-hidden">AI Debugger</h1>
    <SourcePicker />
    <AppButton
      class="main"
      variant="primary"
      :icon="main.icon"
      :title="`${main.title} (${commands.shortcut(main.id)})`"
      :disabled="!commands.isEnabled(main.id)"
      @click="commands.run(main.id)"
    >
      {{ main.title }}
    </AppButton>
    <template v-if="!game">
      <CommandButton id="play.restart" />
      <CommandButton id="play.stop" />
    </template>
    <CommandButton v-else-if="game.state !== 'linked'" id="debug.dismiss" />
    <span class="rule" />
    <CommandButton id="debug.previousEvent" />
    <CommandButton id="debug.stepBack" />
    <CommandButton id="play.step" />
    <CommandButton id="debug.nextEvent" />
    <template v-if="latest.status">
      <span class="rule" />
      <div v-if="!game" class="speed">
        <SelectField
          :model-value="latest.status.speed"
          :options="SPEEDS"
          label="Speed"
          @update:model-value="debug.send({ type: 'speed', speed: $event })"
        />
      </div>
      <span
        class="state"
        :class="{ playing: latest.status.playing, hit: latest.status.hit }"
        role="status"
      >
        {{ stateOf(latest.status, game) }}
      </span>
      <span class="clock truncate" role="timer">{{ clockText(latest.status) }}</span>
      <span class="lag truncate">{{ lagText(latest.status) }}</span>
      <span
        v-if="game && lastEditText(game)"
        class="edit truncate"
        role="note"
        aria-label="Last edit"
        :title="lastEditText(game)"
      >
        {{ lastEditText(game) }}
      </span>
    </template>
    <span class="gap" />
    <CommandButton v-if="latest.scene" id="debug.arena" />
    <AppButton
      :icon="SquareArrowOutUpRight"
      :disabled="!commands.isEnabled('debug.openInEditor')"
      @click="commands.run('debug.openInEditor')"
    >
      Open in editor
    </AppButton>
    <IconButton :icon="Ellipsis" label="Save or open a run" aria-haspopup="menu" @click="more" />
  </header>
</template>

<style scoped>
.toolbar {
  display: flex;
  flex: none;
  align-items: center;
  gap: 4px;
  height: 42px;
  padding: 0 8px;
  border-bottom: 1px solid var(--border);
  background: var(--bg-bar);
}
.main {
  width: 98px;
  margin-right: 2px;
}
.rule {
  flex: none;
  width: 1px;
  height: 18px;
  margin: 0 6px;
  background: var(--border-strong);
}
.speed {
  flex: none;
  width: 72px;
}
.state {
  flex: none;
  margin: 0 6px 0 10px;
  padding: 2px 9px;
  border-radius: 11px;
  background: var(--bg-pressed);
  font-size: var(--text-small);
  font-weight: 500;
}
.playing {
  background: var(--status-running-soft);
}
.hit {
  background: var(--status-failure-soft);
}
.clock {
  color: var(--text-muted);
  font-variant-numeric: tabular-nums;
}
.lag {
  margin-left: 10px;
  color: var(--warning);
}
.edit {
  flex: 0 1000 auto;
  margin-left: 10px;
  color: var(--text-muted);
  font-size: var(--text-small);
}
.gap {
  flex: 1;
}
</style>
