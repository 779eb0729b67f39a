<script setup lang="ts">
import { Lock, TriangleAlert } from '@lucide/vue';
import { computed, ref, shallowReactive, shallowRef, useId, watch } from 'vue';
import { fileName, isWithin } from '../../runtime/document/paths';
import { counted } from '../../runtime/nodes/wording';
import { interchangeable } from '../../runtime/project/edit/update';
import type { FileHits, Hit } from '../../runtime/project/index/hits';
import type { Refactoring } from '../../runtime/project/refactor/plan';
import { KEEPS_VALUE } from '../../runtime/project/refactor/type-change';
import { useAnswer } from '../project-index/answer';
import HitList from '../project-index/HitList.vue';
import { openHit, tally } from '../project-index/hits';
import { useRefactorings } from '../refactoring/history';
import type { Narrower } from '../refactoring/preview';
import { showReview } from '../refactoring/review';
import { otherVersions } from '../refactoring/steps';
import { useCatalogue } from '../shell/catalogue';
import { useCheckOut } from '../shell/check-out';
import { useProject } from '../shell/project';
import AppButton from '../ui/AppButton.vue';
import AppDialog from '../ui/AppDialog.vue';
import CheckBox from '../ui/CheckBox.vue';
import MessageText from '../ui/MessageText.vue';
import SelectField from '../ui/SelectField.vue';
import KeysToMove from './KeysToMove.vue';

const { refactoring, narrower } = defineProps<{ refactoring: Refactoring; narrower?: Narrower }>();
const emit = defineEmits<{ close: [applied?: Refactoring] }>();

const catalogue = useCatalogue();
const faultId = useId();
const to = ref('to' in refactoring ? refactoring.to : '');
const keys = shallowRef('keys' in refactoring ? refactoring.keys : []);
const keepsValues = ref(!('follow' in refactoring && refactoring.follow));
/** The ids of the replacements that the designer has unticked. */
const leftOut = shallowReactive(new Set<string>());
const failure = ref<string>();
const isApplying = ref(false);
/** Enter came before the plan for what was typed. */
const isWanted = ref(false);

/** What is being given a new name, if anything is. */
const renamed = computed(() => {
  switch (refactoring.kind) {
    case 'rename':
      return `${refactoring.of} ${refactoring.enum ? `${refactoring.enum}.` : ''}${refactoring.from}`;
    case 'renameType':
      return `node type ${refactoring.from}`;
    case 'renameParam':
      return `parameter ${refactoring.from} of ${refactoring.type}`;
    case 'renameEntity':
      return `entity ${refactoring.from}`;
    default:
      return undefined;
  }
});
const typed = computed(() => (renamed.value ? to.value.trim() : to.value));
const wanted = computed((): Refactoring => {
  if (refactoring.kind === 'editTypes') return { ...refactoring, follow: !keepsValues.value };
  if (refactoring.kind === 'replaceText') return { ...refactoring, leftOut: [...leftOut] };
  if (refactoring.kind === 'removeOption' || refactoring.kind === 'retypeKey') return refactoring;
  if (refactoring.kind === 'moveToSet') return { ...refactoring, keys: keys.value, to: to.value };
  return { ...refactoring, to: typed.value };
});
const isBlank = computed(
  () => 'from' in refactoring && ['', refactoring.from].includes(typed.value),
);
const { answer, isBehind } = useAnswer('plan', () =>
  isBlank.value ? undefined : ([wanted.value, otherVersions()] as const),
);
const plan = computed(() =>
  answer.value && !('refusal' in answer.value) ? answer.value : undefined,
);
/** Every change that is on offer, with those that are left out. */
const offered = shallowRef<readonly FileHits[]>([]);
watch(plan, (now) => leftOut.size === 0 && (offered.value = now?.edits ?? []));
const mayKeepValues = computed(
  () =>
    !keepsValues.value ||
    offered.value.some(({ hits }) => hits.some(({ tag }) => tag === KEEPS_VALUE)),
);
const fault = computed(() =>
  answer.value && 'refusal' in answer.value ? answer.value.refusal : failure.value,
);
const review = computed(() => (plan.value ? [...plan.value.unreadable, ...plan.value.review] : []));
const [project, checkOut] = [useProject(), useCheckOut()];
/** How many of the files that would change or move are read-only. */
const locked = computed(() => {
  const { edits = [], otherEdits = [], move } = plan.value ?? {};
  const moved = move ? project.files.filter((path) => isWithin(path, move.from)) : [];
  const changed = [...edits, ...otherEdits].map(({ path }) => path);
  return new Set([...changed, ...moved].filter(project.isReadOnly)).size;
});
const affectedLabel = ['editTypes', 'moveToSet'].includes(refactoring.kind)
  ? 'Will act differently'
  : 'Would break';
