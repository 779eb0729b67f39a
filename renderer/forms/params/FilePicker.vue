<script setup lang="ts">
import { ArrowUpRight } from '@lucide/vue';
import { computed } from 'vue';
import { FILE_ENDINGS, folderOf, normalisePath } from '../../../runtime/document/paths';
import { emptyTree } from '../../../runtime/document/tree';
import { writeTree } from '../../../runtime/document/tree-file';
import { scriptTemplate, type ScriptRole } from '../../../runtime/lua/templates';
import { pathFault } from '../../../runtime/project/refactor/path-fault';
import { pathFor } from '../../shell/file-names';
import { useProject } from '../../shell/project';
import { useTabs } from '../../shell/tabs';
import { askText } from '../../ui/ask';
import ComboField from '../../ui/ComboField.vue';
import IconButton from '../../ui/IconButton.vue';
import { toastError } from '../../ui/toasts';

/** The project's trees or, given a `role`, its scripts; and a way to make another. */
const props = defineProps<{
  modelValue: string | undefined;
  label: string;
  /** The file being edited, which is not offered. */
  from: string;
  role?: ScriptRole;
  placeholder?: string;
  error?: string;
}>();
const emit = defineEmits<{ 'update:modelValue': [path: string] }>();

const project = useProject();
const tabs = useTabs();
const kind = computed(() => (props.role ? 'script' : 'tree'));
const paths = computed(() => project.filesOf(kind.value).filter((path) => path !== props.from));
const existing = computed(() => {
  const path = normalisePath(props.modelValue ?? '');
  return path && project.onDisk(path) ? path : undefined;
});

/** A bare name goes where such files are kept already. */
function pathOf(typed: string): string {
  const sibling = props.role ? (paths.value[0] ?? 'scripts/') : props.from;
  return pathFor(/[\\/]/.test(typed) ? '' : folderOf(sibling), typed, FILE_ENDINGS[kind.value]);
}

async function create(typed: string) {
  const name = await askText({
    title: props.role ? `New ${props.role} script` : 'New behaviour tree',
    label: 'Name',
    value: typed,
    confirm: 'Create',
    validate: (text) => pathFault(pathOf(text), project.files),
    hint: (text) => (text ? pathOf(text) : ''),
  });
  if (name === undefined) return;
  const path = pathOf(name);
  const text = props.role ? scriptTemplate(props.role) : writeTree(emptyTree(), new Map());
  await project.create(path, text).then(() => emit('update:modelValue', path), toastError);
}
</script>

<template>
  <ComboField
    :model-value="modelValue"
    :options="paths.map((path) => ({ value: path, label: path }))"
    :label="label"
    :title="modelValue"
    :placeholder="placeholder ?? `Choose a ${kind}`"
    :error="error"
    :create-label="() => `New ${kind}…`"
    @update:model-value="emit('update:modelValue', $event)"
    @create="create"
  />
  <IconButton
    v-if="existing"
    :icon="ArrowUpRight"
    :label="`Open ${kind}`"
    @click="tabs.open(existing)"
  />
</template>
