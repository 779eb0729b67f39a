<script setup lang="ts">
import { Ellipsis, Pause, Play, SquareArrowOutUpRight } from '@lucide/vue';
import { computed } from 'vue';
import { clockText, lagText, SPEEDS, stateText } from '../debug-client/reports';
import { useCommands } from '../shell/commands';
import CommandButton from '../shell/commands/CommandButton.vue';
import AppButton from '../ui/AppButton.vue';
import IconButton from '../ui/IconButton.vue';
import { showMenu } from '../ui/menu';
import SelectField from '../ui/SelectField.vue';
import { useDebugger } from './store';

const debug = useDebugger();
const commands = useCommands();
const latest = debug.latest();

const main = computed(() => {
  if (latest.status?.playing) return { id: 'play.pause', title: 'Pause', icon: Pause };
  return { id: 'play.start', title: debug.desk.running ? 'Continue' : 'Play', icon: Play };
});
const more = (event: Event) =>
  showMenu(event, commands.menuItems(['play.saveRun', 'play.openRun']));
</script>

<template>
  <header class="toolbar">
    <h1 class="visually-hidden">AI Debugger</h1>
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
    <CommandButton id="play.restart" />
    <CommandButton id="play.stop" />
    <span class="rule" />
    <CommandButton id="debug.previousEvent" />
    <CommandButton id="debug.stepBack" />
    <CommandButton id="play.step" />
    <CommandButton id="debug.nextEvent" />
    <template v-if="latest.status">
      <span class="rule" />
      <div class="speed">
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
        {{ stateText(latest.status) }}
      </span>
      <span class="clock truncate" role="timer">{{ clockText(latest.status) }}</span>
      <span class="lag truncate">{{ lagText(latest.status) }}</span>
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
.gap {
  flex: 1;
}
</style>