const canApply = computed(
  () => Boolean(plan.value?.move ?? plan.value?.edits.length) && !isApplying.value,
);

const titleOf = (type: string) => catalogue.guides.get(type)?.title ?? type;
const title = computed(() => {
  if (renamed.value) return `Rename ${renamed.value}`;
  if (refactoring.kind === 'replaceType') return `Replace every ${titleOf(refactoring.from)}`;
  if (refactoring.kind === 'retypeKey')
    return plan.value?.title ?? `Retype key ${refactoring.name}`;
  if (refactoring.kind === 'moveToSet') return 'Move keys to a set';
  if (refactoring.kind === 'removeOption')
    return `Remove option ${refactoring.enum}.${refactoring.option}`;
  return (
    plan.value?.title ??
    (refactoring.kind === 'move'
      ? `Move ${fileName(refactoring.from)}`
      : refactoring.kind === 'editTypes'
        ? 'Change node type'
        : 'Replace')
  );
});
const verb = computed(() => title.value.split(' ')[0]);

const heirs = computed(() => {
  const old =
    refactoring.kind === 'replaceType' ? catalogue.types.get(refactoring.from) : undefined;
  return [...catalogue.types.values()]
    .filter((it) => it !== old && (!old || interchangeable(old.kind, it.kind)))
    .map(({ type, kind }) => ({ value: type, label: titleOf(type), detail: kind }))
    .sort(
      (a, b) =>
        Number(b.detail === old?.kind) - Number(a.detail === old?.kind) ||
        a.label.localeCompare(b.label),
    );
});

function heightOf(files: readonly FileHits[]) {
  return { flexBasis: `${files.reduce((sum, { hits }) => sum + hits.length + 1, 0) * 24 + 10}px` };
}

async function apply() {
  isWanted.value = isBehind.value;
  if (isBehind.value || !canApply.value) return;
  const [applied, done] = [wanted.value, plan.value!];
  isApplying.value = true;
  try {
    await useRefactorings().apply(applied, done);
    showReview(done);
    emit('close', applied);
  } catch (error) {
    failure.value = (error as Error).message;
    isApplying.value = false;
  }
}
watch(isBehind, (is) => !is && isWanted.value && apply());
watch([to, keys, keepsValues], () => ([failure.value, isWanted.value] = [undefined, false]));

function narrow() {
  narrower!.run(typed.value);
  emit('close');
}

function cancel() {
  if (!isApplying.value) emit('close');
  else if (checkOut.isRunning) void checkOut.stop();
}

/** A click only selects, so that reading the list cannot close it. */
function leaveFor(path: string, hit: Hit, isMeant: boolean) {
  if (!isMeant || isApplying.value) return;
  emit('close');
  openHit(path, hit, false);
}
</script>

