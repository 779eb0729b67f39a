<script setup lang="ts">
import { computed, markRaw, onBeforeUnmount, shallowRef, useTemplateRef, watch } from 'vue';
import { emptyTree, type TreeDocument } from '../../runtime/document/tree';
import { separateIds, sharedId } from '../../runtime/project/edit/ids';
import { boxOf, type Vector } from '../../runtime/project/layout/cards';
import { cardFor } from '../../runtime/project/layout/scene';
import { useChecking } from '../project-index/checking';
import { useSurroundings } from '../project-index/surroundings';
import { agreesDespite } from '../refactoring/caveats';
import { useCatalogue } from '../shell/catalogue';
import { useDocuments } from '../shell/documents';
import { useProblems } from '../shell/problems';
import { useSelection } from '../shell/selection';
import { onReveal } from '../shell/tabs';
import AppButton from '../ui/AppButton.vue';
import { toast, toastError } from '../ui/toasts';
import CardTextField from './CardTextField.vue';
import type { Choice } from '../forms/node-menu/choices';
import { openContextMenu } from './context-menu';
import { grab } from './editing/drags';
import type { OpenEditor } from './editing/editor';
import { openNode } from './editing/files';
import { typingNote, typingOver, type Typing } from './editing/typing';
import { toScreen, type Camera } from '../tree-view/geometry/camera';
import type { Overlays } from '../tree-view/overlays';
import { rememberedView } from './remembered-view';
import SearchMenu from '../forms/node-menu/SearchMenu.vue';
import { useTreeAdditions } from '../tree-view/additions';
import { useCanvas } from './store';
import TreeView from '../tree-view/TreeView.vue';
import type { Cues } from '../tree-view/view/cues';
import type { Grab } from '../tree-view/view/use-pointer';

const props = defineProps<{ path: string; active: boolean }>();

const documents = useDocuments();
const selections = useSelection();
const catalogue = useCatalogue();
const problems = useProblems();
const canvas = useCanvas();
const additions = useTreeAdditions();

const view = useTemplateRef('view');
const link = shallowRef<string>();
const cues = shallowRef<Cues>();
const typing = shallowRef<Typing>();
const menu = shallowRef<{
  label: string;
  choices: readonly Choice[];
  at: Vector;
  answer(choice?: Choice): void;
}>();
const { firstCamera, folds } = rememberedView(props.path, () => view.value?.chosenCamera);

// A closing tab has no document for a moment.
const tree = computed<TreeDocument>(
  (last) => documents.get('tree', props.path) ?? last ?? emptyTree(),
);
const overlays = computed((): Overlays => ({
  problems: problems.nodesOf(props.path) as Overlays['problems'],
  ...additions.overlaysOf(props.path),
}));
/** After an undo the store may name what is no longer there. */
const selection = computed(() => {
  const scene = view.value?.scene;
  return selections.of(props.path).filter((id) => scene && cardFor(scene, id));
});

/** Looking costs a walk of the tree, so it waits for a sign. */
const shared = computed(() => {
  const reported = problems.of(props.path).some(({ code }) => code === 'duplicate-id');
  return reported || view.value?.scene.incomplete ? sharedId(tree.value) : undefined;
});

const editor = markRaw<OpenEditor>({
  path: props.path,
  get tree() {
    return tree.value;
  },
  get scene() {
    return view.value!.scene;
  },
  get guides() {
    return catalogue.guides;
  },
  get offered() {
    return catalogue.offered;
  },
  get types() {
    return catalogue.types;
  },
  surroundings: useSurroundings(),
  get selection() {
    return selection.value;
  },
  get link() {
    // An undo may have taken it away.
    return (cardFor(view.value!.scene, link.value)?.parent ?? -1) < 0 ? undefined : link.value;
  },
  get zoom() {
    return view.value!.camera.zoom;
  },
  commit(label, next, ids) {
    documents.edit(props.path, label, () => next);
    link.value = undefined;
    if (ids) editor.select(ids);
  },
  caveatsElsewhere: (edit) => useChecking().ask('caveatsElsewhere', props.path, edit),
  confirm: agreesDespite,
  select: (ids) => selections.select(props.path, ids),
  refuse: (reason) => toast(reason),
  show: (shown) => (cues.value = shown),
  choose<T extends Choice>(label: string, choices: readonly T[], at?: Vector) {
    const card = cardFor(editor.scene, selection.value.at(-1));
    const point = at ?? (card ? { x: boxOf(card).right + 16, y: card.y } : editor.spot());
    return new Promise<T | undefined>((answer) => {
      menu.value = {
        label,
        choices,
        at: view.value!.toClient(point),
        answer: (choice) => answer(choice as T | undefined),
      };
    });
  },
  spot: () => view.value!.spot(),
  reveal: (id) => view.value!.reveal(id),
  rename(id) {
    editor.reveal(id);
    typing.value = typingOver(editor, id);
  },
  writeNote(at) {
    view.value!.show(at);
    typing.value = typingNote(editor, at);
  },
  fold: (ids, folded) => view.value!.fold(ids, folded),
  fit: (box) => view.value!.fit(box),
  zoomTo: (zoom) => view.value!.zoomTo(zoom),
});
const grabIn: Grab = (hit, from) => grab(editor, hit, from);

