<script setup lang="ts">
import { setDiagnostics } from '@codemirror/lint';
import { Transaction } from '@codemirror/state';
import { EditorView, type ViewUpdate } from '@codemirror/view';
import { CircleCheck, CircleX } from '@lucide/vue';
import { computed, onBeforeUnmount, onMounted, ref, useTemplateRef, watch } from 'vue';
import { fileStem } from '../../runtime/document/paths';
import { luaSetup } from '../forms/lua-setup';
import { useDocuments } from '../shell/documents';
import { useProblems } from '../shell/problems';
import { onReveal, useTabs, type Place } from '../shell/tabs';
import { offsetOf, textOf, typingSteps } from '../ui/code-text';
import { assistance, diagnosticsOf } from './assistance';
import { changeBetween } from './text-change';
import { namesForScript, treesRunning } from './users';

const props = defineProps<{ path: string; active: boolean }>();

const MOST_USERS = 3;

const documents = useDocuments();
const problems = useProblems();
const tabs = useTabs();
const parent = useTemplateRef('parent');
const text = computed(() => documents.get('script', props.path));
const faults = computed(() => problems.of(props.path));
const users = computed(() => (props.active ? treesRunning(props.path) : []));
const caret = ref('Line 1, column 1');

let shown = text.value ?? '';
const typingStep = typingSteps();

function follow({ docChanged, state, transactions }: ViewUpdate) {
  const { head } = state.selection.main;
  const line = state.doc.lineAt(head);
  caret.value = `Line ${line.number}, column ${head - line.from + 1}`;
  if (!docChanged || transactions.some((one) => one.annotation(Transaction.remote))) return;
  shown = textOf(state.doc, shown);
  documents.edit(props.path, 'Typing', () => shown, typingStep());
}

const view = new EditorView({
  doc: shown,
  extensions: [
    luaSetup(shown),
    assistance(() => namesForScript(props.path)),
    EditorView.updateListener.of(follow),
    EditorView.contentAttributes.of(() => ({
      'aria-label': `Script ${props.path}`,
      'data-committed': '',
      tabindex: '0',
    })),
  ],
});

// Undo, redo and a reload from disk.
watch(text, (next) => {
  if (next === undefined || next === shown) return;
  shown = next;
  const changes = changeBetween(view.state.doc.toString(), view.state.toText(next).toString());
  view.dispatch({
    changes,
    selection: { anchor: changes.from + changes.insert.length },
    scrollIntoView: true,
    annotations: Transaction.remote.of(true),
  });
});

const mark = () =>
  view.dispatch(setDiagnostics(view.state, diagnosticsOf(view.state, faults.value)));
watch(faults, mark);

function goTo({ line, column }: Place) {
  if (line === undefined) return;
  const anchor = offsetOf(view.state.doc, line, column);
  const effects = EditorView.scrollIntoView(anchor, { y: 'center' });
  view.dispatch({ selection: { anchor }, effects });
  if (tabs.shown?.focus) view.focus();
}

onMounted(() => {
  parent.value!.append(view.dom);
  mark();
});
onReveal(() => props.path, goTo);
onBeforeUnmount(() => view.destroy());
</script>

<template>
  <div class="script-editor">
    <div ref="parent" class="code" />
    <div class="bar">
      <div class="verdict" role="status" aria-label="Syntax">
        <button
          v-if="faults[0]"
          type="button"
          class="fault"
          @click="(goTo(faults[0]), view.focus())"
        >
          <CircleX :size="14" aria-hidden="true" />
          <span class="truncate" :title="`${faults[0].message} ${faults[0].remedy}`">
            Line {{ faults[0].line ?? 1 }}: {{ faults[0].message }} {{ faults[0].remedy }}
          </span>
        </button>
        <template v-else><CircleCheck :size="14" aria-hidden="true" />No syntax errors</template>
      </div>
      <span v-if="users.length > 0" class="users">
        Runs in
        <button
          v-for="{ path: tree, node } in users.slice(0, MOST_USERS)"
          :key="tree"
          type="button"
          class="link"
          :title="tree"
          @click="tabs.open(tree, { node })"
        >
          {{ fileStem(tree) }}
        </button>
        <template v-if="users.length > MOST_USERS"
          >and {{ users.length - MOST_USERS }} more</template
        >
      </span>
      <span>{{ caret }}</span>
    </div>
  </div>
</template>

<style scoped>
.script-editor {
  display: flex;
  flex-direction: column;
  height: 100%;
}
.code {
  flex: 1;
  min-height: 0;
}
.bar,
.verdict,
.fault,
.users {
  display: flex;
  align-items: center;
  gap: 6px;
}
.bar {
  flex: none;
  gap: 18px;
  height: var(--control-height);
  padding: 0 12px;
  overflow: hidden;
  border-top: 1px solid var(--border);
  background: var(--bg-panel);
  color: var(--text-muted);
  font-size: var(--text-small);
  font-variant-numeric: tabular-nums;
  white-space: nowrap;
}
.verdict {
  flex: 1;
  min-width: 0;
}
.fault {
  min-width: 0;
  color: var(--error);
}
</style>
