<script setup lang="ts">
import { X } from '@lucide/vue';
import { defineAsyncComponent, useTemplateRef, watch, watchEffect } from 'vue';
import { fileName } from '../../runtime/document/paths';
import LiveBlackboard from '../blackboard/live/LiveBlackboard.vue';
import ArenaStage from '../play/ArenaStage.vue';
import { remembered } from '../shell/remembered';
import IconButton from '../ui/IconButton.vue';
import ResizeHandle from '../ui/ResizeHandle.vue';
import AgentList from './AgentList.vue';
import DebugToolbar from './DebugToolbar.vue';
import { useFocus } from './focus';
import GameNotes from './GameNotes.vue';
import { useDebuggerLayout } from './layout';
import { useLiveStates } from './live-states';
import LiveTree from './LiveTree.vue';
import NodeParameters from './NodeParameters.vue';
import BottomTabs from './panels/BottomTabs.vue';
import { debuggerRun } from './run-access';
import { useDebugger } from './store';
import TimelineStrip from './timeline/TimelineStrip.vue';
import WhyPanel from './WhyPanel.vue';

const LiveScores = defineAsyncComponent(() => import('./LiveScores.vue'));
const LiveStates = defineAsyncComponent(() => import('./LiveStates.vue'));
const SavedScript = defineAsyncComponent(() => import('./SavedScript.vue'));

const debug = useDebugger();
const focus = useFocus();
const layout = useDebuggerLayout();
const states = useLiveStates();
const run = debuggerRun();
const arenaWidth = remembered('debugger.arenaWidth', Math.round((innerWidth - 540) * 0.45));
const agentsWidth = remembered('debugger.agentsWidth', 200);
const sideWidth = remembered('debugger.sideWidth', 340);
const whyHeight = remembered('debugger.whyHeight', Math.round(innerHeight * 0.42));

// The parameters of a newly selected node come first, and may have been scrolled away.
const agent = useTemplateRef('agent');
watch(
  () => focus.node?.node,
  (node) => node !== undefined && agent.value?.scrollTo(0, 0),
);

watchEffect(() => {
  const { savedAs, origin } = debug.desk;
  document.title = origin ? `AI Debugger – ${savedAs ?? fileName(origin)}` : 'AI Debugger';
});
</script>

<template>
  <div class="window">
    <DebugToolbar />
    <GameNotes />
    <main class="row">
      <AgentList class="agents" :style="{ flexBasis: `${agentsWidth}px` }" />
      <ResizeHandle
        v-model="agentsWidth"
        label="Width of the agents"
        panel="left"
        :min="140"
        :max="420"
      />
      <div class="centre">
        <div class="views">
          <LiveStates v-if="states.shown" class="tree" :shown="states.shown" />
          <LiveTree v-else class="tree" />
          <template v-if="layout.arenaOpen && run.latest.scene">
            <ResizeHandle
              v-model="arenaWidth"
              label="Width of the arena"
              panel="right"
              :min="200"
              :max="1600"
            />
            <section class="arena" aria-label="Arena" :style="{ flexBasis: `${arenaWidth}px` }">
              <ArenaStage :run="run">
                <template #title><h2>Arena</h2></template>
                <template #tools>
                  <IconButton :icon="X" label="Hide the arena" @click="layout.arenaOpen = false" />
                </template>
              </ArenaStage>
            </section>
          </template>
        </div>
        <TimelineStrip />
        <BottomTabs />
      </div>
      <ResizeHandle
        v-model="sideWidth"
        label="Width of the side panels"
        panel="right"
        :min="260"
        :max="720"
      />
      <div class="side" :style="{ flexBasis: `${sideWidth}px` }">
        <WhyPanel class="why" :style="{ flexBasis: `${whyHeight}px` }" />
        <ResizeHandle
          v-model="whyHeight"
          label="Height of Why"
          panel="above"
          :min="80"
          :max="1200"
        />
        <div ref="agent" class="agent">
          <NodeParameters />
          <LiveScores />
          <section aria-label="Blackboard">
            <LiveBlackboard :run="run" :asked-for="focus.key" />
          </section>
        </div>
      </div>
    </main>
    <SavedScript v-if="focus.script" v-bind="focus.script" @close="focus.script = undefined" />
  </div>
</template>

<style scoped>
.window,
.centre,
.arena,
.side {
  display: flex;
  flex-direction: column;
}
.window {
  height: 100%;
}
.row {
  display: flex;
  flex: 1;
  min-height: 0;
}
.agents {
  min-width: 140px;
}
.centre {
  flex: 1 0 440px;
  min-width: 0;
}
.views {
  display: flex;
  flex: 1 0 38vh;
  min-height: 0;
}
.tree {
  flex: 1 0 240px;
  min-width: 0;
}
.arena {
  min-width: 200px;
}
h2 {
  font-weight: 600;
}
.side {
  min-width: 260px;
}
.why {
  min-height: 80px;
}
.agent {
  flex: 1 0 140px;
  min-height: 0;
  overflow: hidden auto;
}
</style>
