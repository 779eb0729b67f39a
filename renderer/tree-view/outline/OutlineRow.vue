<script setup lang="ts">
import { ChevronRight, MessageSquare } from '@lucide/vue';
import { computed } from 'vue';
import type { NodeStatus } from '../../../runtime/debug/protocol';
import { counted } from '../../../runtime/nodes/wording';
import NodeIcon from '../../ui/NodeIcon.vue';
import type { Zone } from '../geometry/reach';
import { marksOf, type Marks, type Overlays } from '../overlays';
import { badgesOf } from '../view/badges';
import { MOST_KEPT } from './lines';
import { secondsText, type Live, type Remark } from './remarks';
import RowBadges from './RowBadges.vue';
import { GUTTER, heldBy, INDENT, isDetached, keyOf, type Row } from './rows';
import TestWords from './TestWords.vue';

/** One line of the outline: a node, its decorators and services as chips, and how it fares. */
const props = defineProps<{
  row: Row;
  /** Its `aria-level`. */
  level: number;
  overlays: Overlays;
  live: Live | undefined;
  remark: Remark | undefined;
  /** The keys of all that is selected. */
  selected: ReadonlySet<string>;
  /** Starts the id of each of its elements. */
  prefix: string;
  /** It has a second line, for its remark. */
  tall: boolean;
  zone: Zone | undefined;
  /** The worst problem that its fold hides. */
  hides: Marks['severity'];
  /** It is on the active path of an agent that runs no task. */
  visit: 'passed' | 'last' | undefined;
}>();

const ZONES = {
  own: 'can be interrupted: own branch',
  lower: 'can be interrupted: lower priority',
};
/** With more services than this, a row shows only their icons. */
const MOST_NAMED = 2;

const oneLine = (text: string) => text.replaceAll('\n', ' · ');
const lines = (...texts: (string | false | undefined)[]) => texts.filter(Boolean).join('\n');

function attributesOf(id: string) {
  const key = keyOf(props.row.use.calls, id);
  return {
    id: `${props.prefix}-${encodeURIComponent(key)}`,
    role: 'treeitem',
    'data-id': id,
    'aria-selected': props.selected.has(key),
  };
}

const body = computed(() => props.row.face.body);
/** The overlays' status and captions are of whichever call of the tree runs, and `live` is of this one. */
function marksFor(id: string, status?: NodeStatus): Marks {
  const marks = marksOf(props.overlays, id);
  return { ...marks, status, caption: props.overlays.status ? undefined : marks.caption };
}
const marks = computed(() => marksFor(props.row.id, props.remark?.status));
const test = computed(() => props.remark?.test);
const testWords = computed(() => {
  const pieces = test.value?.pieces ?? [];
  return pieces.map(({ text, value }) => (value ? `${text} (${value})` : text)).join('');
});

const chips = computed(() => {
  const { face, node } = props.row;
  return face.parts
    .filter((part) => part.slot !== 'body')
    .map((part) => {
      const own = marksFor(part.id);
      const refuses = test.value?.id === part.id;
      const [left, token] = [props.live?.secondsLeft.get(part.id), props.live?.tokens.get(part.id)];
      const timer = left === undefined || refuses ? undefined : `${secondsText(left)} left`;
      const isMany = part.slot === 'services' && node!.services!.length > MOST_NAMED;
      return {
        part,
        refuses,
        marks: own,
        badges: badgesOf(own),
        caption: token ? `holds 1 of ${token}` : (timer ?? own.caption),
        isBrief: !refuses && (isMany || !!test.value),
      };
    });
});
/** A test that is no chip of this row: the node's own, or one that its fold hides. */
const looseTest = computed(() => (chips.value.some((it) => it.refuses) ? undefined : test.value));

const held = computed(() => props.row.open === false && counted(heldBy(props.row), 'node'));
const says = computed(
  () => props.remark?.text || (props.visit === 'last' ? 'ran last' : marks.value.caption),
);
/** The row's glyph says the same, so a narrow outline can do without the word. */
const isPlain = computed(() => ['refused', 'aborted', 'failed'].includes(says.value ?? ''));
const isWordy = computed(() => (says.value?.length ?? 0) > MOST_KEPT);
const description = computed(() =>
  [
    body.value.summary.text,
    held.value,
    props.remark?.isState && 'current state',
    isDetached(props.row) && 'not linked',
    props.row.dimmed && 'does not run',
    props.zone && ZONES[props.zone],
    testWords.value,
    says.value,
    props.remark?.score && `score ${props.remark.score.text}`,
  ]
    .filter(Boolean)
    .join(', '),
);
const tooltip = computed(() => {
  const { title, summary, comment } = body.value;
  const now = [testWords.value, says.value].filter(Boolean).join(': ');
  return lines(title.text, summary.text, comment.text, now, props.remark?.more);
});
</script>

