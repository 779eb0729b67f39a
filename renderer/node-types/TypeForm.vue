<script setup lang="ts">
import { Ellipsis, Plus } from '@lucide/vue';
import { computed, nextTick, ref, useTemplateRef } from 'vue';
import type { TeamNode, TeamParam } from '../../runtime/document/node-types';
import type { Problem } from '../../runtime/document/problem';
import type { NodeKind } from '../../runtime/document/signature';
import type { TeamFiles } from '../../runtime/nodes/team/types';
import { patched } from '../../runtime/project/edit/rewrite';
import { freeName, moved } from '../../runtime/project/keys/declarations';
import ProblemList from '../forms/ProblemList.vue';
import { useCatalogue } from '../shell/catalogue';
import { useDocuments } from '../shell/documents';
import { useProject } from '../shell/project';
import FieldRow from '../ui/FieldRow.vue';
import IconButton from '../ui/IconButton.vue';
import NodeIcon from '../ui/NodeIcon.vue';
import type { Option } from '../ui/option';
import PanelSection from '../ui/PanelSection.vue';
import SelectField from '../ui/SelectField.vue';
import TextField from '../ui/TextField.vue';
import { faultOfChange, withKind } from './edits';
import IconChoice from './IconChoice.vue';
import ParamCard from './ParamCard.vue';
import PlayForm from './PlayForm.vue';

const props = defineProps<{
  path: string;
  node: TeamNode;
  problems: readonly Problem[];
  files: TeamFiles;
}>();
const emit = defineEmits<{
  replace: [label: string, before: TeamNode, after: TeamNode];
  /** With no `param`, of the type itself. */
  rename: [node: TeamNode, name: string, param?: number];
  menu: [event: Event];
}>();

const KINDS: Option<NodeKind>[] = [
  { value: 'task', label: 'Task', detail: 'does something' },
  { value: 'condition', label: 'Condition', detail: 'lets a branch in or refuses' },
  { value: 'service', label: 'Service', detail: 'runs at intervals beside a branch' },
  { value: 'composite', label: 'Composite', detail: 'runs several children' },
  { value: 'decorator', label: 'Decorator', detail: 'changes how a branch runs' },
];

const catalogue = useCatalogue();
const typeField = useTemplateRef('typeField');
const cards = useTemplateRef('cards');
const opened = ref<number>();
const guide = computed(() => catalogue.guides.get(props.node.type));

/** Those of the project's key sets. A node takes its options from the one of that name that its tree sees. */
const enums = computed(() => {
  const all = useProject()
    .filesOf('keySet')
    .flatMap((path) => useDocuments().get('keySet', path)?.enums ?? []);
  return [...new Map(all.map((it) => [it.name, it])).values()];
});

const replace = (label: string, after: TeamNode) => emit('replace', label, props.node, after);
const set = (label: string, patch: Partial<TeamNode>) => replace(label, patched(props.node, patch));
const setParams = (label: string, params: readonly TeamParam[]) => set(label, { params });
const faultOf = (patch: Partial<TeamNode>) =>
  faultOfChange(props.files, props.node, patched(props.node, patch));

function setWords(member: 'title' | 'summary' | 'help' | 'group' | 'comment', text: string) {
  set(`Change ${member}`, { [member]: text.trim() || undefined });
}

async function addParam() {
  const { params } = props.node;
  const name = freeName('parameter', params);
  setParams('Add parameter', [...params, { name, type: 'number', default: 0 }]);
  opened.value = params.length;
  await nextTick();
  cards.value?.at(-1)?.focus();
}

function rearrange(label: string, params: readonly TeamParam[]) {
  opened.value = undefined;
  setParams(label, params);
}

defineExpose({ focus: () => typeField.value?.focus() });
</script>

