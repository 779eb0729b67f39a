<script setup lang="ts">
import { ChevronDown, ChevronUp } from '@lucide/vue';
import { computed } from 'vue';
import LogList from '../../debug-client/LogList.vue';
import { remembered } from '../../shell/remembered';
import IconButton from '../../ui/IconButton.vue';
import PanelTabs from '../../ui/PanelTabs.vue';
import ResizeHandle from '../../ui/ResizeHandle.vue';
import { useFocus } from '../focus';
import { useDebugger } from '../store';
import BreakpointsPanel from './BreakpointsPanel.vue';
import FindingsPanel from './FindingsPanel.vue';
import MemoryPanel from './MemoryPanel.vue';
import ProfilePanel from './ProfilePanel.vue';
import './table.css';

const debug = useDebugger();
const focus = useFocus();
const latest = debug.latest();
const chosen = remembered('debugger.tab', 'log');
const open = remembered('debugger.tabsOpen', false);
const height = remembered('debugger.tabsHeight', 190);

const tabs = computed(() => [
  { id: 'log', title: 'Log', badge: latest.log?.length },
  {
    id: 'findings',
    title: 'Findings',
    badge: (latest.insights?.findings.length ?? 0) + (debug.desk.warnings?.length ?? 0),
  },
  { id: 'breakpoints', title: 'Breakpoints', badge: debug.breakpoints.length },
  { id: 'profile', title: 'Profile' },
  { id: 'memory', title: 'Memory' },
]);
</script>

<template>
  <ResizeHandle
    v-if="open"
    v-model="height"
    label="Height of the tabs"
    panel="below"
    :min="100"
    :max="900"
  />
  <div class="bottom" :class="{ open }" :style="open ? { flexBasis: `${height}px` } : undefined">
    <PanelTabs
      v-model="chosen"
      label="Details of the run"
      :tabs="tabs"
      :collapsed="!open"
      @press="open = true"
    >
      <template #actions>
        <IconButton
          :icon="open ? ChevronDown : ChevronUp"
          :label="open ? 'Hide the tabs' : 'Show the tabs'"
          @click="open = !open"
        />
      </template>
      <FindingsPanel v-if="chosen === 'findings'" />
      <BreakpointsPanel v-else-if="chosen === 'breakpoints'" />
      <ProfilePanel v-else-if="chosen === 'profile'" />
      <MemoryPanel v-else-if="chosen === 'memory'" />
      <LogList
        v-else
        :lines="latest.log ?? []"
        :at="latest.status?.at ?? 0"
        @visit="focus.seek({ at: $event.at }, $event.agent?.id)"
        @open="focus.follow"
      />
    </PanelTabs>
  </div>
</template>

<style scoped>
.bottom {
  display: grid;
  flex: none;
  grid-template: minmax(0, 1fr) / minmax(0, 1fr);
  border-top: 1px solid var(--border);
}
.open {
  flex: 0 1 auto;
  min-height: 100px;
  border-top: 0;
}
</style>
