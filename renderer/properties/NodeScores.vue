<script setup lang="ts">
import { computed } from 'vue';
import type { Problem } from '../../runtime/document/problem';
import type { Factor } from '../../runtime/document/scores';
import type { TreeNode } from '../../runtime/document/tree';
import { scopeOf } from '../debug-client/tint';
import { scoresSubjects, withFactors, type ScoresSubject } from '../forms/scores/ranking';
import ScoresForm from '../forms/scores/ScoresForm.vue';
import { useTreeEditing } from '../forms/tree-editing';
import { errorAt } from '../forms/wording';
import { liveReports } from '../play/live-reports';

const props = defineProps<{ node: TreeNode }>();

const editing = useTreeEditing();

const subjects = computed(() => {
  const scopes = liveReports()?.agent?.scopes;
  const { tree, signatures, guides } = editing;
  const scope = scopeOf(scopes ?? [], editing.path);
  return scoresSubjects({ tree, signatures, guides, scope }, props.node);
});

function errorIn({ place }: ScoresSubject, factor: number) {
  const problems: readonly Problem[] = editing.problemsOf(place!.node);
  const member = place!.param === undefined ? ['scores'] : ['params', place!.param];
  return errorAt(problems, ...member, factor);
}

function change({ place }: ScoresSubject, factors: readonly Factor[], label: string) {
  editing.edit(label, (tree) => withFactors(tree, place!, factors));
}
</script>

<template>
  <ScoresForm
    v-for="subject in subjects"
    :key="subject.title"
    :subject="subject"
    :vocabulary="editing.vocabulary"
    :error-at="(factor) => errorIn(subject, factor)"
    @change="(factors, label) => change(subject, factors, label)"
    @select="editing.select"
  />
</template>
