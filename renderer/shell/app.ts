import { defineStore } from 'pinia';
import { shallowRef } from 'vue';
import type { ProjectName, Theme } from '../../main/ipc/contract';
import { useDocuments } from './documents';
import { keepBackups } from './documents/backups';
import { mayClose } from './documents/saving';
import { useFeatures } from './features';
import { request } from './host';
import { useProject } from './project';

/** The app around the project, and the ways out of it. */
export const useApp = defineStore('app', () => {
  const project = useProject();
  const documents = useDocuments();
  const backups = keepBackups();
  let leaving = false;

  async function leave(how: 'window.close' | 'project.close'): Promise<void> {
    if (leaving) return;
    leaving = true;
    try {
      if (!(await mayClose(documents.paths))) return await request('window.cancelClose');
      await backups.dropAll();
      await Promise.all(useFeatures().all.map((feature) => feature.beforeClose?.()));
      await project.inTurn(async () => {
        await request(how);
        // The page is ending, and its project is gone: no job behind this one may start.
        await new Promise(() => {});
      });
    } finally {
      leaving = false;
    }
  }

  return {
    version: shallowRef(''),
    theme: shallowRef<Theme>('system'),
    recent: shallowRef<readonly ProjectName[]>([]),
    offerBackups: backups.offer,
    closeWindow: () => leave('window.close'),
    closeProject: () => leave('project.close'),
  };
});
