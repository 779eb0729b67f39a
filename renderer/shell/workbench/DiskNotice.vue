<script setup lang="ts">
import { computed } from 'vue';
import { fileKind } from '../../../runtime/document/paths';
import AppButton from '../../ui/AppButton.vue';
import { useCheckOut } from '../check-out';
import { useDocuments } from '../documents';
import { mergeAgain, mergeWithDisk, reloadFromDisk } from '../documents/merging';
import type { OpenDocument } from '../documents/open-document';
import { checkOutNow, save } from '../documents/saving';
import { useProject } from '../project';
import { useTabs } from '../tabs';
import NoticeBar from './NoticeBar.vue';

/** Says so when a tab and its file have parted ways, or the file is read-only, and offers the ways out. */
const props = defineProps<{ path: string; tab: OpenDocument }>();

const checkOut = useCheckOut();
const documents = useDocuments();
const project = useProject();
const tabs = useTabs();
const fault = computed(() => props.tab.fault.value);
const hasMarkers = computed(() => fault.value?.code === 'merge-conflict' && !props.tab.dirty.value);

/** Where the file is now, if a pull or another program moved it and changed nothing in it. */
const movedTo = computed(() => {
  if (project.onDisk(props.path)) return undefined;
  const { stamp } = props.tab.base.value;
  const [only, second] = project
    .filesOf(fileKind(props.path)!)
    .filter((path) => project.onDisk(path)!.stamp === stamp);
  return only && !second && !documents.opened(only) ? only : undefined;
});
</script>

<template>
  <NoticeBar v-if="tab.conflict.value" tone="warning">
    <p>This file changed on disk while you were editing it.</p>
    <AppButton v-if="documents.versionsOf(path)" @click="mergeWithDisk(path)">Merge both</AppButton>
    <AppButton @click="documents.keepEdits(path)">Keep my changes</AppButton>
    <AppButton @click="reloadFromDisk(path)">Reload from disk</AppButton>
  </NoticeBar>
  <NoticeBar v-else-if="!project.onDisk(path) && !project.isGone" tone="warning">
    <p v-if="movedTo">This file is gone, and {{ movedTo }} holds the same.</p>
    <p v-else>This file was deleted or moved on disk.</p>
    <AppButton v-if="movedTo" variant="primary" @click="tabs.move(path, movedTo)"
      >Go on there</AppButton
    >
    <AppButton v-if="tab.form !== 'unreadable'" @click="save([path])">Save it again</AppButton>
    <AppButton @click="tabs.close([path])">Close tab</AppButton>
  </NoticeBar>
  <NoticeBar v-else-if="project.isReadOnly(path)" tone="locked">
    <template v-if="checkOut.command">
      <p>This file is read-only. Saving checks it out.</p>
      <AppButton :disabled="checkOut.isRunning" @click="checkOutNow(path)">Check out now</AppButton>
    </template>
    <template v-else>
      <p>This file is read-only. Check it out before you save.</p>
      <AppButton @click="checkOut.isDialogOpen = true">Check out on save…</AppButton>
    </template>
  </NoticeBar>
  <NoticeBar v-if="fault" tone="error">
    <p v-if="hasMarkers">
      Git left conflict markers in this file. Espalier can merge it again, by meaning.
    </p>
    <p v-else>
      <strong v-if="fault.line">Line {{ fault.line }}, column {{ fault.column ?? 1 }}: </strong>
      {{ fault.message }} {{ fault.remedy }}
      <span class="muted">
        {{ tab.form === 'text' ? 'Mend the text and save.' : 'The file is left as it is.' }}
      </span>
    </p>
    <AppButton v-if="hasMarkers" variant="primary" @click="mergeAgain(path)">Merge again</AppButton>
    <AppButton v-if="fault.line" @click="tabs.open(path, fault)">Go to the fault</AppButton>
  </NoticeBar>
</template>

<style scoped>
strong {
  font-weight: 600;
}
</style>
