import { catalogueOf } from '../../../runtime/catalogue';
import { fileKind } from '../../../runtime/document/paths';
import { ProjectFiles } from '../../../runtime/project/check/project-files';
import { mapVersions } from '../../../runtime/project/merge/sides';
import { mergeText } from '../../../runtime/project/merge/text';
import { mergeVersions, versionCodec } from '../../../runtime/project/merge/versions';
import { toast } from '../../ui/toasts';
import { useCatalogue } from '../catalogue';
import { useDocuments } from '../documents';
import { request } from '../host';
import { useProject } from '../project';
import { textBehind } from './open-document';

const codecFor = (path: string) =>
  versionCodec(new ProjectFiles(catalogueOf), fileKind(path)!, useCatalogue().types);

/** Joins a tab's unsaved edits with what has changed on disk, as one step that can be undone. */
export function mergeWithDisk(path: string): void {
  const documents = useDocuments();
  documents.flush();
  const versions = documents.versionsOf(path);
  if (!versions) return;
  const { base, ours, theirs } = versions;
  let merged: unknown;
  if (typeof ours === 'string') {
    const { text, clashes } = mergeText(base as string, ours, theirs as string);
    if (clashes) toast('Both sides changed some lines. They are kept between <<<<<<< and >>>>>>>.');
    merged = text;
  } else {
    const { read, write } = codecFor(path);
    const canonical = (document: unknown) => read(path, write(document as object)).document;
    merged = mergeVersions(
      {
        base: { document: canonical(base), text: textBehind(base as object) },
        ours: { document: canonical(ours) },
        theirs: read(path, useProject().onDisk(path)!.text!),
      },
      useCatalogue().types,
    );
  }
  documents.keepEdits(path);
  documents.edit(path, 'Merge with the file on disk', () => merged);
}

/** Does by meaning the merge in which git left its markers. The result is unsaved. */
export async function mergeAgain(path: string): Promise<void> {
  const texts = await request('git.unmerged', path);
  if (!texts) throw new Error('Git is no longer merging this file, so mend its text by hand.');
  const { read, write, orBlank } = codecFor(path);
  const versions = mapVersions({ ...texts, base: texts.base ?? '' }, (text, version) =>
    read(`${path} (${version})`, version === 'base' ? orBlank(text) : text),
  );
  const merged = mergeVersions(versions, useCatalogue().types);
  const documents = useDocuments();
  const tab = documents.opened(path);
  if (!tab || tab.dirty.value) return;
  documents.restore({ path, text: write(merged), stamp: tab.base.value.stamp });
  if (!('conflicts' in merged))
    toast('Merged, with no conflict. Save the file, then add it in git.');
}

/** Takes what is on disk. Where the tab's history cannot take that back, a notice can. */
export function reloadFromDisk(path: string): void {
  const documents = useDocuments();
  const tab = documents.open(path);
  const edits = tab.backup(path);
  documents.reload(path);
  if (documents.opened(path) === tab) return;
  toast('Reloaded, in place of your edits.', {
    action: { label: 'Undo', run: () => documents.restore(edits) },
  });
}
