<script setup lang="ts">
import { Gamepad2, TriangleAlert } from '@lucide/vue';
import { computed, shallowRef } from 'vue';
import { useCatalogue } from '../../shell/catalogue';
import { request } from '../../shell/host';
import AppButton from '../../ui/AppButton.vue';
import AppDialog from '../../ui/AppDialog.vue';
import CheckBox from '../../ui/CheckBox.vue';
import NumberField from '../../ui/NumberField.vue';
import SelectField from '../../ui/SelectField.vue';
import { LINK_RECIPES, linkCode, type GameLanguage } from './link-code';
import { useGames } from './store';

const PORTS = { min: 1024, max: 65_535, integer: true };
const LANGUAGES = Object.entries(LINK_RECIPES).map(([value, { label }]) => ({
  value: value as GameLanguage,
  label,
}));

const games = useGames();
const catalogue = useCatalogue();
const chosen = shallowRef<GameLanguage>();
/** Until one is chosen, the project's target tells. */
const language = computed({
  get: () =>
    chosen.value ?? LANGUAGES.find(({ value }) => value === catalogue.target)?.value ?? 'js',
  set: (value) => (chosen.value = value),
});

function debug(id: number) {
  games.show(id);
  games.isDialogOpen = false;
  return request('debugger.open');
}
</script>

<template>
  <AppDialog
    v-if="games.isDialogOpen"
    title="Link to a game"
    :width="460"
    @close="games.isDialogOpen = false"
  >
    <p class="muted">
      The AI Debugger can follow a game that runs on this computer, and your edits reach it as you
      make them.
    </p>
    <div class="recipe">
      <SelectField
        v-model="language"
        class="language"
        :options="LANGUAGES"
        label="The game is in"
      />
      <span class="muted">{{ LINK_RECIPES[language].place }}</span>
    </div>
    <pre class="mono">{{ linkCode(language, games.port) }}</pre>
    <div class="switch">
      <CheckBox v-model="games.isOn" label="Listen for games" />
      <span class="muted" aria-hidden="true">Port</span>
      <div class="port"><NumberField v-model="games.port" label="Port" :range="PORTS" /></div>
    </div>
    <div class="state" role="status">
      <p v-if="games.fault" class="row fault">
        <TriangleAlert :size="14" aria-hidden="true" />
        <span class="grow">{{ games.fault }}</span>
        <AppButton @click="games.retry">Try again</AppButton>
      </p>
      <p v-else-if="!games.isListening" class="row muted">Not listening.</p>
      <p v-else-if="games.linked.length === 0" class="row muted">
        Waiting for a game on port {{ games.port }}.
      </p>
      <p v-for="{ id, name } in games.linked" :key="id" class="row linked">
        <Gamepad2 :size="14" aria-hidden="true" />
        <span class="grow truncate">{{ name }} is linked.</span>
        <AppButton :aria-label="`Debug ${name}`" @click="debug(id)">Debug</AppButton>
      </p>
      <p v-if="games.refusal" class="row refusal">
        <TriangleAlert :size="14" aria-hidden="true" />
        <span class="grow">{{ games.refusal }}</span>
      </p>
    </div>
    <template #actions>
      <AppButton variant="quiet" class="help" @click="request('manual.open', 'linking')">
        How linking works
      </AppButton>
      <AppButton variant="primary" @click="games.isDialogOpen = false">Close</AppButton>
    </template>
  </AppDialog>
</template>

<style scoped>
pre {
  margin: 10px 0 14px;
  padding: 8px 10px;
  border: 1px solid var(--border);
  border-radius: var(--radius);
  background: var(--bg-field);
  font-size: var(--text-small);
  line-height: 1.6;
  user-select: text;
}
.recipe {
  margin-top: 12px;
  font-size: var(--text-small);
}
.language {
  flex: none;
  width: 110px;
}
.recipe,
.switch,
.row {
  display: flex;
  align-items: center;
  gap: 8px;
}
.switch > :first-child {
  margin-right: auto;
}
.port {
  width: 110px;
}
.state {
  margin-top: 12px;
  padding-top: 8px;
  border-top: 1px solid var(--border);
}
.row {
  min-height: 32px;
}
.grow {
  flex: 1;
  min-width: 0;
}
.row > .lucide {
  flex: none;
}
.linked > .lucide {
  color: var(--status-success);
}
.fault > .lucide {
  color: var(--error);
}
.refusal > .lucide {
  color: var(--warning);
}
.help {
  margin: 0 auto 0 -11px;
}
</style>
