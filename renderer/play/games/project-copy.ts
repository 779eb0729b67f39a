import { watch } from 'vue';
import type { Remote } from '../../../runtime/threads/calls';
import { SentFiles } from '../../project-index/sent-files';
import { useDocuments } from '../../shell/documents';
import { useProject } from '../../shell/project';
import type { GamesWorker } from './games.worker';

/** Numbers are dragged, so a run of edits goes out this often, in milliseconds, while it lasts. */
const PERIOD = 150;

/** Keeps the worker's copy of the project in step, unsaved edits included. Resolves once it has all of it. */
export function copyProject(
  worker: Remote<GamesWorker>,
  onError: (error: unknown) => void,
): Promise<void> {
  const [project, documents, sent] = [useProject(), useDocuments(), new SentFiles()];
  let isDue = true;

  async function send(): Promise<void> {
    project.readRest();
    await project.loaded();
    isDue = false;
    for (let isAll = false; !isAll;) {
      const portion = sent.take();
      await worker.set(portion.files);
      isAll = portion.isAll;
    }
    await worker.edited();
  }

  let sending = send().catch(onError);
  watch(
    () => [
      ...project.files.map(project.onDisk),
      ...documents.unsaved.map((path) => documents.opened(path)?.history.value),
    ],
    () => {
      if (isDue) return;
      isDue = true;
      setTimeout(() => (sending = sending.then(send).catch(onError)), PERIOD);
    },
  );
  return sending;
}
