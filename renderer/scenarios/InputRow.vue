<script setup lang="ts">
import { computed } from 'vue';
import { kindToSpawn } from '../../runtime/arena/apply-input';
import { TIME } from '../../runtime/arena/scenarios/check-scenario';
import type { TimedInput } from '../../runtime/arena/scenarios/scenario';
import type { SceneDocument } from '../../runtime/arena/scene';
import { typedOf, typeOfValue, zeroOf } from '../../runtime/expression/values';
import { keyOption } from '../forms/key-types';
import { entityOptions } from '../forms/scene/entity-options';
import PointField from '../forms/scene/PointField.vue';
import SceneValueField from '../forms/scene/SceneValueField.vue';
import CheckBox from '../ui/CheckBox.vue';
import NumberField from '../ui/NumberField.vue';
import SelectField from '../ui/SelectField.vue';
import { eventsOf, keysOf, treesOf } from './choices';
import { INPUT_WORDS } from './inputs';
import NamePicker from './NamePicker.vue';
import NodeField from './NodeField.vue';

const props = defineProps<{ input: TimedInput; scene: SceneDocument | undefined }>();
const emit = defineEmits<{ change: [changes: object] }>();

const RESULTS = [
  { value: 'success', label: 'to succeed' },
  { value: 'failure', label: 'to fail' },
] as const;

const entity = computed(() => ('entity' in props.input ? String(props.input.entity) : ''));
const entities = computed(() => {
  const needsTree = ['set', 'send', 'force'].includes(props.input.type);
  return entityOptions(props.scene, { only: (it) => !needsTree || it.behaviourTree?.tree });
});
const originals = computed(
  () => props.scene?.entities.map(({ name }) => ({ value: name, label: name })) ?? [],
);
const trees = computed(() => treesOf(props.scene, entity.value));
const keys = computed(() => keysOf(trees.value));

function typeOf(key: string) {
  const given = props.input.type === 'set' ? typeOfValue(props.input.value) : undefined;
  return typedOf(keys.value.find(({ name }) => name === key) ?? given ?? 'double');
}
</script>

<template>
  <div class="time">
    <NumberField
      :model-value="input.at"
      label="At"
      unit="s"
      :range="TIME"
      :step="0.5"
      @update:model-value="emit('change', { at: $event })"
    />
  </div>
  <span class="action">{{ INPUT_WORDS[input.type].verb }}</span>
  <NamePicker
    v-if="'entity' in input"
    class="who"
    :model-value="entity"
    :options="entities"
    label="Entity"
    @update:model-value="emit('change', { entity: $event })"
  />
  <SelectField
    v-else-if="input.type === 'spawn'"
    class="who"
    :model-value="input.like ?? (scene && originals[kindToSpawn(scene, undefined)]?.value)"
    :options="originals"
    label="A copy of"
    @update:model-value="emit('change', { like: $event })"
  />
  <div v-else class="who">
    <NumberField
      :model-value="input.loudness ?? 1"
      label="Loudness"
      unit="loud"
      :range="{ min: 0 }"
      :step="0.1"
      @update:model-value="emit('change', { loudness: $event })"
    />
  </div>
  <div class="what">
    <template v-if="'position' in input">
      <span class="word">at</span>
      <PointField
        class="point"
        :model-value="input.position"
        label="Position"
        @update:model-value="emit('change', { position: $event })"
      />
    </template>
    <template v-else-if="input.type === 'steer'">
      <span class="word">along</span>
      <PointField
        class="point"
        :model-value="input.direction"
        label="Direction"
        @update:model-value="emit('change', { direction: $event })"
      />
    </template>
    <template v-else-if="input.type === 'damage'">
      <span class="word">by</span>
      <div class="time">
        <NumberField
          :model-value="input.amount"
          label="Amount"
          @update:model-value="emit('change', { amount: $event })"
        />
      </div>
    </template>
    <NamePicker
      v-else-if="input.type === 'send'"
      :model-value="input.event"
      :options="eventsOf(trees)"
      label="Event"
      @update:model-value="emit('change', { event: $event })"
    />
    <template v-else-if="input.type === 'set'">
      <NamePicker
        :model-value="input.key"
        :options="keys.map(keyOption)"
        label="Key"
        @update:model-value="emit('change', { key: $event, value: zeroOf(typeOf($event)) })"
      />
      <SceneValueField
        v-if="input.value !== undefined"
        :model-value="input.value"
        :type="typeOf(input.key)"
        :scene="scene"
        label="Value"
        @update:model-value="emit('change', { value: $event })"
      />
      <CheckBox
        class="word"
        :model-value="input.value === undefined"
        label="Unset"
        @update:model-value="
          emit('change', { value: $event ? undefined : zeroOf(typeOf(input.key)) })
        "
      />
    </template>
    <template v-else-if="input.type === 'force'">
      <NodeField :trees="trees" :chosen="input" only-tasks @choose="emit('change', $event)" />
      <SelectField
        class="verb"
        :model-value="input.result"
        :options="RESULTS"
        label="Result"
        @update:model-value="emit('change', { result: $event })"
      />
    </template>
  </div>
</template>
