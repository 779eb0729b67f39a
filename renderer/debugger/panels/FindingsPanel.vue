<script setup lang="ts">
import { Check, Lightbulb, ScanSearch, TriangleAlert } from '@lucide/vue';
import { computed, shallowRef } from 'vue';
import { brevityText, coverageText, reachText } from '../../../runtime/debug/explain/coverage-text';
import { FINDING_TITLES } from '../../../runtime/debug/protocol';
import type { Finding, FindingFix, Sentence } from '../../../runtime/debug/protocol';
import type { Problem } from '../../../runtime/document/problem';
import EmptyState from '../../ui/EmptyState.vue';
import { toast } from '../../ui/toasts';
import { useFocus } from '../focus';
import SentenceText from '../SentenceText.vue';
import { useDebugger } from '../store';

const LOOKED_FOR =
  'flapping, constant failure, branches that end at once, are held back or are never reached, moves, tokens and states that never end, odd values and near names';

const debug = useDebugger();
const focus = useFocus();
const latest = debug.latest();
const findings = computed(() => latest.insights?.findings ?? []);
const warnings = computed(() => debug.desk.warnings ?? []);
const coverage = computed(
  () =>
    latest.insights &&
    `${coverageText(latest.insights, debug.names.size)} ${brevityText(latest.insights)} ${reachText(latest.insights)}`,
);
/** The latest fix, which outlasts its finding, since an edit starts the findings afresh. */
const applied = shallowRef<{ readonly done: string; readonly path: string }>();

function whoText({ agents: [first, ...others] }: Finding): string {
  const name = debug.names.get(first!) ?? 'an agent';
  return others.length > 0 ? `${name} and ${others.length} more` : name;
}

function show({ node, at, agents }: Finding) {
  focus.seek({ at: at! }, agents[0]);
  focus.select(node);
}

async function apply(fix: FindingFix) {
  const outcome = await debug.editor()!.applyFix(fix);
  if ('refusal' in outcome) toast(outcome.refusal);
  else applied.value = outcome;
}

async function undo(path: string) {
  applied.value = undefined;
  if (!(await debug.editor()!.undoFix(path))) toast(`${path} has changed since. Undo it there.`);
}

const wordsOf = ({ message, remedy }: Problem): Sentence => [`${message} ${remedy}`];
</script>

<template>
  <div v-if="findings.length || warnings.length || applied" class="sheet">
    <p v-if="applied" class="row" role="status">
      <strong class="done"><Check :size="14" aria-hidden="true" />Fixed</strong>
      <span>{{ applied.done }}</span>
      <span class="actions"><button class="link" @click="undo(applied.path)">Undo</button></span>
    </p>
    <ul v-if="findings.length" aria-label="Findings">
      <li v-for="(finding, index) in findings" :key="index" class="row">
        <strong>
          <TriangleAlert :size="14" aria-hidden="true" />{{ FINDING_TITLES[finding.kind] }}
        </strong>
        <SentenceText :sentence="finding.sentence" />
        <span class="actions">
          <button
            v-if="finding.fix && !debug.desk.savedAs"
            class="link"
            title="Make this change, as an unsaved edit"
            @click="apply(finding.fix)"
          >
            <Lightbulb :size="14" aria-hidden="true" />{{ finding.fix.title }}
          </button>
          <button
            v-if="finding.at !== undefined"
            class="link"
            title="Rewind to where it began to show"
            @click="show(finding)"
          >
            See {{ whoText(finding) }}
          </button>
        </span>
      </li>
    </ul>
    <ul v-if="warnings.length" aria-label="Warnings in the files">
      <li v-for="(warning, index) in warnings" :key="index" class="row">
        <strong><TriangleAlert :size="14" aria-hidden="true" />In the files</strong>
        <SentenceText :sentence="wordsOf(warning)" />
        <span class="actions">
          <button
            class="link"
            :title="warning.file"
            @click="focus.openInEditor(warning.file, { node: warning.node, line: warning.line })"
          >
            Open in the editor
          </button>
        </span>
      </li>
    </ul>
    <p v-if="coverage" class="footnote">{{ coverage }}</p>
  </div>
  <div v-else-if="coverage" class="sheet">
    <p class="row">
      <strong class="quiet"><ScanSearch :size="14" aria-hidden="true" />None so far</strong>
      <span>{{ coverage }}</span>
    </p>
    <p class="footnote">Findings look for {{ LOOKED_FOR }}.</p>
  </div>
  <EmptyState v-else>During play, findings look for {{ LOOKED_FOR }}.</EmptyState>
</template>

<style scoped>
.row {
  display: grid;
  grid-template-columns: 124px minmax(0, 1fr) auto;
  align-items: baseline;
  gap: 12px;
  padding: 4px 12px;
}
strong {
  color: var(--warning);
  font-weight: 500;
}
.quiet {
  color: var(--text-muted);
}
.done {
  color: var(--status-success);
}
.actions {
  display: grid;
  justify-items: end;
  gap: 2px;
}
.lucide {
  margin-right: 6px;
  vertical-align: -2px;
}
</style>
