import { defineStore } from 'pinia';
import { computed } from 'vue';
import { catalogueOf } from '../../runtime/catalogue';
import type { NodeTypesDocument } from '../../runtime/document/node-types';
import { PROJECT_FILE } from '../../runtime/document/paths';
import { isRuntimeTarget, readProject } from '../../runtime/document/project-file';
import { canHold } from '../../runtime/formats/shared/tree-writer';
import { EXPORTERS } from '../../runtime/formats/targets';
import { takesScript } from '../../runtime/project/check/needs-lua';
import { useDocuments } from './documents';
import { useProject } from './project';

/** The built-in node types and the team's own, unsaved edits included, with their words. */
export const useCatalogue = defineStore('catalogue', () => {
  const project = useProject();
  const documents = useDocuments();

  // A new catalogue redraws every card, so the old map stands while its documents do.
  const filesBy = (read: typeof documents.get) =>
    computed<ReadonlyMap<string, NodeTypesDocument>>((before) => {
      const files = project.filesOf('nodeTypes').flatMap((path) => {
        const document = read('nodeTypes', path);
        return document ? [[path, document] as const] : [];
      });
      const same =
        before?.size === files.length && files.every(([path, it]) => before.get(path) === it);
      return same ? before : new Map(files);
    });
  const [teamFiles, savedFiles] = [filesBy(documents.get), filesBy(documents.saved)];
  const catalogue = computed(() => catalogueOf(teamFiles.value));

  const settings = computed(() => documents.textOf(PROJECT_FILE));
  const target = computed(() =>
    settings.value ? readProject(PROJECT_FILE, settings.value).document?.target : undefined,
  );
  const offered = computed(() => {
    const { guides, definitions } = catalogue.value;
    const aim = target.value;
    if (!aim) return guides;
    return new Map(
      [...guides].filter(([type, { node }]) =>
        isRuntimeTarget(aim)
          ? !takesScript(node)
          : canHold(EXPORTERS[aim], type, definitions.get(type)),
      ),
    );
  });

  return {
    files: teamFiles,
    /** The files of node types, and the types, without unsaved edits. */
    savedFiles,
    savedTypes: computed(() => catalogueOf(savedFiles.value).types),
    target,
    /** The guides of the types that the project's target can express. */
    offered,
    definitions: computed(() => catalogue.value.definitions),
    types: computed(() => catalogue.value.types),
    guides: computed(() => catalogue.value.guides),
  };
});
