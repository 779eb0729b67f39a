<script setup lang="ts">
import { PAGES } from 'virtual:manual';
import { computed, useTemplateRef, watch } from 'vue';
import { useManual } from './store';

const props = defineProps<{ reading?: string }>();
const manual = useManual();
const PARTS = Map.groupBy(PAGES, (page) => page.part);

/** The page's main headings, and the lesser ones under the one that is being read. */
const headings = computed(() => {
  const { sections } = manual.page;
  const parentOf = (at: number) => sections.findLast(({ level }, i) => i <= at && level <= 2);
  const open = parentOf(sections.findIndex(({ topic }) => topic === props.reading));
  return sections.filter(({ level }, at) => level === 2 || (level === 3 && parentOf(at) === open));
});

const list = useTemplateRef('list');
watch(
  [list, () => manual.page, () => props.reading],
  () =>
    [...(list.value?.querySelectorAll('[aria-current]') ?? [])]
      .at(-1)
      ?.scrollIntoView({ block: 'nearest' }),
  { flush: 'post' },
);
</script>

<template>
  <nav ref="list" aria-label="Contents">
    <div v-for="[part, pages] in PARTS" :key="part" role="group" :aria-label="part">
      <p class="part" aria-hidden="true">{{ part }}</p>
      <ul>
        <li v-for="page in pages" :key="page.name">
          <a :href="`#${page.name}`" :aria-current="page === manual.page ? 'page' : undefined">
            {{ page.title }}
          </a>
          <ul v-if="page === manual.page && headings.length > 0" class="headings">
            <li v-for="{ topic, heading, level } in headings" :key="topic">
              <a
                :href="`#${topic}`"
                :class="{ lesser: level > 2 }"
                :aria-current="topic === reading ? 'location' : undefined"
              >
                {{ heading }}
              </a>
            </li>
          </ul>
        </li>
      </ul>
    </div>
  </nav>
</template>

<style scoped>
[role='group'] + [role='group'] {
  margin-top: 14px;
}
.part {
  padding: 5px 8px;
  color: var(--text-muted);
  font-size: var(--text-tiny);
  font-weight: 600;
  letter-spacing: 0.04em;
  text-transform: uppercase;
}
a {
  display: block;
  padding: 5px 8px;
  border-radius: var(--radius);
  color: var(--text);
  text-decoration: none;
  scroll-margin-block: 40px;
}
a:hover {
  background: var(--bg-hover);
}
a[aria-current='page'] {
  background: var(--bg-selected);
  font-weight: 600;
}
.headings {
  margin: 4px 0 6px 10px;
  padding-left: 4px;
  border-left: 1px solid var(--border-strong);
}
.headings a {
  padding-block: 4px;
  color: var(--text-muted);
  font-size: var(--text-small);
}
.headings .lesser {
  padding-left: 20px;
}
.headings a[aria-current] {
  color: var(--accent);
}
</style>
