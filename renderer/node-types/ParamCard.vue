<script setup lang="ts">
import { ChevronDown, ChevronRight, Ellipsis } from '@lucide/vue';
import { computed, useTemplateRef } from 'vue';
import type { TeamParam } from '../../runtime/document/node-types';
import { typeOfLiteral } from '../../runtime/document/signature';
import { isVectorType, KEY_TYPES, type Enum, type KeyType } from '../../runtime/expression/values';
import { patched } from '../../runtime/project/edit/rewrite';
import { ITEM_TYPES, keyTypeOptions } from '../forms/key-types';
import { orderEntries } from '../forms/order-menu';
import ValueField from '../forms/ValueField.vue';
import { useProject } from '../shell/project';
import CheckBox from '../ui/CheckBox.vue';
import FieldRow from '../ui/FieldRow.vue';
import IconButton from '../ui/IconButton.vue';
import { showMenu } from '../ui/menu';
import NumberField from '../ui/NumberField.vue';
import type { Option } from '../ui/option';
import SelectField from '../ui/SelectField.vue';
import TextField from '../ui/TextField.vue';
import { withOptions, withParamType } from './edits';

const props = defineProps<{
  param: TeamParam;
  at: number;
  count: number;
  open: boolean;
  enums: readonly Enum[];
  /** Why the parameter cannot become this one. */
  faultOf: (next: TeamParam) => string | undefined;
}>();
const emit = defineEmits<{
  change: [param: TeamParam];
  rename: [name: string];
  move: [by: number];
  remove: [];
  toggle: [];
}>();

const TYPES: Option<TeamParam['type']>[] = [
  { value: 'number', label: 'Number' },
  { value: 'int', label: 'Whole number' },
  { value: 'bool', label: 'True or false' },
  { value: 'text', label: 'Text' },
  { value: 'choice', label: 'Choice' },
  { value: 'vec2', label: 'Vec2' },
  { value: 'vec3', label: 'Vec3' },
  { value: 'key', label: 'Key' },
  { value: 'enum', label: 'Enum', detail: 'of a key set' },
  { value: 'list', label: 'List' },
  { value: 'tree', label: 'Tree' },
];
const ACCESS: Option<NonNullable<TeamParam['access']>>[] = [
  { value: 'read', label: 'Reads the key' },
  { value: 'write', label: 'Writes the key' },
  { value: 'both', label: 'Reads and writes it' },
];
const BOUNDS = [
  ['min', 'Minimum'],
  ['max', 'Maximum'],
] as const;

const nameField = useTemplateRef('nameField');
const type = computed(() => props.param.type);
const numeric = computed(() => type.value === 'number' || type.value === 'int');
const options = computed(() => (props.param.options ?? []).map((it) => ({ value: it, label: it })));

const types = computed(() =>
  TYPES.filter(({ value }) => value !== 'enum' || props.enums.length > 0 || type.value === value),
);
const ofOptions = computed(() =>
  keyTypeOptions(
    props.enums,
    type.value === 'enum' ? ['enum'] : ITEM_TYPES.filter((it) => it !== 'entity'),
  ),
);
const trees = computed(() => useProject().filesOf('tree'));
const valueType = computed(() => {
  const { type, of = '' } = props.param;
  if (type === 'enum' || type === 'list')
    return typeOfLiteral({ type: 'literal', declared: { type, of } }, props.enums);
  return isVectorType(type) || type === 'tree' ? type : 'string';
});

function setType(chosen: TeamParam['type']) {
  const of = chosen === 'enum' ? props.enums[0]?.name : chosen === 'list' ? 'string' : undefined;
  emit('change', withParamType(props.param, chosen, of));
}

const set = (patch: Partial<TeamParam>) => emit('change', patched(props.param, patch));
const faultIf = (patch: Partial<TeamParam>) => props.faultOf(patched(props.param, patch));

function accept(keyType: KeyType, on: boolean) {
  const others = (props.param.accepts ?? []).filter((each) => each !== keyType);
  const accepts = on ? [...others, keyType] : others;
  set({ accepts: accepts.length > 0 ? accepts : undefined });
}

function openMenu(event: Event) {
  showMenu(event, [
    ...orderEntries(props.at, props.count, (by) => emit('move', by)),
    { label: 'Delete parameter', run: () => emit('remove') },
  ]);
}

defineExpose({ focus: () => nameField.value?.focus() });
</script>

