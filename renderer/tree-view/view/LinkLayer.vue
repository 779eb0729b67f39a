<script setup lang="ts">
import { computed } from 'vue';
import {
  boxOf,
  encloses,
  boxBetween,
  type Box,
  type Card,
  type Vector,
} from '../../../runtime/project/layout/cards';
import { arrowsIn, linksIn, pathAlong, routeTo } from '../../../runtime/project/layout/routes';
import { withWholeLabel } from '../../../runtime/project/layout/routes';
import type { Scene } from '../../../runtime/project/layout/scene';
import { zoneOf, type Reach } from '../geometry/reach';
import { isActive, type Overlays } from '../overlays';

/** What lies behind the cards, in the tree's coordinates: shading, links and transitions. */
const props = defineProps<{
  scene: Scene;
  region: Box;
  cards: readonly Card[];
  selected: ReadonlySet<string>;
  status?: Overlays['status'];
  reach?: Reach;
  /** By the id of the node at the lower end. */
  litLinks: readonly (string | undefined)[];
  /** Where the pointer is. A function, so that its moves do not draw every link again. */
  pointed: () => Vector | undefined;
}>();

const HALO = 11;
/** Links to siblings overlap, so those that say more are drawn later. */
const TONES = ['dimmed', 'plain', 'active', 'lit'] as const;

function toneOf(child: Card): (typeof TONES)[number] {
  if (props.litLinks.includes(child.id)) return 'lit';
  if (isActive(props.status?.get(child.id))) return 'active';
  return child.dimmed ? 'dimmed' : 'plain';
}

const links = computed(() => {
  const { scene, region, reach } = props;
  const special = (child: Card) => TONES.indexOf(toneOf(child)) > 1;
  return linksIn(scene, region, special)
    .map((child) => {
      const parent = scene.cards[child.parent]!;
      const zone = zoneOf(reach, child);
      return {
        child,
        path: pathAlong(routeTo(scene, child)),
        tone: toneOf(child),
        zone: zone === zoneOf(reach, parent) ? zone : undefined,
        label: `Link from ${parent.face.body.label} to ${child.face.body.label}`,
      };
    })
    .sort((a, b) => TONES.indexOf(a.tone) - TONES.indexOf(b.tone));
});

const halos = computed(() =>
  props.cards.flatMap((card) => {
    const zone = zoneOf(props.reach, card);
    return zone ? { card, zone, box: boxOf(card) } : [];
  }),
);

const arrows = computed(() =>
  arrowsIn(props.scene, props.region).map((arrow) => {
    const { machine, from, to, points, label } = arrow;
    const tip = points.at(-1)!;
    return {
      ...arrow,
      path: pathAlong(points),
      head: `M${tip.x} ${tip.y + 1}l-4 -7h8z`,
      lit: [machine, from, to].some((card) => card && props.selected.has(card.id)),
      name: `Transition from ${from?.face.body.label ?? 'any state'} to ${to.face.body.label}, ${label}`,
    };
  }),
);

const pointedArrow = computed(() => {
  const at = props.pointed();
  return at && arrows.value.find((it) => it.isCut && encloses(it.labelBox, boxBetween(at, at)));
});
/** The label under the pointer is whole, and lies on top. */
const labels = computed(() => {
  const pointed = pointedArrow.value;
  const others = arrows.value.filter((arrow) => arrow !== pointed);
  return pointed ? [...others, { ...withWholeLabel(pointed), lit: true }] : others;
});
</script>

<template>
  <g>
    <template v-if="reach">
      <template v-for="{ child, path, zone } in links" :key="child.id">
        <path v-if="zone" class="shade" :class="zone" :d="path" />
      </template>
      <rect
        v-for="{ card, zone, box } in halos"
        :key="card.id"
        class="halo"
        :class="zone"
        :x="box.left - HALO"
        :y="box.top - HALO"
        :width="card.face.width + 2 * HALO"
        :height="card.face.height + 2 * HALO"
        rx="15"
      />
    </template>
    <path
      v-for="{ child, path, tone, label } in links"
      :key="child.id"
      class="wire"
      :class="tone"
      :d="path"
      role="img"
      :aria-label="label"
    />
    <g
      v-for="({ path, head, lit, name }, index) in arrows"
      :key="index"
      class="arrow"
      :class="{ lit }"
      role="img"
      :aria-label="name"
    >
      <path class="shaft" :d="path" />
      <path class="head" :d="head" />
    </g>
    <!-- After every arrow, so that none crosses a label. -->
    <g
      v-for="({ lit, text, labelBox: box }, index) in labels"
      :key="`label ${index}`"
      class="arrow label"
      :class="{ lit }"
      aria-hidden="true"
    >
      <rect :x="box.left" :y="box.top" :width="box.right - box.left" height="18" rx="9" />
      <text :x="(box.left + box.right) / 2" :y="box.top + 13">{{ text }}</text>
    </g>
  </g>
</template>

<style scoped>
path {
  fill: none;
}
.wire {
  stroke: var(--link-line);
  stroke-width: 1.5;
}
.wire.dimmed {
  stroke: var(--border-strong);
}
.wire.active {
  stroke: var(--status-running-fill);
  stroke-width: 3;
}
.far .wire.active {
  stroke-width: 5;
}
.wire.lit {
  stroke: var(--accent);
  stroke-width: 2.5;
}
.own {
  color: var(--reach-own);
}
.lower {
  color: var(--reach-lower);
}
.shade {
  stroke: currentColor;
  stroke-width: 14;
}
.halo {
  fill: currentColor;
}
.arrow {
  color: var(--text-faint);
}
.arrow.lit {
  color: var(--accent);
}
/* From afar the labels could not be read, and the arrows would drown the states. */
.far .label {
  display: none;
}
.far .arrow:not(.lit) {
  opacity: 0.5;
}
.shaft {
  stroke: currentColor;
  stroke-width: 1.25;
  stroke-dasharray: 4 3;
}
.head,
text {
  fill: currentColor;
}
.arrow rect {
  fill: var(--bg-raised);
  stroke: var(--border-strong);
}
text {
  font-size: var(--text-tiny);
  text-anchor: middle;
}
</style>
