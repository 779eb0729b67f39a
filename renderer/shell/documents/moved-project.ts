// The ways on when the project's folder has been moved, renamed or deleted.
import { nextTick } from 'vue';
import { counted } from '../../../runtime/nodes/wording';
import { toast } from '../../ui/toasts';
import { request } from '../host';
import { useProject } from '../project';
import { save, withdrawFailures } from './saving';

export async function findProject(): Promise<void> {
  if (await useProject().moveTo(() => request('project.find'))) withdrawFailures();
}

/** Writes every file as this window last read it, and then the unsaved edits. */
export async function saveProjectElsewhere(): Promise<void> {
  const project = useProject();
  const files = project.files.flatMap((path) => {
    const { text } = project.onDisk(path)!;
    return text === undefined ? [] : { path, text };
  });
  const lacking = project.files.length - files.length + project.unread.size;
  if (!(await project.moveTo(() => request('project.saveElsewhere', files)))) return;
  withdrawFailures();
  // The tabs first learn how they stand to the new files.
  await nextTick();
  if (!(await save())) return;
  const saved = `Saved ${counted(files.length, 'file')} in ${project.current?.root}.`;
  if (lacking === 0) toast(saved);
  else
    toast(`${saved} It lacks ${counted(lacking, 'file')} that could not be read.`, {
      tone: 'error',
    });
}
