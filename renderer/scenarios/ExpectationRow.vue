<script setup lang="ts">
import { computed } from 'vue';
import { TIME } from '../../runtime/arena/scenarios/check-scenario';
import {
  KEY_TESTS,
  type Expectation,
  type KeyTest,
  type NodeRef,
} from '../../runtime/arena/scenarios/scenario';
import type { SceneDocument } from '../../runtime/arena/scene';
import {
  fitsType,
  isOrdered,
  sameType,
  typedOf,
  typeOfValue,
  zeroOf,
} from '../../runtime/expression/values';
import { keyOption } from '../forms/key-types';
import { entityOptions } from '../forms/scene/entity-options';
import SceneValueField from '../forms/scene/SceneValueField.vue';
import NumberField from '../ui/NumberField.vue';
import SelectField from '../ui/SelectField.vue';
import { keysOf, treesOf } from './choices';
import NamePicker from './NamePicker.vue';
import NodeField from './NodeField.vue';

const props = defineProps<{ expectation: Expectation; scene: SceneDocument | undefined }>();
const emit = defineEmits<{ change: [changes: object] }>();

const TYPES = [
  { value: 'running', label: 'runs' },
  { value: 'neverRuns', label: 'never runs' },
  { value: 'key', label: 'has' },
] as const;
const DURINGS = [
  { value: 'within', label: 'within' },
  { value: 'throughout', label: 'throughout' },
] as const;
const TEST_WORDS: Partial<Record<KeyTest, string>> = { isSet: 'set', isUnset: 'unset' };

const agents = computed(() =>
  entityOptions(props.scene, { only: (it) => it.behaviourTree?.tree, groups: true }),
);
const trees = computed(() => treesOf(props.scene, props.expectation.entity));
const keys = computed(() => keysOf(trees.value));
const claim = computed(() => {
  if (props.expectation.type !== 'key') return undefined;
  const { key, test = '==', value } = props.expectation;
  const type = typedOf(
    keys.value.find(({ name }) => name === key) ?? typeOfValue(value) ?? 'double',
  );
  const tests = KEY_TESTS.filter((it) => isOrdered(type.type) || !/[<>]/.test(it));
  return {
    key,
    test,
    value,
    type,
    tests: tests.map((it) => ({ value: it, label: TEST_WORDS[it] ?? it })),
  };
});

function setType(type: Expectation['type']) {
  const wasKey = props.expectation.type === 'key';
  const during = type === 'neverRuns' ? { during: undefined } : {};
  if (type === 'key' && !wasKey) {
    emit('change', {
      type,
      tree: undefined,
      node: undefined,
      key: keys.value[0]?.name ?? '',
      test: 'isSet',
    });
  } else if (type !== 'key' && wasKey) {
    emit('change', {
      type,
      ...during,
      key: undefined,
      test: undefined,
      value: undefined,
      node: '',
    });
  } else emit('change', { type, ...during });
}

/** The value stays while it still fits. */
function setClaim(key: string, wanted: KeyTest) {
  const type = keys.value.find(({ name }) => name === key) ?? claim.value!.type;
  const test = /[<>]/.test(wanted) && !isOrdered(type.type) ? '==' : wanted;
  const { value } = claim.value!;
  const fits =
    (type.item ?? type.type) === 'entity'
      ? sameType(type, claim.value!.type) && value !== undefined
      : fitsType(value, type);
  emit('change', {
    key,
    test,
    value: test in TEST_WORDS ? undefined : fits ? value : zeroOf(type),
  });
}

function setNode({ tree, node }: NodeRef) {
  emit('change', { tree: tree === [...trees.value.keys()][0] ? undefined : tree, node });
}
</script>

<template>
  <NamePicker
    class="who"
    :model-value="expectation.entity"
    :options="agents"
    label="Agent"
    @update:model-value="emit('change', { entity: $event })"
  />
  <SelectField
    class="verb"
    :model-value="expectation.type"
    :options="TYPES"
    label="Claim"
    @update:model-value="setType"
  />
  <div class="what">
    <NodeField
      v-if="expectation.type !== 'key'"
      :trees="trees"
      :chosen="expectation"
      @choose="setNode"
    />
    <template v-else-if="claim">
      <NamePicker
        :model-value="claim.key"
        :options="keys.map(keyOption)"
        label="Key"
        @update:model-value="setClaim($event, claim.test)"
      />
      <SelectField
        class="test"
        :model-value="claim.test"
        :options="claim.tests"
        label="Test"
        @update:model-value="setClaim(claim.key, $event)"
      />
      <SceneValueField
        v-if="!(claim.test in TEST_WORDS)"
        :model-value="claim.value"
        :type="claim.type"
        :scene="scene"
        label="Value"
        @update:model-value="emit('change', { value: $event })"
      />
    </template>
  </div>
  <div class="when">
    <span v-if="expectation.type === 'neverRuns'" class="verb word">from</span>
    <SelectField
      v-else
      class="verb"
      :model-value="expectation.during ?? 'within'"
      :options="DURINGS"
      label="How long"
      @update:model-value="emit('change', { during: $event })"
    />
    <div class="time">
      <NumberField
        :model-value="expectation.from ?? 0"
        label="From"
        unit="s"
        :range="TIME"
        :step="0.5"
        @update:model-value="emit('change', { from: $event, to: Math.max($event, expectation.to) })"
      />
    </div>
    <span class="word">to</span>
    <div class="time">
      <NumberField
        :model-value="expectation.to"
        label="To"
        unit="s"
        :range="TIME"
        :step="0.5"
        @update:model-value="
          emit('change', { to: $event, from: Math.min($event, expectation.from ?? 0) })
        "
      />
    </div>
  </div>
</template>
