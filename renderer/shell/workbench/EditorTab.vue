<script setup lang="ts">
import { computed, defineAsyncComponent, onMounted, useTemplateRef, watch } from 'vue';
import { fileName } from '../../../runtime/document/paths';
import { useDocuments } from '../documents';
import { useFeatures } from '../features';
import { useTabs } from '../tabs';
import DiskNotice from './DiskNotice.vue';

const props = defineProps<{ path: string; active: boolean }>();

const PlainTextEditor = defineAsyncComponent(() => import('./PlainTextEditor.vue'));

const documents = useDocuments();
const features = useFeatures();
const tabs = useTabs();
const body = useTemplateRef('body');
const tab = computed(() => documents.opened(props.path));
const cover = computed(() => features.coverOf(props.path));

/** The keys go to the editor's main surface, unless it has put the focus somewhere itself. */
function takeFocus() {
  if (!props.active || !tabs.shown?.focus || body.value?.contains(document.activeElement)) return;
  if (tabs.shown.place?.member && document.activeElement?.matches('input, textarea, select'))
    return;
  const top = cover.value ? body.value?.querySelector('.cover') : body.value;
  const surface = top?.querySelector<HTMLElement>('.cm-content, [tabindex="0"]');
  (surface ?? body.value)?.focus({ preventScroll: true });
}
onMounted(takeFocus);
watch(() => tabs.shown, takeFocus, { flush: 'post' });
</script>

<template>
  <div
    class="editor-tab"
    :class="{ behind: !active }"
    role="tabpanel"
    :aria-label="fileName(path)"
    :aria-hidden="!active"
    :inert="!active"
  >
    <DiskNotice v-if="tab" :path="path" :tab="tab" />
    <div ref="body" class="body" data-editor tabindex="-1">
      <template v-if="tab?.form === 'document'">
        <div class="own" :inert="!!cover" :aria-hidden="!!cover">
          <component
            :is="features.editorFor(path)?.component"
            :path="path"
            :active="active && !cover"
          />
        </div>
        <component :is="cover.component" v-if="cover" class="cover" :path="path" />
      </template>
      <PlainTextEditor v-else-if="tab" :key="tab.form" :path="path" :tab="tab" />
    </div>
  </div>
</template>

<style scoped>
.editor-tab {
  position: absolute;
  inset: 0;
  display: flex;
  flex-direction: column;
  isolation: isolate;
}
/* Unlike `display: none`, this keeps sizes and scroll positions. */
.behind {
  content-visibility: hidden;
}
.own {
  display: contents;
}
.own[inert] {
  visibility: hidden;
}
.cover {
  position: absolute;
  inset: 0;
  z-index: 20;
}
.body {
  position: relative;
  display: grid;
  flex: 1;
  grid-template: minmax(0, 1fr) / minmax(0, 1fr);
  min-height: 0;
  overflow: hidden;
  outline: none;
}
</style>
