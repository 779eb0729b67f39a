<script setup lang="ts">
import { ListCheck, ListPlus, TriangleAlert } from '@lucide/vue';
import { computed, ref, useId, useTemplateRef, watch } from 'vue';
import type { AgentEntry } from '../../runtime/debug/protocol';
import { fileStem } from '../../runtime/document/paths';
import EmptyState from '../ui/EmptyState.vue';
import { showMenu } from '../ui/menu';
import PanelSection from '../ui/PanelSection.vue';
import SearchField from '../ui/SearchField.vue';
import VirtualList from '../ui/VirtualList.vue';
import { useFocus } from './focus';
import { useDebugger } from './store';
import { useAddedAgents } from './timeline/added';

const ROW = 42;
/** Tasks are asked for by the page, which is more rows than any window shows. */
const PAGE = 20;
const MOVES: Partial<Record<string, number>> = {
  ArrowUp: -1,
  ArrowDown: 1,
  PageUp: -10,
  PageDown: 10,
  Home: -Infinity,
  End: Infinity,
};

const debug = useDebugger();
const focus = useFocus();
const added = useAddedAgents();
const latest = debug.latest();
const list = useTemplateRef('list');
const prefix = useId();
const query = ref('');
const page = ref(0);

const agents = computed(() => {
  const wanted = query.value.trim().toLowerCase();
  return (latest.roster ?? []).filter(({ name, tree, squad = '', presets = [] }) =>
    [name, fileStem(tree), squad, ...presets].some((text) => text.toLowerCase().includes(wanted)),
  );
});
const watched = computed(() => latest.status?.watched);
const index = computed(() => agents.value.findIndex(({ id }) => id === watched.value));
const tasks = computed(() => {
  const all = new Map(latest.tasks);
  // Inside a step, only the watched agent's own view knows what runs at that very event.
  const own = latest.status?.event === undefined ? undefined : latest.agent;
  return own ? all.set(own.id, own.tasks.map(({ title }) => title).join(' + ')) : all;
});
const troubled = computed(() => new Set(latest.insights?.findings.flatMap((it) => it.agents)));

watch([agents, page], () => {
  focus.listed = agents.value.slice(page.value * PAGE, (page.value + 3) * PAGE).map(({ id }) => id);
});
watch(index, (at) => at >= 0 && list.value?.scrollTo(at), { flush: 'post' });
watch(list, () => (page.value = 0));

function aboutAgent({ tree, squad, presets }: AgentEntry): string {
  const lines = [tree, squad && `Squad: ${squad}`, presets && `Presets: ${presets.join(', ')}`];
  return lines.filter(Boolean).join('\n');
}

const choose = (agent: number) => debug.send({ type: 'watch', agent });

function onScroll({ target }: Event) {
  page.value = Math.floor((target as HTMLElement).scrollTop / ROW / PAGE);
}

function onKey(event: KeyboardEvent) {
  const move = MOVES[event.key];
  if (move === undefined) return;
  event.preventDefault();
  choose(agents.value[Math.max(0, Math.min(agents.value.length - 1, index.value + move))]!.id);
}
</script>

<template>
  <PanelSection class="agent-list" title="Agents" :count="latest.roster?.length">
    <div v-if="latest.roster?.length" class="search">
      <SearchField
        v-model="query"
        label="Find an agent"
        @keydown.enter="agents[0] && choose(agents[0].id)"
      />
    </div>
    <VirtualList
      v-if="agents.length > 0"
      ref="list"
      v-slot="{ item, index: place }"
      role="listbox"
      aria-label="Agents"
      tabindex="0"
      :aria-activedescendant="index >= 0 ? `${prefix}-${watched}` : undefined"
      :items="agents"
      :row-height="ROW"
      @scroll="onScroll"
      @keydown="onKey"
      @keydown.space.prevent="watched !== undefined && added.toggle(watched)"
      @contextmenu="watched !== undefined && showMenu($event, added.menuFor(watched))"
    >
      <div
        :id="`${prefix}-${item.id}`"
        role="option"
        class="agent list-row"
        :aria-selected="item.id === watched"
        :aria-posinset="place + 1"
        :aria-setsize="agents.length"
        :title="aboutAgent(item)"
        @click="choose(item.id)"
        @contextmenu.stop="showMenu($event, added.menuFor(item.id))"
      >
        <span class="name truncate">{{ item.name }}</span>
        <TriangleAlert
          v-if="troubled.has(item.id)"
          :size="13"
          role="img"
          aria-label="Has findings"
        />
        <span class="task truncate">{{ tasks.get(item.id) || '–' }}</span>
        <span
          class="add"
          :class="{ on: added.has(item.id) }"
          :title="added.has(item.id) ? 'Remove from the timeline' : 'Add to the timeline'"
          aria-hidden="true"
          @click.stop="added.toggle(item.id)"
        >
          <component :is="added.has(item.id) ? ListCheck : ListPlus" :size="14" />
        </span>
      </div>
    </VirtualList>
    <EmptyState v-else-if="latest.roster?.length">No agent or tree has that name.</EmptyState>
    <EmptyState v-else-if="debug.desk.game">The game has no agents at this moment.</EmptyState>
    <EmptyState v-else-if="latest.roster">
      No entity runs a tree. Give one a Behaviour Tree component.
    </EmptyState>
    <EmptyState v-else>Agents are listed here during play.</EmptyState>
  </PanelSection>
</template>

<style scoped>
.agent-list {
  display: flex;
  flex-direction: column;
}
.search {
  padding: 0 8px 6px;
}
.agent {
  display: grid;
  grid-template-columns: minmax(0, 1fr) auto auto;
  align-content: center;
  align-items: center;
  margin: 1px 6px;
  padding: 0 8px;
  line-height: 1.3;
}
.name {
  font-weight: 500;
}
.agent > .lucide {
  color: var(--warning);
}
.task {
  grid-column: 1 / 3;
  color: var(--text-muted);
  font-size: var(--text-small);
}
.add {
  display: none;
  grid-area: 1 / 3 / 3;
  width: 24px;
  height: 24px;
  margin-right: -4px;
  place-items: center;
  border-radius: var(--radius);
  color: var(--text-muted);
}
.agent:hover .add,
.add.on {
  display: grid;
}
.add:hover {
  background: var(--bg-hover);
}
.add.on {
  color: var(--accent);
}
</style>
