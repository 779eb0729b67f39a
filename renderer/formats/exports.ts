import { defineStore } from 'pinia';
import { computed, shallowRef } from 'vue';
import type { Target } from '../../runtime/document/project-file';
import type { exportTree, OutFile } from '../../runtime/formats/export';
import { flatTrees } from '../../runtime/formats/shared/flatten';
import type { ProjectView } from '../../runtime/formats/shared/format';
import { useCatalogue } from '../shell/catalogue';
import { useDocuments } from '../shell/documents';
import { request } from '../shell/host';
import { useLayout } from '../shell/layout';
import { useProject } from '../shell/project';
import { ask } from '../ui/ask';
import { toast } from '../ui/toasts';

export const useExports = defineStore('exports', () => {
  const [project, documents, catalogue] = [useProject(), useDocuments(), useCatalogue()];
  /** The latest export, for as long as its report is on show. */
  const latest = shallowRef<{ path: string; target: Target }>();
  let exporter: typeof exportTree | undefined;

  /** As the designer sees the trees, unsaved edits included. */
  function view(): ProjectView {
    const tree = (each: string) =>
      project.filesOf('tree').includes(each) ? documents.get('tree', each) : undefined;
    const keySet = (each: string) =>
      project.filesOf('keySet').includes(each) ? documents.get('keySet', each) : undefined;
    const [{ types, definitions }, sources] = [catalogue, { tree, keySet }];
    return {
      types,
      definitions,
      sources,
      tree: flatTrees(sources),
      treePaths: () => project.filesOf('tree'),
    };
  }

  function exported(path: string, target: Target, layout: 'one' | 'many') {
    return view().tree(path)
      ? exporter!(view(), path, target, layout)
      : { files: [], problems: [] };
  }

  /** They follow the edits, so each goes as it is mended. */
  const problems = computed(() =>
    latest.value ? exported(latest.value.path, latest.value.target, 'many').problems : [],
  );

  async function run(path: string, target: Target): Promise<void> {
    documents.flush();
    // Only an export needs the YAML library.
    exporter ??= (await import('../../runtime/formats/export')).exportTree;
    await project.loaded();
    let { files } = exported(path, target, 'many');
    latest.value = { path, target };
    if (problems.value.length > 0) useLayout().showBottomPanel('export');
    else latest.value = undefined;
    if (target === 'btcpp' && files.length > 1) {
      const answer = await ask({
        title: 'Export as separate files?',
        message: 'These trees came from several files. They can go back so, or all in one.',
        items: files.map((file) => file.path),
        choices: ['Separate files', 'One file'],
      });
      if (answer !== 'Separate files') files = answer ? exported(path, target, 'one').files : [];
    }
    await save(files);
  }

  async function save(files: readonly OutFile[]): Promise<void> {
    const name = files.length > 0 && (await request('export.save', files));
    if (name) toast(`Exported ${files.length > 1 ? `${files.length} files to ` : ''}${name}.`);
  }

  async function runPalette(path: string): Promise<void> {
    documents.flush();
    const { exportPalette } = await import('../../runtime/formats/export');
    const document = documents.get('nodeTypes', path);
    if (!document) throw new Error(`Mend ${path} first.`);
    await save(exportPalette(view(), path, document).files);
  }

  return { latest, problems, run, runPalette };
});
