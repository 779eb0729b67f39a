<script setup lang="ts">
import { computed } from 'vue';
import { factorsOf } from '../../runtime/document/scores';
import { goesByOdds, traitsOf } from '../../runtime/document/traits';
import type { TreeNode } from '../../runtime/document/tree';
import { findNode, placeOf } from '../../runtime/project/edit/places';
import { hostFault } from '../../runtime/project/edit/rows';
import { setDetails, type NodeDetails } from '../../runtime/project/edit/update';
import BindableNumber from '../forms/params/BindableNumber.vue';
import { agree, paramRows, setParam, type ParamRow } from '../forms/params/form';
import ParamField from '../forms/params/ParamField.vue';
import ProblemList from '../forms/ProblemList.vue';
import { useTreeEditing } from '../forms/tree-editing';
import { errorAt, liesAt } from '../forms/wording';
import CheckBox from '../ui/CheckBox.vue';
import FieldRow from '../ui/FieldRow.vue';
import TextField from '../ui/TextField.vue';
import NodeHeading from './NodeHeading.vue';
import NodeScores from './NodeScores.vue';
import RowList from './RowList.vue';
import StrayParams from './StrayParams.vue';
import SubtreeKeys from './SubtreeKeys.vue';
import TransitionList from './TransitionList.vue';

/** Keyed by its selection, so a field that commits as it goes away still writes to these nodes. */
const props = defineProps<{ nodes: readonly TreeNode[] }>();

const WEIGHT = { type: 'number', default: 1, min: 0 } as const;

const editing = useTreeEditing();
const ids = props.nodes.map(({ id }) => id);
const only = computed(() => (props.nodes.length === 1 ? props.nodes[0] : undefined));
const signature = computed(() => only.value && editing.signatures.get(only.value.type));
const problems = computed(() => (only.value ? editing.problemsOf(only.value.id) : []));

const rows = computed(() => paramRows(props.nodes, editing.guides, editing.keys));
const rowsOf = (...types: string[]) => rows.value.filter(({ spec }) => types.includes(spec.type));
const fields = computed(() => {
  const sections = rowsOf('transitions', 'keyMap', 'keyValues', 'scores');
  return rows.value.filter((row) => !sections.includes(row));
});
const childCount = computed(() =>
  props.nodes.reduce((least, node) => Math.min(least, node.children?.length ?? 0), Infinity),
);

const namesOf = (row: ParamRow) =>
  row.alternative ? [row.name, row.alternative.name] : [row.name];
const errorOf = (row: ParamRow) =>
  namesOf(row)
    .map((name) => errorAt(problems.value, 'params', name))
    .find(Boolean);
const otherProblems = computed(() => {
  const cardsOf = (scores: unknown, ...member: string[]) =>
    factorsOf(scores).map((_, at) => [...member, at]);
  const inPlace = [
    ['weight'],
    ...fields.value.flatMap(namesOf).map((name) => ['params', name]),
    ...cardsOf(only.value?.scores, 'scores'),
    ...rowsOf('scores').flatMap(({ name, value }) => cardsOf(value, 'params', name)),
  ];
  return problems.value.filter(
    (each) => each.severity !== 'error' || !inPlace.some((path) => liesAt(each, ...path)),
  );
});

function detail<T>(read: (node: TreeNode) => T) {
  return computed(() => {
    const values = props.nodes.map(read);
    return agree(values) ? { value: values[0] } : { hint: 'Mixed' };
  });
}
const name = detail((node) => node.name ?? '');
const comment = detail((node) => node.comment ?? '');
const weight = detail((node) => node.weight ?? 1);
const disabled = detail((node) => node.disabled ?? false);

const weighed = computed(() =>
  props.nodes.every((node) => {
    const place = placeOf(editing.tree, node.id);
    const parent = place?.slot === 'children' && findNode(editing.tree, place.parent ?? '');
    const draws = parent && goesByOdds(traitsOf(editing.signatures.get(parent.type)));
    return draws || node.weight !== undefined;
  }),
);

function set(param: string, value: unknown) {
  const title = rows.value.find((row) => namesOf(row).includes(param))?.words.title ?? param;
  editing.edit(`Change ${title}`, (tree) =>
    setParam(tree, ids, editing.guides, param, value, editing.surroundings.keySetAt),
  );
}

function describe(label: string, details: NodeDetails) {
  editing.edit(label, (tree) => setDetails(tree, ids, details));
}
</script>

<template>
  <div class="panel-section">
    <NodeHeading :nodes="nodes" />
    <FieldRow label="Name" help="Shown on the card and in the debugger.">
      <TextField
        :model-value="name.value ?? ''"
        label="Name"
        :placeholder="name.hint ?? 'Optional'"
        @update:model-value="describe('Rename node', { name: $event.trim() })"
      />
    </FieldRow>
    <ParamField
      v-for="row in fields"
      :key="row.name"
      :row="row"
      :child-count="childCount"
      :error="only && errorOf(row)"
      @set="set"
    />
    <FieldRow
      v-if="weighed"
      label="Weight"
      help="Its share of the draw, or what its score is multiplied by. Zero is never picked."
    >
      <BindableNumber
        :model-value="weight.value"
        :spec="WEIGHT"
        label="Weight"
        :placeholder="weight.hint"
        :error="errorAt(problems, 'weight')"
        @update:model-value="describe('Change weight', { weight: $event })"
      />
    </FieldRow>
  </div>
  <template v-if="only">
    <StrayParams :node="only" />
    <ProblemList
      :problems="otherProblems"
      :silenced="only.silence ?? []"
      @silence="describe('Change silenced warnings', { silence: $event })"
    />
    <template v-if="!hostFault(editing.tree, editing.signatures, only.id)">
      <RowList :host="only" list="decorators" />
      <RowList :host="only" list="services" />
    </template>
    <NodeScores :node="only" />
    <TransitionList
      v-for="row in rowsOf('transitions')"
      :key="row.name"
      :node="only"
      :row="row"
      :problems="problems"
      @set="set"
    />
    <SubtreeKeys
      v-if="signature && rowsOf('keyMap').length > 0"
      :node="only"
      :signature="signature"
      :problems="problems"
    />
  </template>
  <div class="panel-section untitled">
    <FieldRow label="Comment">
      <TextField
        :model-value="comment.value ?? ''"
        label="Comment"
        :placeholder="comment.hint ?? 'Why it is here'"
        prose
        @update:model-value="describe('Change comment', { comment: $event.trim() })"
      />
    </FieldRow>
    <FieldRow label="Disabled" help="Kept in the file, but left out when the tree runs.">
      <CheckBox
        :model-value="disabled.value ?? false"
        label="Disabled"
        :mixed="Boolean(disabled.hint)"
        bare
        @update:model-value="describe($event ? 'Disable' : 'Enable', { disabled: $event })"
      />
    </FieldRow>
  </div>
</template>
