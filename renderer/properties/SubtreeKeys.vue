<script setup lang="ts">
import { X } from '@lucide/vue';
import { computed, reactive, ref, watch } from 'vue';
import type { Problem } from '../../runtime/document/problem';
import type { NodeSignature } from '../../runtime/document/signature';
import type { TreeNode } from '../../runtime/document/tree';
import { typeLabel, typeOfValue, zeroOf } from '../../runtime/expression/values';
import { fileOf, paramOfType } from '../../runtime/project/keys/calls';
import { setWiring, wiringsOf, type Wiring } from '../../runtime/project/keys/wiring';
import { counted } from '../../runtime/nodes/wording';
import KeyPicker from '../forms/params/KeyPicker.vue';
import { useTreeEditing } from '../forms/tree-editing';
import ValueField from '../forms/ValueField.vue';
import { errorAt } from '../forms/wording';
import FieldRow from '../ui/FieldRow.vue';
import IconButton from '../ui/IconButton.vue';
import PanelSection from '../ui/PanelSection.vue';

/** For each key of a called tree: shared by name, mapped to one of ours, or given a value. */
const props = defineProps<{
  node: TreeNode;
  signature: NodeSignature;
  problems: readonly Problem[];
}>();

// A key's name holds no control character, so neither can be mistaken for one.
const AS_IT_IS = '\0as it is';
const OWN_VALUE = '\0own value';

const editing = useTreeEditing();
const path = computed(() => fileOf(props.node, props.signature, 'tree'));
const wirings = computed(() => wiringsOf(props.node, editing.surroundings));

const showsAll = ref(false);
/** A key that has been edited stays listed while this call is on show. */
const edited = reactive(new Set<string>());
watch([() => props.node.id, path], () => edited.clear());

/** A set that both trees use may have dozens of keys, which are seldom mapped. */
const folds = (wiring: Wiring) =>
  chosen(wiring) === AS_IT_IS &&
  !edited.has(wiring.name) &&
  editing.seen.sets.some((set) => set === wiring.set) &&
  !errorOf(wiring);
const listed = computed(() => wirings.value.filter((it) => showsAll.value || !folds(it)));
const folding = computed(() => wirings.value.filter(folds).length);

const leading = ({ local }: Wiring) => [
  { value: AS_IT_IS, label: local ? 'Private' : 'Shared by name' },
  { value: OWN_VALUE, label: 'Private, starting as…' },
];
const chosen = ({ mappedTo, value }: Wiring) =>
  mappedTo ?? (value === undefined ? AS_IT_IS : OWN_VALUE);
const typeOf = ({ declared, type, value }: Wiring) =>
  declared ?? type ?? typeOfValue(value) ?? 'double';

function errorOf({ name }: Wiring) {
  const params = [
    paramOfType(props.signature, 'keyMap'),
    paramOfType(props.signature, 'keyValues'),
  ];
  return params.map((param) => errorAt(props.problems, 'params', param!, name)).find(Boolean);
}

function wire({ name }: Wiring, to: Pick<Wiring, 'mappedTo' | 'value'>) {
  const { id } = props.node;
  edited.add(name);
  editing.edit(`Map key ${name}`, (tree) => setWiring(tree, id, props.signature, name, to));
}

function choose(wiring: Wiring, choice: string) {
  // An unset key reads as its type's zero, so that is the nearest start for one with no value.
  if (choice === OWN_VALUE) wire(wiring, { value: wiring.ownValue ?? zeroOf(typeOf(wiring)) });
  else wire(wiring, choice === AS_IT_IS ? {} : { mappedTo: choice });
}
</script>

<template>
  <PanelSection title="Subtree keys" :count="wirings.length">
    <p v-if="wirings.length === 0" class="hint">
      {{ path ? 'That tree has no keys to map.' : 'Choose a tree to map its keys.' }}
    </p>
    <p v-if="folding > 0" class="hint">
      Both trees have {{ counted(folding, 'key') }} from a key set, shared by name.
      <button type="button" class="link" :aria-expanded="showsAll" @click="showsAll = !showsAll">
        {{ showsAll ? 'Hide' : 'Show to map' }}
      </button>
    </p>
    <template v-for="wiring in listed" :key="`${path} ${wiring.name}`">
      <FieldRow
        :label="wiring.name"
        :help="`${wiring.name}: ${wiring.type ? typeLabel(typeOf(wiring)) : 'undeclared'}`"
      >
        <template v-if="wiring.stale">
          <span class="stale">No such key in that tree</span>
          <IconButton :icon="X" :label="`Remove ${wiring.name}`" @click="wire(wiring, {})" />
        </template>
        <div v-else class="wiring">
          <KeyPicker
            :model-value="chosen(wiring)"
            :label="wiring.name"
            :accepts="wiring.type && [wiring.type]"
            :like="wiring.declared"
            :except="wiring.local ? [] : [wiring.name]"
            :leading="leading(wiring)"
            :error="errorOf(wiring)"
            @update:model-value="choose(wiring, $event)"
          />
          <ValueField
            v-if="wiring.value !== undefined"
            :model-value="wiring.value"
            :type="typeOf(wiring)"
            :trees="editing.treePaths"
            :label="`Starting value of ${wiring.name}`"
            @update:model-value="wire(wiring, { value: $event })"
          />
        </div>
      </FieldRow>
    </template>
  </PanelSection>
</template>

<style scoped>
.wiring {
  display: grid;
  flex: 1;
  grid-template-columns: minmax(0, 1fr);
  gap: 4px;
}
.stale {
  flex: 1;
  color: var(--warning);
  font-size: var(--text-small);
  line-height: 24px;
}
</style>
