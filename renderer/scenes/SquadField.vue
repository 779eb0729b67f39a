<script setup lang="ts">
import { computed } from 'vue';
import type { SceneDocument } from '../../runtime/arena/scene';
import { counted } from '../../runtime/nodes/wording';
import { askText } from '../ui/ask';
import ComboField from '../ui/ComboField.vue';

/** One of the scene's squads, or a new one. Empty is none, and nothing is several that disagree. */
const props = defineProps<{ modelValue: string | undefined; scene: SceneDocument }>();
const emit = defineEmits<{ 'update:modelValue': [squad: string] }>();

const options = computed(() => {
  const names = props.scene.entities.flatMap((it) => it.behaviourTree?.squad || []);
  const squads = [...Map.groupBy(names, (name) => name)].map(([value, members]) => {
    return { value, label: value, detail: counted(members.length, 'member') };
  });
  return [{ value: '', label: 'None' }, ...squads];
});

async function create(typed: string) {
  const name = typed || (await askText({ title: 'New squad', label: 'Name', confirm: 'Create' }));
  if (name) emit('update:modelValue', name);
}
</script>

<template>
  <ComboField
    :model-value="modelValue"
    :options="options"
    label="Squad"
    placeholder="Mixed"
    open-ended
    :create-label="(typed) => (typed ? `New squad “${typed}”` : 'New squad…')"
    @update:model-value="emit('update:modelValue', $event)"
    @create="create"
  />
</template>
