<script setup lang="ts">
import { computed } from 'vue';
import { healthKeyOf } from '../../runtime/arena/scenarios/check-claim';
import {
  type Claim,
  KEY_TESTS,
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
import SelectField from '../ui/SelectField.vue';
import { treesOf } from './choices';
import { aboutOf, claimKeys, movedTo, turnedTo } from './claims';
import NamePicker from './NamePicker.vue';
import NodeField from './NodeField.vue';

/** Who, a verb, and which node or key. The slot takes the place of the verb. */
const props = defineProps<{
  claim: Claim;
  scene: SceneDocument | undefined;
  /** Asks for a key that holds a number, and for no test of it. */
  onlyKey?: boolean;
}>();
const emit = defineEmits<{ change: [changes: Partial<Claim>] }>();

const VERBS = [
  { value: 'node', label: 'runs' },
  { value: 'key', label: 'has' },
] as const;
const TEST_WORDS: Partial<Record<KeyTest, string>> = { isSet: 'set', isUnset: 'unset' };

const entities = computed(() =>
  entityOptions(props.scene, {
    only: (it) => it.behaviourTree?.tree || healthKeyOf(it),
    groups: true,
  }),
);
const trees = computed(() => treesOf(props.scene, props.claim.entity));
const keys = computed(() => claimKeys(props.scene, props.claim.entity, props.onlyKey));
const tested = computed(() => {
  const { key = '', test = '==', value } = props.claim;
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

/** The value stays while it still fits. */
function setTest(key: string, wanted: KeyTest) {
  if (props.onlyKey) return emit('change', { key });
  const { value, type: earlier } = tested.value;
  const type = keys.value.find(({ name }) => name === key) ?? earlier;
  const test = /[<>]/.test(wanted) && !isOrdered(type.type) ? '==' : wanted;
  const fits =
    (type.item ?? type.type) === 'entity'
      ? sameType(type, earlier) && value !== undefined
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
    :model-value="claim.entity"
    :options="entities"
    label="Agent"
    @update:model-value="emit('change', movedTo($event, claim, scene))"
  />
  <slot>
    <SelectField
      v-if="!onlyKey"
      class="test"
      :model-value="aboutOf(claim)"
      :options="VERBS"
      label="A node or a key"
      @update:model-value="emit('change', turnedTo($event, claim, scene))"
    />
  </slot>
  <div class="what">
    <NodeField
      v-if="aboutOf(claim) === 'node' && !onlyKey"
      :trees="trees"
      :chosen="{ tree: claim.tree, node: claim.node ?? '' }"
      @choose="setNode"
    />
    <template v-else>
      <NamePicker
        :model-value="tested.key"
        :options="keys.map(keyOption)"
        label="Key"
        @update:model-value="setTest($event, tested.test)"
      />
      <template v-if="!onlyKey">
        <SelectField
          class="test"
          :model-value="tested.test"
          :options="tested.tests"
          label="Test"
          @update:model-value="setTest(tested.key, $event)"
        />
        <SceneValueField
          v-if="!(tested.test in TEST_WORDS)"
          :model-value="tested.value"
          :type="tested.type"
          :scene="scene"
          label="Value"
          @update:model-value="emit('change', { value: $event })"
        />
      </template>
    </template>
  </div>
</template>
