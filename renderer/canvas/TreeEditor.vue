<script setup lang="ts">
import { computed, markRaw, nextTick, onBeforeUnmount, ref, shallowRef } from 'vue';
import { useTemplateRef, watch } from 'vue';
import type { NodeRef } from '../../runtime/debug/protocol';
import { emptyTree, ROOT_ID, type TreeDocument } from '../../runtime/document/tree';
import { counted } from '../../runtime/nodes/wording';
import { separateIds, sharedId } from '../../runtime/project/edit/ids';
import { placeOf } from '../../runtime/project/edit/places';
import { boxOf, hasChildren, type Vector } from '../../runtime/project/layout/cards';
import { cardFor, sceneOf } from '../../runtime/project/layout/scene';
import { useWatched } from '../debug-client/watched';
import { liveReports, liveRun } from '../play/live-reports';
import { useChecking } from '../project-index/checking';
import { useSurroundings } from '../project-index/surroundings';
import { agreesDespite } from '../refactoring/caveats';
import { useCatalogue } from '../shell/catalogue';
import CommandButton from '../shell/commands/CommandButton.vue';
import { useDocuments } from '../shell/documents';
import { useProblems } from '../shell/problems';
import { useSelection } from '../shell/selection';
import { onReveal, useTabs } from '../shell/tabs';
import AppButton from '../ui/AppButton.vue';
import { toast, toastError } from '../ui/toasts';
import CardTextField from './CardTextField.vue';
import type { Choice } from '../forms/node-menu/choices';
import { openContextMenu } from './context-menu';
import { grab } from './editing/drags';
import type { OpenEditor } from './editing/editor';
import { openNode } from './editing/files';
import { typingNote, typingOver, type Typing } from './editing/typing';
import EditorOutline from './EditorOutline.vue';
import { toScreen, type Camera } from '../tree-view/geometry/camera';
import type { Overlays } from '../tree-view/overlays';
import { sizeOf } from '../tree-view/outline/rows';
import { isLarge, under } from '../tree-view/outline/uses';
import { rememberedView } from './remembered-view';
import SearchMenu from '../forms/node-menu/SearchMenu.vue';
import { useTreeAdditions } from '../tree-view/additions';
import { useCanvas } from './store';
import TreeBar from '../tree-view/TreeBar.vue';
import { useViewChoice } from '../tree-view/view-choice';
import TreeView from '../tree-view/TreeView.vue';
import type { Cues } from '../tree-view/view/cues';
import type { Grab } from '../tree-view/view/use-pointer';

const props = defineProps<{ path: string; active: boolean }>();

/** From the outline, something unlinked goes this far right of the rest of the canvas. */
const SPOT_GAP = 160;
const OUTLINE_TOOLS = ['tree.add', 'tree.foldAll', 'tree.unfoldAll'];

const documents = useDocuments();
const selections = useSelection();
const catalogue = useCatalogue();
const problems = useProblems();
const canvas = useCanvas();
const additions = useTreeAdditions();

const pane = useTemplateRef('pane');
const view = useTemplateRef('view');
const outline = useTemplateRef('outline');
const link = shallowRef<string>();
const cues = shallowRef<Cues>();
const typing = shallowRef<Typing>();
const menu = shallowRef<{
  label: string;
  choices: readonly Choice[];
  at: Vector;
  answer(choice?: Choice): void;
}>();
const { firstCamera, folds, firstFolds } = rememberedView(props.path, () =>
  view.value ? view.value.chosenCamera : null,
);

// A closing tab has no document for a moment.
const tree = computed<TreeDocument>(
  (last) => documents.get('tree', props.path) ?? last ?? emptyTree(),
);
const overlaysOf = (path: string): Overlays => ({
  problems: problems.nodesOf(path) as Overlays['problems'],
  ...additions.overlaysOf(path),
});
const overlays = computed(() => overlaysOf(props.path));
/** Commands place cards also while the outline is on show. */
const scene = computed(() => view.value?.scene ?? sceneOf(tree.value, catalogue.guides));
/** After an undo the store may name what is no longer there. */
const selection = computed(() => {
  const isThere = (id: string) =>
    id === ROOT_ID || placeOf(tree.value, id) || tree.value.notes.some((note) => note.id === id);
  return selections.of(props.path).filter(isThere);
});

