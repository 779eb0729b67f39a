<script setup lang="ts">
import { Plus, X } from '@lucide/vue';
import { computed } from 'vue';
import { componentOf, type SceneDocument, type SceneEntity } from '../../runtime/arena/scene';
import { typeLabel, typeOfValue, zeroOf, type Value } from '../../runtime/expression/values';
import SceneValueField from '../forms/scene/SceneValueField.vue';
import { seenAt } from '../project-index/seen';
import AppButton from '../ui/AppButton.vue';
import FieldRow from '../ui/FieldRow.vue';
import IconButton from '../ui/IconButton.vue';
import { showMenu } from '../ui/menu';

const props = defineProps<{ scene: SceneDocument; entity: SceneEntity }>();
const emit = defineEmits<{ change: [values: Record<string, Value> | undefined] }>();

const component = computed(() => componentOf(props.entity, 'behaviourTree'));
const keys = computed(() => seenAt(component.value.tree).keys);
const rows = computed(() =>
  Object.entries(component.value.values).map(([name, value]) => {
    const type = keys.value.find((key) => key.name === name) ?? typeOfValue(value) ?? 'string';
    return { name, value, type };
  }),
);
const unused = computed(() =>
  keys.value.filter(({ name }) => !Object.hasOwn(component.value.values, name)),
);

function set(name: string, value: Value) {
  emit('change', { ...component.value.values, [name]: value });
}

function remove(name: string) {
  const rest = Object.entries(component.value.values).filter(([other]) => other !== name);
  emit('change', rest.length > 0 ? Object.fromEntries(rest) : undefined);
}

function offer(event: Event) {
  showMenu(
    event,
    unused.value.map((key) => ({
      label: key.name,
      shortcut: typeLabel(key),
      run: () => set(key.name, key.value ?? zeroOf(key)),
    })),
  );
}
</script>

<template>
  <FieldRow
    v-for="{ name, value, type } in rows"
    :key="name"
    :label="name"
    :help="`The value that ${name} starts with, for this entity.`"
  >
    <SceneValueField
      :model-value="value"
      :type="type"
      :label="name"
      :scene="scene"
      @update:model-value="set(name, $event)"
    />
    <IconButton :icon="X" :label="`Use the tree’s own ${name}`" @click="remove(name)" />
  </FieldRow>
  <div v-if="unused.length > 0" class="offer">
    <AppButton variant="quiet" :icon="Plus" aria-haspopup="menu" @click="offer"
      >Override a starting value</AppButton
    >
  </div>
</template>

<style scoped>
.offer {
  padding: 2px 4px 0;
}
</style>
