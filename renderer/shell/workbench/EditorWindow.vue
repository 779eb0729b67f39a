<script setup lang="ts">
import { computed } from 'vue';
import ResizeHandle from '../../ui/ResizeHandle.vue';
import { useCheckOut } from '../check-out';
import { useFeatures } from '../features';
import { useLayout } from '../layout';
import { useTabs } from '../tabs';
import BottomPanels from './BottomPanels.vue';
import CheckOutDialog from './CheckOutDialog.vue';
import EditorArea from './EditorArea.vue';
import GoneNotice from './GoneNotice.vue';
import MainToolbar from './MainToolbar.vue';

const layout = useLayout();
const features = useFeatures();
const tabs = useTabs();
const checkOut = useCheckOut();

const sidePanels = computed(() => features.sidePanels.filter((panel) => panel.when?.() ?? true));
const panes = computed(() => features.panes.filter((pane) => pane.when?.() ?? true));

/** The side buttons of a mouse. */
function onPointerUp({ button }: PointerEvent) {
  if (button === 3) tabs.back();
  if (button === 4) tabs.forward();
}
</script>

<template>
  <div class="window" @pointerup="onPointerUp">
    <MainToolbar />
    <GoneNotice />
    <main class="row">
      <template v-if="layout.explorerOpen">
        <component
          :is="features.explorer"
          class="explorer"
          :style="{ flexBasis: `${layout.explorerWidth}px` }"
        />
        <ResizeHandle
          v-model="layout.explorerWidth"
          label="Width of the content explorer"
          panel="left"
          :min="160"
          :max="560"
        />
      </template>

      <div class="centre">
        <div class="row" :class="{ stacked: layout.paneBelow }">
          <EditorArea class="editor" />
          <template v-for="pane in panes" :key="pane.id">
            <ResizeHandle
              v-if="layout.paneBelow"
              v-model="layout.paneHeight"
              :label="`Height of ${pane.title}`"
              panel="below"
              :min="120"
              :max="1600"
            />
            <ResizeHandle
              v-else
              v-model="layout.paneWidth"
              :label="`Width of ${pane.title}`"
              panel="right"
              :min="220"
              :max="1600"
            />
            <section
              class="pane"
              :aria-label="pane.title"
              :style="{ flexBasis: `${layout.paneBelow ? layout.paneHeight : layout.paneWidth}px` }"
            >
              <component :is="pane.component" />
            </section>
          </template>
        </div>
        <BottomPanels v-if="features.bottomPanels.length > 0" />
      </div>

      <template v-if="layout.sideOpen && sidePanels.length > 0">
        <ResizeHandle
          v-model="layout.sideWidth"
          label="Width of the side panels"
          panel="right"
          :min="240"
          :max="640"
        />
        <div class="side" :style="{ flexBasis: `${layout.sideWidth}px` }">
          <template v-for="(panel, index) in sidePanels" :key="panel.id">
            <ResizeHandle
              v-if="index > 0"
              v-model="layout.sideHeight"
              :label="`Height of ${panel.title}`"
              panel="below"
              :min="34"
              :max="1200"
            />
            <section
              class="side-panel"
              :aria-label="panel.title"
              data-side-panel
              :style="index > 0 ? { flex: `0 1 ${layout.sideHeight}px` } : undefined"
            >
              <component :is="panel.component" />
            </section>
          </template>
        </div>
      </template>
    </main>
    <CheckOutDialog v-if="checkOut.isDialogOpen" />
    <component :is="dialog" v-for="(dialog, index) in features.dialogs" :key="index" />
  </div>
</template>

<style scoped>
.window,
.centre,
.pane,
.side,
.side-panel {
  display: flex;
  flex-direction: column;
  min-width: 0;
}
.window {
  height: 100%;
}
.row {
  display: flex;
  flex: 1 1 160px;
  min-height: 160px;
}
.explorer {
  min-width: 160px;
}
.centre {
  flex: 1 0 460px;
}
.pane {
  position: relative;
  min-width: 220px;
  overflow: hidden;
}
.stacked {
  flex-direction: column;
}
.stacked > .editor {
  flex: 1 1 240px;
  min-height: 0;
}
.stacked > .pane {
  min-height: 0;
}
.side {
  min-width: 240px;
}
.side-panel {
  position: relative;
  min-height: 34px;
  overflow: hidden auto;
}
.side-panel:first-child {
  flex: 1 0 140px;
}
</style>