/** Looking costs a walk of the tree, so it waits for a sign. */
const shared = computed(() => {
  const reported = problems.of(props.path).some(({ code }) => code === 'duplicate-id');
  return reported || view.value?.scene.incomplete ? sharedId(tree.value) : undefined;
});

const run = computed(liveRun);
const latest = () => (props.active ? liveReports() : undefined);
const watched = useWatched(latest, () => props.path);
/** A game may stay linked all day, so unlike play it leaves the view as the user has it. */
const isOfGame = () => typeof run.value === 'string';
const following = ref(!isOfGame());
watch(run, () => (following.value = !isOfGame()));

const treeAt = (path: string) => documents.get('tree', path);
const kind = useViewChoice(
  pane,
  () => !!run.value && !isOfGame() && isLarge({ guides: catalogue.guides, treeAt }, props.path),
  () => props.active,
);
const shown = computed(() => view.value ?? outline.value);
/** Where the canvas was when the outline took its place. It comes back with the same middle. */
let left: { camera: Camera | undefined; width: number } | undefined;
const nextCamera = shallowRef(firstCamera);
watch(kind, async () => {
  if (view.value) left = { camera: view.value.chosenCamera, width: view.value.size().width };
  else if (left) {
    const { camera, width } = left;
    const shift = width && Math.round((pane.value!.clientWidth - width) / 2);
    nextCamera.value = camera && { ...camera, x: camera.x + shift };
  }
  const hadFocus = !!pane.value?.querySelector('.tree-view')?.contains(document.activeElement);
  if (typing.value) documents.flush();
  typing.value = link.value = undefined;
  await nextTick();
  if (hadFocus || (props.active && document.activeElement === document.body)) shown.value?.focus();
});

const editor = markRaw<OpenEditor>({
  path: props.path,
  get tree() {
    return tree.value;
  },
  get scene() {
    return scene.value;
  },
  get view() {
    return kind.value;
  },
  set view(chosen) {
    kind.value = chosen;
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
    const isThere =
      link.value !== undefined && placeOf(tree.value, link.value)?.parent !== undefined;
    return isThere ? link.value : undefined;
  },
  get zoom() {
    return view.value?.camera.zoom ?? 1;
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
        at: view.value?.toClient(point) ?? outline.value!.point(),
        answer: (choice) => answer(choice as T | undefined),
      };
    });
  },
  spot: () =>
    view.value?.spot() ?? { x: scene.value.bounds.right + SPOT_GAP, y: scene.value.bounds.top },
  reveal(id) {
    if (watched.value) following.value = false;
    void shown.value?.reveal(id);
  },
  rename(id) {
    editor.reveal(id);
    typing.value = typingOver(editor, id);
  },
  writeNote(at) {
    view.value?.show(at);
    typing.value = typingNote(editor, at);
  },
  isFolded: (id) => outline.value?.isFolded(id) ?? cardFor(scene.value, id)!.folded,
  foldable: () =>
    outline.value?.foldable() ??
    selection.value
      .flatMap((id) => cardFor(scene.value, id) ?? [])
      .filter((card) => card.node && hasChildren(card)),
  hasFolds: () => outline.value?.hasFolds() ?? scene.value.shown.length < scene.value.cards.length,
  fold: (ids, folded) => shown.value!.fold(ids, folded),
  foldAll(folded) {
    if (outline.value) return outline.value.foldAll(folded);
    const branches = scene.value.cards.filter((card) => card.node && hasChildren(card));
    const ids = branches.map(({ id }) => id);
    editor.fold(folded ? ids.filter((id) => id !== tree.value.root?.id) : ids, folded);
  },
  fit: (box) => view.value!.fit(box),
  zoomTo: (zoom) => view.value!.zoomTo(zoom),
});
const grabIn: Grab = (hit, from) => grab(editor, hit, from);

function withdraw() {
  if (canvas.editor === editor) canvas.editor = undefined;
}
watch(
  () => props.active && !!shown.value,
  (isShown) => (isShown ? (canvas.editor = editor) : withdraw()),
  { flush: 'post' },
);
onBeforeUnmount(withdraw);
onReveal(props.path, ({ node }) => node !== undefined && editor.reveal(node));

