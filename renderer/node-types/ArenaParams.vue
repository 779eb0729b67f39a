<script setup lang="ts">
import { computed } from 'vue';
import { own } from '../../runtime/document/json/shape';
import type { PlaysAs, TeamNode } from '../../runtime/document/node-types';
import { defaultOf } from '../../runtime/document/signature';
import type { NodeGuide } from '../../runtime/nodes/guide';
import { paramGuide } from '../../runtime/nodes/shared-params';
import { arenaParams, canFeed, sourceOf } from '../../runtime/nodes/team/in-arena';
import { specsOf } from '../../runtime/nodes/team/specs';
import { patched } from '../../runtime/project/edit/rewrite';
import FieldRow from '../ui/FieldRow.vue';
import SelectField from '../ui/SelectField.vue';
import { patchedOrNone } from './edits';
import SettingField from './SettingField.vue';

/** Where each parameter of the arena's node gets its value: from one of the team's, or a fixed one. */
const props = defineProps<{ node: TeamNode; model: NodeGuide }>();
const emit = defineEmits<{ set: [playsAs: PlaysAs] }>();

const rows = computed(() => {
  const { node, model } = props;
  const given = Object.entries(specsOf(node.params));
  return arenaParams(model.node).map(([name, spec]) => {
    const value = own(node.playsAs?.params ?? {}, name) ?? defaultOf(spec);
    const source = sourceOf(node, name);
    const canBeFixed = spec.type !== 'key';
    const canBeNone = canBeFixed || (spec.optional && !given.some(([it]) => it === name));
    const options = [
      ...(canBeNone ? [{ value: '', label: canBeFixed ? 'Fixed value' : 'None' }] : []),
      ...given.flatMap(([it, its]) =>
        canFeed(its, spec) ? { value: it, label: `Its ${it}` } : [],
      ),
    ];
    const chosen = source ?? (canBeNone ? '' : undefined);
    const isFixed = canBeFixed && source === undefined;
    return { name, spec, value, chosen, options, isFixed, words: paramGuide(model, name) };
  });
});

function set(name: string, source: string, value: unknown) {
  const playsAs = props.node.playsAs!;
  const from = patchedOrNone(playsAs.from, {
    [name]: source === name ? undefined : source || undefined,
  });
  const params = patchedOrNone(playsAs.params, { [name]: source ? undefined : value });
  emit('set', patched(playsAs, { from, params }));
}
</script>

<template>
  <FieldRow
    v-for="{ name, spec, value, chosen, options, isFixed, words } in rows"
    :key="`${model.node.type} ${name}`"
    :label="words.title"
    :help="words.help"
  >
    <div class="pair">
      <SelectField
        :model-value="chosen"
        :options="options"
        :label="`${words.title} comes from`"
        :placeholder="options.length > 0 ? 'Choose a parameter' : 'Add a key parameter first'"
        @update:model-value="set(name, $event, value)"
      />
      <SettingField
        v-if="isFixed"
        :model-value="value"
        :spec="spec"
        :words="words"
        @update:model-value="set(name, '', $event)"
      />
    </div>
  </FieldRow>
</template>