<template>
  <div class="card" role="group" :aria-label="`Parameter ${param.name}`">
    <div class="line">
      <IconButton
        :icon="open ? ChevronDown : ChevronRight"
        label="Details"
        :aria-expanded="open"
        @click="emit('toggle')"
      />
      <TextField
        ref="nameField"
        class="mono"
        :model-value="param.name"
        label="Name"
        :validate="(text) => faultIf({ name: text.trim() })"
        @update:model-value="emit('rename', $event.trim())"
      />
      <SelectField
        class="type"
        :model-value="type"
        :options="types"
        label="Type"
        @update:model-value="setType"
      />
      <IconButton :icon="Ellipsis" label="More" aria-haspopup="menu" @click="openMenu" />
    </div>
    <template v-if="open">
      <FieldRow v-if="type === 'choice'" label="Options" help="One on each line.">
        <TextField
          :model-value="param.options?.join('\n') ?? ''"
          label="Options"
          placeholder="One on each line"
          multiline
          :validate="(text) => faultOf(withOptions(param, text))"
          @update:model-value="emit('change', withOptions(param, $event))"
        />
      </FieldRow>
      <FieldRow v-if="type === 'enum' || type === 'list'" label="Of">
        <SelectField
          :model-value="param.of"
          :options="ofOptions"
          label="Of"
          :placeholder="param.of"
          @update:model-value="set({ of: $event, default: undefined })"
        />
      </FieldRow>
      <FieldRow v-if="type !== 'key'" label="Default">
        <NumberField
          v-if="numeric"
          :model-value="typeof param.default === 'number' ? param.default : undefined"
          label="Default"
          placeholder="None"
          optional
          :validate="(value) => faultIf({ default: value })"
          @update:model-value="set({ default: $event })"
          @clear="set({ default: undefined })"
        />
        <CheckBox
          v-else-if="type === 'bool'"
          :model-value="param.default === true"
          label="Default"
          bare
          @update:model-value="set({ default: $event || undefined })"
        />
        <SelectField
          v-else-if="type === 'choice'"
          :model-value="String(param.default ?? options[0]?.value ?? '')"
          :options="options"
          label="Default"
          @update:model-value="set({ default: $event })"
        />
        <ValueField
          v-else
          :model-value="param.default"
          :type="valueType"
          :trees="trees"
          label="Default"
          placeholder="None"
          optional
          @update:model-value="set({ default: $event || undefined })"
          @clear="set({ default: undefined })"
        />
      </FieldRow>
      <FieldRow v-if="numeric" label="Range">
        <NumberField
          v-for="[bound, label] in BOUNDS"
          :key="bound"
          :model-value="param[bound]"
          :label="label"
          :placeholder="`No ${label.toLowerCase()}`"
          optional
          :validate="(value) => faultIf({ [bound]: value })"
          @update:model-value="set({ [bound]: $event })"
          @clear="set({ [bound]: undefined })"
        />
      </FieldRow>
      <FieldRow v-if="numeric" label="Unit">
        <TextField
          :model-value="param.unit ?? ''"
          label="Unit"
          placeholder="Such as m or s"
          @update:model-value="set({ unit: $event.trim() || undefined })"
        />
      </FieldRow>
      <template v-if="type === 'key'">
        <FieldRow label="Access">
          <SelectField
            :model-value="param.access ?? 'read'"
            :options="ACCESS"
            label="Access"
            @update:model-value="set({ access: $event === 'read' ? undefined : $event })"
          />
        </FieldRow>
        <FieldRow label="Key types" help="With none ticked, a key of any type will do.">
          <div class="accepts" role="group" aria-label="Key types">
            <CheckBox
              v-for="keyType in KEY_TYPES"
              :key="keyType"
              :model-value="param.accepts?.includes(keyType) ?? false"
              :label="keyType"
              @update:model-value="accept(keyType, $event)"
            />
          </div>
        </FieldRow>
      </template>
      <FieldRow label="Title">
        <TextField
          :model-value="param.title ?? ''"
          label="Title"
          placeholder="From its name"
          @update:model-value="set({ title: $event.trim() || undefined })"
        />
      </FieldRow>
      <FieldRow label="Help">
        <TextField
          :model-value="param.help ?? ''"
          label="Help"
          placeholder="Shown when the pointer rests on it"
          prose
          @update:model-value="set({ help: $event.trim() || undefined })"
        />
      </FieldRow>
      <FieldRow
        v-if="!['bool', 'choice', 'list'].includes(type) && param.default === undefined"
        label="Optional"
        help="A node may leave it out, though it has no default."
      >
        <CheckBox
          :model-value="param.optional === true"
          label="Optional"
          bare
          @update:model-value="set({ optional: $event || undefined })"
        />
      </FieldRow>
    </template>
  </div>
</template>

<style scoped>
.line > .type {
  flex: 0 0 132px;
}
.accepts {
  display: grid;
  flex: 1;
  grid-template-columns: repeat(auto-fill, minmax(84px, 1fr));
}
</style>
