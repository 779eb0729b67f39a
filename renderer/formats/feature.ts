import { FileInput, FileOutput, FileText, Image, X } from '@lucide/vue';
import { h, watch } from 'vue';
import {
  isRuntimeTarget,
  RUNTIME_TARGETS,
  RUNTIME_TITLES,
  TARGETS,
} from '../../runtime/document/project-file';
import { EXPORTERS } from '../../runtime/formats/targets';
import { useCatalogue } from '../shell/catalogue';
import type { Command } from '../shell/commands/command';
import { defineFeature } from '../shell/feature';
import { useProject } from '../shell/project';
import { changeSettings } from '../shell/project-settings';
import { useTabs } from '../shell/tabs';
import { usualFolder } from '../shell/usual-folders';
import IconButton from '../ui/IconButton.vue';
import DropZone from './DropZone.vue';
import ExportPanel from './ExportPanel.vue';
import { useExports } from './exports';
import ImportDialogs from './ImportDialogs.vue';
import ImportPanel from './ImportPanel.vue';
import { useImports } from './imports';
import { exportRendered, RENDER_FORMS, type RenderForm } from './pictures';

const closeButton = (close: () => void) => () =>
  h(IconButton, { icon: X, label: 'Close the report', onClick: close });

const exportCommands = TARGETS.map((target): Command => ({
  id: `file.export.${target}`,
  title: `Export to ${EXPORTERS[target].title}…`,
  icon: FileOutput,
  menu: ['File', 5, 'Export'],
  enabled: () => useTabs().activeTree !== undefined,
  run: () => useExports().run(useTabs().activeTree!.path, target),
}));

const renderCommands = (Object.keys(RENDER_FORMS) as RenderForm[]).map((form): Command => ({
  id: `file.export.${form}`,
  title: `Export as ${RENDER_FORMS[form]}…`,
  icon: form === 'md' ? FileText : Image,
  menu: ['File', 5, 'Export'],
  enabled: () => useTabs().activeTree !== undefined,
  run: () => exportRendered(useTabs().activeTree!.path, form),
}));

const targetCommands = [undefined, ...RUNTIME_TARGETS, ...TARGETS].map((target): Command => ({
  id: `file.target.${target ?? 'none'}`,
  title: target
    ? `Target: ${isRuntimeTarget(target) ? `${RUNTIME_TITLES[target]} runtime` : EXPORTERS[target].title}`
    : 'No target',
  menu: ['File', 5, 'Project target'],
  checked: () => useCatalogue().target === target,
  run: () => changeSettings({ target }),
}));

export default defineFeature({
  setup() {
    // The explorer only lacks these rows if this fails, and the project's own sync tells why.
    const project = useProject();
    watch(
      () => [project.isLoaded, project.syncs],
      () =>
        project.isLoaded &&
        useImports()
          .refresh()
          .catch(() => {}),
      { immediate: true },
    );
  },
  dialogs: [DropZone, ImportDialogs],
  bottomPanels: [
    {
      id: 'import',
      title: 'Import report',
      order: 90,
      component: ImportPanel,
      actions: closeButton(() => (useImports().latest = undefined)),
      when: () => useImports().latest !== undefined,
    },
    {
      id: 'export',
      title: 'Export report',
      order: 91,
      component: ExportPanel,
      actions: closeButton(() => (useExports().latest = undefined)),
      when: () => useExports().latest !== undefined,
    },
  ],
  commands: [
    {
      id: 'file.import',
      title: 'Import…',
      icon: FileInput,
      menu: ['File', 5],
      run: () => useImports().choose(usualFolder('tree')),
    },
    ...renderCommands,
    ...exportCommands,
    {
      id: 'file.export.palette',
      title: 'Export node types as a Groot palette…',
      icon: FileOutput,
      menu: ['File', 5, 'Export'],
      enabled: () => useTabs().activeKind === 'nodeTypes',
      run: () => useExports().runPalette(useTabs().active!),
    },
    ...targetCommands,
  ],
});
