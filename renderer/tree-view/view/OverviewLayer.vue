<script setup lang="ts">
import { useTemplateRef, watchPostEffect } from 'vue';
import type { Box } from '../../../runtime/project/layout/cards';
import type { Scene } from '../../../runtime/project/layout/scene';
import { cleared } from '../../ui/canvas';
import type { Scale } from '../geometry/camera';
import type { Reach } from '../geometry/reach';
import type { Overlays } from '../overlays';
import { paintTree, type Tints } from './paint';

/** The tree from too far away to read its cards. */
const props = defineProps<{
  scene: Scene;
  view: Box;
  scale: Scale;
  tints: Tints;
  reach?: Reach;
  status?: Overlays['status'];
}>();
const canvas = useTemplateRef('canvas');

watchPostEffect(() => {
  if (!canvas.value) return;
  const { scene, view: box, tints, reach, status } = props;
  const { zoom: scaleX, zoomY: scaleY } = props.scale;
  const context = cleared(
    canvas.value,
    (box.right - box.left) * scaleX,
    (box.bottom - box.top) * scaleY,
  );
  paintTree(context, scene, { box, scaleX, scaleY }, tints, { titles: true, reach, status });
});
</script>

<template>
  <canvas ref="canvas" class="layer" role="img" aria-label="Overview of the tree" />
</template>