<template>
  <AppDialog class="refactor" :title="title" :width="720" @close="cancel">
    <label v-if="renamed" class="field">
      <span class="muted">New name</span>
      <input
        v-model="to"
        class="control"
        autofocus
        :aria-invalid="Boolean(fault)"
        :aria-describedby="faultId"
        @focus="($event.target as HTMLInputElement).select()"
        @keydown.enter.prevent="$event.isComposing || apply()"
      />
    </label>
    <div v-else-if="refactoring.kind === 'replaceType'" class="field">
      <span class="muted">With</span>
      <SelectField
        :model-value="to || undefined"
        label="New type"
        placeholder="Choose a type"
        autofocus
        :options="heirs"
        @update:model-value="to = $event"
      />
    </div>
    <KeysToMove
      v-else-if="refactoring.kind === 'moveToSet'"
      v-model:keys="keys"
      v-model:to="to"
      :file="refactoring.file"
      @submit="apply"
    />
    <CheckBox
      v-else-if="mayKeepValues"
      v-model="keepsValues"
      label="Existing nodes keep their values"
    />

    <div
      :id="faultId"
      class="state"
      :class="fault ? 'field-error' : 'muted'"
      :role="fault ? 'alert' : 'status'"
    >
      <MessageText v-if="fault" :message="fault" />
      <template v-else-if="isBlank">What will change shows here, before anything does.</template>
      <template v-else-if="!plan">Looking through the project…</template>
      <template v-else-if="plan.edits.length > 0">{{ tally(plan.edits, 'change') }}</template>
      <template v-else>{{
        plan.move ? 'No other file needs to change.' : 'There is nothing to change.'
      }}</template>
    </div>
    <p v-if="locked > 0 && !fault" class="state locked muted">
      <Lock :size="14" aria-hidden="true" />
      <template v-if="isApplying && checkOut.isRunning">
        Checking out {{ counted(locked, 'file') }}…
      </template>
      <template v-else>
        {{ counted(locked, 'read-only file') }} {{ checkOut.command ? 'will' : 'must' }} be checked
        out first.
      </template>
    </p>
    <HitList
      v-if="offered.length > 0"
      class="list"
      label="Changes"
      :files="offered"
      :left-out="leftOut"
      :style="heightOf(offered)"
      :aria-busy="isBehind"
      @open="leaveFor"
      @toggle="leftOut.delete($event) || leftOut.add($event)"
    />
    <template v-if="plan?.affected.length">
      <p class="state muted">
        <TriangleAlert :size="14" class="warning" aria-hidden="true" />
        {{ affectedLabel }}: {{ tally(plan.affected, 'place') }}
      </p>
      <HitList
        class="list"
        :label="affectedLabel"
        :files="plan.affected"
        :style="heightOf(plan.affected)"
        @open="leaveFor"
      />
    </template>
    <template v-if="review.length > 0">
      <p class="state muted">
        <TriangleAlert :size="14" class="warning" aria-hidden="true" />
        Not changed, for you to review: {{ tally(review, 'place') }}
      </p>
      <HitList
        class="list"
        label="To review"
        :files="review"
        :style="heightOf(review)"
        @open="leaveFor"
      />
    </template>

    <template #actions>
      <span v-if="plan?.edits.length" class="promise muted"
        >Saves these changes to disk. Undo takes all of them back.</span
      >
      <AppButton @click="cancel">Cancel</AppButton>
      <AppButton
        v-if="narrower"
        :disabled="isBlank || isApplying || Boolean(narrower.fault(typed))"
        @click="narrow"
        >{{ narrower.label }}</AppButton
      >
      <AppButton
        variant="primary"
        :autofocus="!renamed && !['replaceType', 'moveToSet'].includes(refactoring.kind)"
        :disabled="!canApply && !isBehind"
        @click="apply"
      >
        {{ verb }}
      </AppButton>
    </template>
  </AppDialog>
</template>

<style scoped>
.refactor[open] {
  display: flex;
  flex-direction: column;
  max-height: 80vh;
  margin-top: 10vh;
}
.field {
  display: grid;
  grid-template-columns: auto 280px;
  align-items: center;
  justify-content: start;
  gap: 10px;
  margin-top: 4px;
}
.state {
  display: flex;
  align-items: center;
  gap: 6px;
  margin: 10px 0 6px;
  font-size: var(--text-size);
}
.locked {
  margin-top: 0;
}
.warning {
  color: var(--warning);
}
.refactor .list {
  flex: 0 1 auto;
  min-height: 58px;
  padding-block: 4px;
  border: 1px solid var(--border);
  border-radius: var(--radius);
  background: var(--bg-panel);
}
.promise {
  align-self: center;
  margin-right: auto;
  font-size: var(--text-small);
}
</style>