function withdraw() {
  if (canvas.editor === editor) canvas.editor = undefined;
}
watch(
  () => props.active && !!view.value,
  (shown) => (shown ? (canvas.editor = editor) : withdraw()),
  { flush: 'post' },
);
onBeforeUnmount(withdraw);
onReveal(props.path, ({ node }) => node !== undefined && view.value?.reveal(node));

function open(id: string) {
  try {
    openNode(editor, id);
  } catch (error) {
    toastError(error);
  }
}

function closeMenu() {
  menu.value?.answer();
  menu.value = undefined;
}

function finishTyping(text: string | undefined) {
  const { keep, cancel } = typing.value!;
  typing.value = undefined;
  if (document.activeElement instanceof HTMLTextAreaElement) view.value?.focus();
  if (text === undefined) cancel?.();
  else keep(text);
}

function placed(camera: Camera, at: Vector) {
  const { x, y } = toScreen(camera, at);
  return { left: `${x}px`, top: `${y}px` };
}
</script>

<template>
  <TreeView
    ref="view"
    v-model:link="link"
    v-model:folds="folds"
    v-slot="{ camera, scene }"
    :tree="tree"
    :guides="catalogue.guides"
    label="Tree canvas"
    :overlays="overlays"
    :first-camera="firstCamera"
    :grab="grabIn"
    :cues="cues"
    follows-run
    :selection="selection"
    @update:selection="editor.select"
    @open="open"
    @menu="openContextMenu(editor, $event)"
  >
    <div
      v-if="scene.cards.length === 1 && !menu"
      class="start"
      :style="placed(camera, { x: scene.cards[0]!.x, y: scene.bounds.bottom + 40 })"
    >
      <p>Start with a Selector or a Sequence</p>
      <p class="muted">
        Press <kbd>Space</kbd>, right-click the canvas, or drag from the Root's pin.
      </p>
      <p class="muted"><kbd>F1</kbd> opens the manual.</p>
    </div>
    <div v-if="shared !== undefined" class="notice floating" role="alert">
      <span>Several nodes have the id “{{ shared }}”, so only the first can be edited.</span>
      <AppButton @click="editor.commit('Give new ids', separateIds(tree))"
        >Give them new ids</AppButton
      >
    </div>
    <div
      v-if="cues?.hint"
      class="hint floating"
      :class="cues.target?.answer"
      role="status"
      :style="placed(camera, cues.hint.at)"
    >
      {{ cues.hint.text }}
    </div>
    <CardTextField
      v-if="typing"
      :label="typing.label"
      :value="typing.value"
      :placeholder="typing.placeholder"
      :multiline="typing.multiline"
      :style="{
        ...placed(camera, typing.at),
        width: `${typing.width}px`,
        minHeight: `${typing.height}px`,
        scale: camera.zoom,
      }"
      @typed="typing.show?.($event)"
      @keep="typing?.keep($event)"
      @done="finishTyping"
    />
    <SearchMenu
      v-if="menu"
      :label="menu.label"
      :choices="menu.choices"
      :at="menu.at"
      @pick="menu.answer"
      @close="closeMenu"
    />
  </TreeView>
</template>

<style scoped>
.start {
  position: absolute;
  display: grid;
  gap: 4px;
  width: 300px;
  margin-left: -150px;
  text-align: center;
  text-wrap: balance;
  pointer-events: none;
}
.notice {
  top: 10px;
  right: 10px;
  left: 10px;
  display: flex;
  align-items: center;
  justify-content: space-between;
  gap: 12px;
  padding: 6px 6px 6px 12px;
}
.hint {
  width: max-content;
  max-width: 260px;
  margin: 18px 14px;
  padding: 4px 9px;
  font-size: var(--text-small);
  pointer-events: none;
}
.hint.refuses {
  color: var(--error);
}
</style>
