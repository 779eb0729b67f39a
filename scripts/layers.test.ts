import { expect, test } from 'vitest';
import { layerFault } from './layers.js';

test.each([
  ['runtime/engine/world.ts', '../compiler/compile'],
  ['runtime/arena/arena.ts', '../catalogue'],
  ['runtime/engine/world.ts', 'node:fs'],
  ['runtime/debug/explain/why.ts', '../../engine/inspect'],
  ['runtime/debug/record/survey.ts', '../../arena/arena'],
  ['runtime/debug/explain/why.ts', '../replay/replay'],
  ['runtime/debug/record/recording.ts', '../send/feed'],
  ['runtime/debug/stray.ts', '../engine/world'],
  ['runtime/project/a.ts', '../../renderer/ui/menu'],
  ['runtime/nodes/a.ts', '../testing/trees'],
  ['main/windows/menu.ts', '../../renderer/shell/commands'],
  ['renderer/shell/host.ts', '../../main/ipc/contract'],
  ['renderer/shell/host.ts', 'electron'],
  ['renderer/ui/AppButton.vue', '../shell/tabs'],
  ['renderer/shell/workbench/EditorWindow.vue', '../../explorer/ContentExplorer.vue'],
  ['renderer/shell/main.ts', '../project-index/checking'],
  ['renderer/forms/ValueField.vue', '../play/store'],
  ['renderer/search/SearchPanel.vue', '../graph/layout'],
  ['renderer/graph/layout.ts', '../search/store'],
])('%s may not import %s', (from, source) => {
  expect(layerFault(from, source, false)).toBeTypeOf('string');
});

test.each([
  ['runtime/compiler/compile.ts', '../engine/world', false],
  ['runtime/catalogue.ts', './lua/nodes', false],
  ['runtime/debug/explain/why.ts', '../../engine/template', false],
  ['runtime/debug/send/feed.ts', '../../engine/world', false],
  ['main/cli/run.ts', '../../runtime/catalogue', false],
  ['renderer/shell/host.ts', '../../main/ipc/contract', true],
  ['renderer/forms/params/KeyPicker.vue', '../../project-index/answer', false],
  ['renderer/debugger/LiveTree.vue', '../tree-view/TreeView.vue', false],
  ['renderer/debugger/panels/BottomTabs.vue', '../store', false],
])('%s may import %s', (from, source, typesOnly) => {
  expect(layerFault(from, source, typesOnly)).toBeUndefined();
});
