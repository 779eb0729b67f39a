import { PROJECT_FILE } from '../../runtime/document/paths';
import {
  emptyProject,
  readProject,
  writeProject,
  type ProjectDocument,
} from '../../runtime/document/project-file';
import { useDocuments } from './documents';
import { request } from './host';
import { useProject } from './project';

/** Writes these settings to the project's file, which is made if it is missing. */
export async function changeSettings(changes: Partial<ProjectDocument>): Promise<void> {
  const project = useProject();
  const present = project.onDisk(PROJECT_FILE);
  const settings = present
    ? readProject(PROJECT_FILE, present.text ?? '').document
    : emptyProject();
  if (!settings || useDocuments().isDirty(PROJECT_FILE))
    throw new Error(`Mend and save ${PROJECT_FILE} first.`);
  const contents = writeProject({ ...settings, ...changes });
  if (!present) return project.create(PROJECT_FILE, contents);
  const writes = [{ path: PROJECT_FILE, contents, stamp: present.stamp }];
  await project.change(() => request('files.apply', { writes }));
}
