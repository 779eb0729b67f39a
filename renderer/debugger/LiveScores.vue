<script setup lang="ts">
import { computed, onBeforeUnmount, shallowRef, watch } from 'vue';
import type { Factor } from '../../runtime/document/scores';
import { seenBy } from '../../runtime/document/seen';
import { findNode } from '../../runtime/project/edit/places';
import { scopeOf } from '../debug-client/tint';
import '../forms/form.css';
import { scoresSubjects, withFactors, type ScoresSubject } from '../forms/scores/ranking';
import ScoresForm from '../forms/scores/ScoresForm.vue';
import { toast } from '../ui/toasts';
import { TypedEdit } from '../ui/typed-edit';
import { useFocus } from './focus';
import { useDebugger } from './store';
import type { TreeDocument } from '../../runtime/document/tree';

/** An edit is shown here for this many milliseconds, by when it has come back through the run. */
const ECHO = 1500;

const debug = useDebugger();
const focus = useFocus();
const latest = debug.latest();

/** The tree with the edits that were made here, while the run has yet to load them. */
const edited = shallowRef<TreeDocument>();
let timer: number | undefined;
watch(
  () => focus.node?.tree,
  () => (edited.value = undefined),
);
onBeforeUnmount(() => clearTimeout(timer));

const tree = computed(() => edited.value ?? (focus.node && debug.trees[focus.node.tree]));
const vocabulary = computed(() => seenBy(tree.value!, (path) => debug.desk.keySets[path]));
const subjects = computed(() => {
  const ref = focus.node;
  const node = ref && tree.value && findNode(tree.value, ref.node);
  if (!node) return [];
  const scopes = (latest.agent?.scopes ?? []).filter(
    ({ calls }) => !ref.calls || calls.join('\n') === ref.calls.join('\n'),
  );
  const { types: signatures, guides } = debug.catalogue;
  const scope = scopeOf(scopes, ref.tree);
  return scoresSubjects({ tree: tree.value, signatures, guides, scope }, node);
});

function change({ place, factors }: ScoresSubject, next: readonly Factor[], label: string) {
  const path = focus.node!.tree;
  async function send(before: readonly Factor[], after: readonly Factor[], mergeKey?: string) {
    if (path === focus.node?.tree) edited.value = withFactors(tree.value!, place!, after);
    clearTimeout(timer);
    timer = window.setTimeout(() => (edited.value = undefined), ECHO);
    const edit = { tree: path, place: place!, before, after, label, mergeKey };
    if (await debug.editor()?.editScores(edit)) return;
    edited.value = undefined;
    toast(`These scores have changed in ${path} since the moment on show. Edit them there.`);
  }
  // A drag is one undo step in the editor, and Escape takes it back.
  const drag = TypedEdit.running?.join(edited, () => ({
    isOpen: true,
    mergeKey: crypto.randomUUID(),
    sent: next,
    commit() {},
    cancel() {
      void send(this.sent, factors, this.mergeKey);
    },
  }));
  if (drag) drag.sent = next;
  void send(factors, next, drag?.mergeKey);
}
</script>

<template>
  <section v-if="subjects.length > 0" class="form live-scores" aria-label="Live scores">
    <ScoresForm
      v-for="subject in subjects"
      :key="`${focus.node!.node} ${subject.title}`"
      :subject="subject"
      :vocabulary="vocabulary"
      :readonly="debug.desk.savedAs !== undefined"
      @change="(factors, label) => change(subject, factors, label)"
      @select="focus.select({ ...focus.node!, node: $event })"
    />
  </section>
</template>

<style scoped>
.live-scores {
  border-bottom: 1px solid var(--border);
}
</style>
