import { mountWindow } from './mount-window';
import { watch, watchEffect, type Ref } from 'vue';
import { fileName } from '../../runtime/document/paths';
import { toastError } from '../ui/toasts';
import { useApp } from './app';
import { useCheckOut } from './check-out';
import { useCommands } from './commands';
import { appCommands, projectCommands } from './commands/editor-commands';
import { useDocuments } from './documents';
import type { Feature } from './feature';
import { useFeatures } from './features';
import { onHost, request } from './host';
import { useProject } from './project';
import { useTabs } from './tabs';
import WelcomePage from './welcome/WelcomePage.vue';
import EditorWindow from './workbench/EditorWindow.vue';

const FEATURES = Object.values(
  import.meta.glob<Feature>(['../*/feature.ts', '!../shell/*'], { eager: true, import: 'default' }),
);

/** Brings back the tabs of last time, and keeps track for the next. */
function restoreTabs(file: string | undefined, paths: Ref<readonly string[]>): void {
  const [project, documents, tabs] = [useProject(), useDocuments(), useTabs()];
  const active = project.remembered<string | undefined>('activeTab', undefined);
  paths.value.filter(project.onDisk).forEach((path) => documents.open(path));
  if (file && !project.onDisk(file)) {
    toastError(`Espalier does not edit "${file}", so only its project was opened.`);
  }
  const first = [file, active.value, ...tabs.paths].find((path) => path && project.onDisk(path));
  if (first) tabs.open(first);
  watchEffect(() => ([paths.value, active.value] = [tabs.paths, tabs.active]));
}

async function startProject(file: string | undefined): Promise<void> {
  const [project, documents, tabs] = [useProject(), useDocuments(), useTabs()];
  const commands = useCommands();
  useFeatures().all = FEATURES;
  onHost('files.touched', (scope) => project.loaded().then(() => project.sync(scope)));
  onHost('editor.show', tabs.open);
  const lastTabs = project.remembered<readonly string[]>('tabs', []);
  await useCheckOut().load();
  const backups = await request('backups.list').catch(() => []);
  await project.load([
    ...(file ? [file] : []),
    ...lastTabs.value,
    ...backups.map(({ path }) => path),
  ]);
  restoreTabs(file, lastTabs);

  watchEffect(() => (commands.editor = tabs.activeKind), { flush: 'sync' });
  watchEffect(() => {
    const mark = documents.unsaved.length > 0 ? '● ' : '';
    document.title = `${mark}${tabs.active ? `${fileName(tabs.active)} – ` : ''}${project.current?.name} – Espalier`;
  });
  watch(
    () => documents.unsaved.length > 0,
    (edited) => request('window.setEdited', edited),
  );
  for (const feature of FEATURES) feature.setup?.();
  const fromFeatures = FEATURES.flatMap((feature) => feature.commands ?? []);
  mountWindow(EditorWindow, [...projectCommands(), ...appCommands(), ...fromFeatures]);
}

const { project, file, version, theme, recent } = await request('app.start');
useProject().current = project;
const app = useApp();
Object.assign(app, { version, theme, recent: recent.filter(({ root }) => root !== project?.root) });
onHost('app.theme', (chosen) => (app.theme = chosen));
onHost('app.error', toastError);
onHost('window.closing', app.closeWindow);

if (project) await startProject(file);
else mountWindow(WelcomePage, appCommands());
await request('window.guardClose');

if (project) await app.offerBackups();