<template>
  <div
    role="none"
    class="outline-row"
    :class="[
      row.face.kind,
      marks.status,
      marks.coverage,
      marks.change,
      zone,
      visit,
      held && 'folded',
      { dimmed: row.dimmed, used: marks.access, wordy: isWordy },
      tall && (test ? 'test-below' : isWordy && 'words-below'),
    ]"
    :style="{ '--indent': `${GUTTER + row.depth * INDENT}px`, '--heat': marks.heat }"
  >
    <div
      v-bind="attributesOf(row.id)"
      class="node body"
      :class="{ off: body.disabled }"
      :aria-label="body.label"
      :aria-description="description"
      :aria-level="level"
      :aria-posinset="row.index + 1"
      :aria-setsize="row.siblings"
      :aria-expanded="row.open"
      :title="tooltip"
    >
      <span
        v-if="marks.heat"
        class="heat"
        role="img"
        :aria-label="`Heat ${Math.round(marks.heat * 100)}%`"
      />
      <span v-if="row.node" class="gutter" title="Break on entry">
        <span v-if="marks.breakpoint" class="breakpoint" role="img" aria-label="Breakpoint" />
      </span>
      <span class="name">
        <button
          v-if="row.open !== undefined"
          type="button"
          tabindex="-1"
          class="twisty"
          :class="{ open: row.open }"
          :aria-label="`${row.open ? 'Fold' : 'Unfold'} ${body.label}`"
        >
          <ChevronRight :size="13" aria-hidden="true" />
        </button>
        <span v-else class="twisty" />
        <MessageSquare v-if="row.face.kind === 'note'" class="icon" :size="14" aria-hidden="true" />
        <NodeIcon v-else class="icon" :icon="body.icon" :size="14" />
        <span class="title truncate">{{ oneLine(body.title.text) }}</span>
        <span v-if="remark?.isState" class="state">current state</span>
      </span>
      <span v-if="looseTest" class="chip refuses loose"
        ><TestWords :pieces="looseTest.pieces"
      /></span>
      <span class="about">
        <span v-if="isDetached(row)">not linked</span>
        <span v-if="held" :class="hides && `hides-${hides}`">
          {{ held }}{{ hides ? `, with ${hides}s` : '' }}
        </span>
        <span v-if="looseTest?.id !== row.id" class="summary truncate">
          {{ oneLine(body.summary.text) }}
        </span>
      </span>
      <span class="standing">
        <span v-if="says" class="says truncate" :class="{ plain: isPlain }">{{ says }}</span>
        <span v-if="remark?.score" class="score" :class="{ best: remark.score.best }">
          <span class="meter" :style="{ '--share': remark.score.share }" />
          {{ remark.score.text }}
        </span>
        <span class="marks"><RowBadges :badges="badgesOf(marks)" /></span>
      </span>
    </div>
    <div v-if="chips.length > 0" role="none" class="chips">
      <div
        v-for="chip in chips"
        :key="chip.part.id"
        v-bind="attributesOf(chip.part.id)"
        class="chip"
        :class="[
          chip.part.slot,
          chip.marks.coverage,
          chip.marks.change,
          { refuses: chip.refuses, brief: chip.isBrief, off: chip.part.disabled },
        ]"
        :aria-label="chip.part.label"
        :aria-description="`${chip.part.slot.slice(0, -1)} of ${body.label}, ${chip.part.title.text}`"
        :aria-level="level + 1"
        :title="
          lines(
            chip.part.title.text,
            chip.part.summary.text,
            chip.part.comment.text,
            chip.refuses && testWords,
          )
        "
      >
        <span v-if="chip.marks.breakpoint" class="breakpoint" role="img" aria-label="Breakpoint" />
        <NodeIcon class="icon" :icon="chip.part.icon" :size="12" />
        <TestWords v-if="chip.refuses" :pieces="test!.pieces" />
        <span v-else-if="!chip.isBrief" class="title truncate">{{ chip.part.title.text }}</span>
        <b v-if="chip.caption" class="value">{{ chip.caption }}</b>
        <RowBadges :badges="chip.badges" />
      </div>
    </div>
  </div>
</template>
