<script setup lang="ts">
import { MOST_AT_ONCE } from '../../runtime/arena/scenarios/check-scenario';
import type { Claim, Expectation } from '../../runtime/arena/scenarios/scenario';
import type { SceneDocument } from '../../runtime/arena/scene';
import { patched } from '../../runtime/project/edit/rewrite';
import NumberField from '../ui/NumberField.vue';
import SelectField from '../ui/SelectField.vue';
import ClaimFields from './ClaimFields.vue';
import { aboutOf, retypedExpectation, turnedTo } from './claims';
import SpanFields from './SpanFields.vue';

const props = defineProps<{ expectation: Expectation; scene: SceneDocument | undefined }>();
const emit = defineEmits<{ change: [changes: object] }>();

/** `before` is two verbs, since its first claim may be about a node or a key. */
const VERBS = [
  { value: 'running', label: 'runs' },
  { value: 'neverRuns', label: 'never runs' },
  { value: 'neverAborted', label: 'is never aborted in' },
  { value: 'atMost', label: 'has at most', detail: 'so many of a team at once' },
  { value: 'key', label: 'has' },
  { value: 'node first', label: 'first runs', detail: 'before something else' },
  { value: 'key first', label: 'first has', detail: 'before something else' },
] as const;
const DURINGS = [
  { value: 'within', label: 'within' },
  { value: 'throughout', label: 'throughout' },
] as const;

function setVerb(verb: (typeof VERBS)[number]['value']) {
  const { expectation, scene } = props;
  if (verb !== 'node first' && verb !== 'key first')
    return emit('change', retypedExpectation(expectation, verb, scene));
  emit('change', {
    ...(expectation.type !== 'before' && retypedExpectation(expectation, 'before', scene)),
    ...turnedTo(verb === 'key first' ? 'key' : 'node', expectation, scene),
  });
}

const setLater = (later: Claim, changes: Partial<Claim>) =>
  emit('change', { later: patched(later, changes) });
</script>

<template>
  <ClaimFields :claim="expectation" :scene="scene" @change="emit('change', $event)">
    <SelectField
      class="verb wide"
      :model-value="
        expectation.type === 'before'
          ? (`${aboutOf(expectation)} first` as const)
          : expectation.type
      "
      :options="VERBS"
      label="Claim"
      @update:model-value="setVerb"
    />
    <template v-if="expectation.type === 'atMost'">
      <div class="time">
        <NumberField
          :model-value="expectation.count"
          label="How many"
          :range="MOST_AT_ONCE"
          @update:model-value="emit('change', { count: $event })"
        />
      </div>
      <span class="word">running</span>
    </template>
  </ClaimFields>
  <SpanFields :span="expectation" @change="emit('change', $event)">
    <SelectField
      v-if="expectation.type === 'running' || expectation.type === 'key'"
      class="verb"
      :model-value="expectation.during ?? 'within'"
      :options="DURINGS"
      label="How long"
      @update:model-value="emit('change', { during: $event })"
    />
    <span v-else class="verb word">{{ expectation.type === 'before' ? 'within' : 'from' }}</span>
  </SpanFields>
  <div v-if="expectation.type === 'before'" class="line" role="group" aria-label="And then">
    <span class="who word">and then</span>
    <ClaimFields
      :claim="expectation.later"
      :scene="scene"
      @change="setLater(expectation.later, $event)"
    />
  </div>
</template>