/** A part of the active path is shown in place if the outline has it, and otherwise in its own file. */
function go(node: NodeRef) {
  const here = watched.value && under(watched.value.calls, node);
  if (!here || !outline.value) return useTabs().open(node.tree, { node: node.node });
  outline.value.select(here);
  outline.value.focus();
}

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
  if (document.activeElement instanceof HTMLTextAreaElement) shown.value?.focus();
  if (text === undefined) cancel?.();
  else keep(text);
}

function placed(camera: Camera, at: Vector) {
  const { x, y } = toScreen(camera, at);
  return { left: `${x}px`, top: `${y}px` };
}

/** The field lies over a card at its zoom, or over a row. */
const fieldStyle = computed(() => {
  if (!typing.value) return undefined;
  const { id, at, width, height } = typing.value;
  if (view.value) {
    const { camera } = view.value;
    const size = { width: `${width}px`, minHeight: `${height}px`, scale: camera.zoom };
    return { ...placed(camera, at), ...size };
  }
  const { x, y } = outline.value!.nameAt(id);
  const size = { width: `min(360px, 100% - ${x + 12}px)`, padding: '1px 3px', borderRadius: '4px' };
  return { left: `${x}px`, top: `${y}px`, ...size };
});
</script>

<template>
  <div ref="pane" class="tree-editor">
    <TreeBar
      v-model:view="kind"
      v-model:following="following"
      :agent="latest()?.agent ?? undefined"
      :can-follow="!!watched && kind === 'outline'"
      @go="go"
    >
      {{ counted(sizeOf(tree.root), 'node') }}
      <template v-if="outline && !run" #tools>
        <CommandButton v-for="id in OUTLINE_TOOLS" :id="id" :key="id" />
      </template>
    </TreeBar>
    <div v-if="shared !== undefined" class="notice" role="alert">
      <span>Several nodes have the id “{{ shared }}”, so only the first can be edited.</span>
      <AppButton @click="editor.commit('Give new ids', separateIds(tree))"
        >Give them new ids</AppButton
      >
    </div>
    <div class="views">
      <EditorOutline
        v-if="kind === 'outline'"
        ref="outline"
        v-model:folds="folds"
        v-model:following="following"
        :editor="editor"
        :tree="tree"
        :active="active"
        :overlays-of="overlaysOf"
        :watched="watched"
        @open="open"
      >
        <div v-if="!tree.root && tree.detached.length === 0 && !menu" class="start in-outline">
          <p>Start with a Selector or a Sequence</p>
          <p class="muted">Press <kbd>Space</kbd>, or right-click the Root.</p>
        </div>
      </EditorOutline>
      <TreeView
        v-else
        ref="view"
        v-model:link="link"
        v-model:folds="folds"
        v-model:first-folds="firstFolds"
        v-slot="{ camera }"
        :tree="tree"
        :guides="catalogue.guides"
        label="Tree canvas"
        :overlays="overlays"
        :first-camera="nextCamera"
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
        <div
          v-if="cues?.hint"
          class="hint floating"
          :class="cues.target?.answer"
          role="status"
          :style="placed(camera, cues.hint.at)"
        >
          {{ cues.hint.text }}
        </div>
      </TreeView>
      <CardTextField
        v-if="typing"
        :label="typing.label"
        :value="typing.value"
        :placeholder="typing.placeholder"
        :multiline="typing.multiline"
        :style="fieldStyle"
        @typed="typing.show?.($event)"
        @keep="typing?.keep($event)"
        @done="finishTyping"
      />
    </div>
    <SearchMenu
      v-if="menu"
      :label="menu.label"
      :choices="menu.choices"
      :at="menu.at"
      @pick="menu.answer"
      @close="closeMenu"
    />
  </div>
</template>

<style scoped>
.tree-editor,
.views {
  display: flex;
  flex-direction: column;
  min-height: 0;
}
.views {
  position: relative;
  flex: 1;
  overflow: clip;
}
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
.start.in-outline {
  top: 30%;
  left: 50%;
}
.notice {
  display: flex;
  align-items: center;
  justify-content: space-between;
  gap: 12px;
  padding: 6px 6px 6px 12px;
  border-bottom: 1px solid var(--border);
  background: var(--warning-soft);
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
