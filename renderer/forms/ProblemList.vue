<script setup lang="ts">
import { BellOff, CircleX, TriangleAlert } from '@lucide/vue';
import type { Problem } from '../../runtime/document/problem';
import { SILENCING } from '../../runtime/project/fixes/fixes';
import { applyFix, fixesOf } from '../project-index/fixing';
import PanelSection from '../ui/PanelSection.vue';

/** With `silenced`, the warnings can be silenced and heard again. */
defineProps<{ problems: readonly Problem[]; silenced?: readonly string[] }>();
const emit = defineEmits<{ silence: [codes: readonly string[]] }>();

const mends = (problem: Problem) => fixesOf(problem).filter(({ title }) => title !== SILENCING);
</script>

<template>
  <PanelSection
    v-if="problems.length > 0 || silenced?.length"
    title="Problems"
    :count="problems.length"
  >
    <ul>
      <li v-for="(problem, at) in problems" :key="at" :class="problem.severity">
        <CircleX v-if="problem.severity === 'error'" :size="14" role="img" aria-label="Error" />
        <TriangleAlert v-else :size="14" role="img" aria-label="Warning" />
        <p>
          {{ problem.message }}
          <span class="muted">{{ problem.remedy }}</span>
          <button
            v-for="fix in mends(problem)"
            :key="fix.title"
            type="button"
            class="link"
            @click="applyFix(fix)"
          >
            {{ fix.title }}
          </button>
          <button
            v-if="silenced && problem.severity === 'warning' && !silenced.includes(problem.code)"
            type="button"
            class="link"
            @click="emit('silence', [...silenced, problem.code])"
          >
            Silence this warning
          </button>
        </p>
      </li>
      <li v-for="(code, at) in silenced" :key="code" class="silenced">
        <BellOff :size="14" role="img" aria-label="Silenced" />
        <code class="truncate">{{ code }}</code>
        <button
          type="button"
          class="link"
          :aria-label="`Warn again of ${code}`"
          @click="emit('silence', silenced!.toSpliced(at, 1))"
        >
          Warn again
        </button>
      </li>
    </ul>
  </PanelSection>
</template>

<style scoped>
li {
  display: flex;
  gap: 7px;
  margin: 0 12px 4px;
  padding: 6px 8px;
  border-radius: var(--radius);
  background: var(--bg-hover);
  font-size: var(--text-small);
}
svg {
  margin-top: 1px;
}
p {
  min-width: 0;
  overflow-wrap: anywhere;
}
p .link {
  display: block;
  min-height: 24px;
  text-align: left;
}
.error {
  background: var(--error-soft);
}
.error svg {
  color: var(--error);
}
.warning {
  background: var(--warning-soft);
}
.warning svg {
  color: var(--warning);
}
.silenced {
  color: var(--text-muted);
}
.silenced .link {
  flex: none;
  margin-left: auto;
}
</style>