<template>
  <div class="form type-form" role="form" :aria-label="`Node type ${node.type}`">
    <div class="panel-section">
      <header class="top">
        <h2>
          <NodeIcon :icon="guide?.icon" :kind="node.kind" :size="18" />
          <span class="truncate">{{ guide?.title ?? node.type }}</span>
        </h2>
        <IconButton
          :icon="Ellipsis"
          label="More for this node type"
          aria-haspopup="menu"
          @click="emit('menu', $event)"
        />
      </header>
      <FieldRow label="Type name" help="What trees and the game's code call it.">
        <TextField
          ref="typeField"
          class="mono"
          :model-value="node.type"
          label="Type name"
          :validate="(text) => faultOf({ type: text.trim() })"
          @update:model-value="emit('rename', node, $event.trim())"
        />
      </FieldRow>
      <FieldRow label="Kind">
        <SelectField
          :model-value="node.kind"
          :options="KINDS"
          label="Kind"
          @update:model-value="replace('Change kind', withKind(node, $event))"
        />
      </FieldRow>
      <FieldRow label="Title" help="What designers see on the card and in the create menu.">
        <TextField
          :model-value="node.title ?? ''"
          label="Title"
          :placeholder="guide?.title"
          @update:model-value="setWords('title', $event)"
        />
      </FieldRow>
      <FieldRow
        label="Summary"
        help="The line on its cards. A parameter's name in braces stands for its value."
      >
        <TextField
          :model-value="node.summary ?? ''"
          label="Summary"
          :placeholder="`Such as: ${guide?.title ?? node.type} {${node.params[0]?.name ?? 'parameter'}}`"
          @update:model-value="setWords('summary', $event)"
        />
      </FieldRow>
      <FieldRow label="Help" help="Shown in the create menu and the Properties panel.">
        <TextField
          :model-value="node.help ?? ''"
          label="Help"
          placeholder="What it does, in a sentence"
          prose
          @update:model-value="setWords('help', $event)"
        />
      </FieldRow>
      <FieldRow label="Group" help="Its heading in the create menu.">
        <TextField
          :model-value="node.group ?? ''"
          label="Group"
          placeholder="Team"
          @update:model-value="setWords('group', $event)"
        />
      </FieldRow>
      <FieldRow label="Icon">
        <IconChoice
          :model-value="node.icon ?? 'puzzle'"
          @update:model-value="set('Change icon', { icon: $event })"
        />
      </FieldRow>
    </div>

    <ProblemList :problems="problems" />

    <PanelSection title="Parameters" :count="node.params.length">
      <template #actions>
        <IconButton :icon="Plus" label="Add parameter" @click="addParam" />
      </template>
      <p v-if="node.params.length === 0" class="hint">
        Add the values and keys that a designer gives each node of this type.
      </p>
      <ParamCard
        v-for="(param, at) in node.params"
        ref="cards"
        :key="at"
        :param="param"
        :at="at"
        :count="node.params.length"
        :enums="enums"
        :open="opened === at"
        :fault-of="(next) => faultOf({ params: node.params.with(at, next) })"
        @toggle="opened = opened === at ? undefined : at"
        @change="setParams('Change parameter', node.params.with(at, $event))"
        @rename="emit('rename', node, $event, at)"
        @move="rearrange('Move parameter', moved(node.params, at, $event))"
        @remove="rearrange('Delete parameter', node.params.toSpliced(at, 1))"
      />
    </PanelSection>

    <PlayForm :path="path" :node="node" @set="set('Change how it plays', $event)" />

    <div class="panel-section untitled">
      <FieldRow label="Comment" help="For whoever edits this file. Designers do not see it.">
        <TextField
          :model-value="node.comment ?? ''"
          label="Comment"
          placeholder="A note for the team"
          prose
          @update:model-value="setWords('comment', $event)"
        />
      </FieldRow>
    </div>
  </div>
</template>

<style scoped>
.type-form {
  max-width: 640px;
  margin-inline: auto;
  padding: 8px 12px 40px;
}
.type-form :deep(.field-row) {
  grid-template-columns: 104px minmax(0, 1fr);
}
.type-form :deep(.card .field-row) {
  grid-template-columns: 74px minmax(0, 1fr);
  padding: 0 28px;
}
.type-form .top {
  display: flex;
  align-items: center;
  justify-content: space-between;
  padding-right: 8px;
}
.type-form .top h2 {
  font-size: 15px;
}
</style>
