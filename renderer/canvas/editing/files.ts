import { ref } from 'vue';
import { writeKeySet } from '../../../runtime/document/key-set-file';
import { FILE_ENDINGS, folderOf, normalisePath } from '../../../runtime/document/paths';
import type { TreeDocument } from '../../../runtime/document/tree';
import { readTree, writeTree } from '../../../runtime/document/tree-file';
import { copy } from '../../../runtime/project/edit/clips';
import { findNode } from '../../../runtime/project/edit/places';
import { extractSubtree, sharingSet } from '../../../runtime/project/edit/subtrees';
import { fileOf } from '../../../runtime/project/keys/calls';
import { pinned, settled } from '../../../runtime/project/layout/arrange';
import { sceneOf } from '../../../runtime/project/layout/scene';
import { pathFault } from '../../../runtime/project/refactor/path-fault';
import { writeTreeUnder } from '../../../runtime/project/refactor/unsaved-defaults';
import { setNamedAfter } from '../../refactoring/move-keys';
import { useCatalogue } from '../../shell/catalogue';
import { pathFor } from '../../shell/file-names';
import { useProject } from '../../shell/project';
import { useTabs } from '../../shell/tabs';
import { askText } from '../../ui/ask';
import { toast } from '../../ui/toasts';
import { pasteClip, removable, remove } from './actions';
import { isAgreed } from './consent';
import type { Opening } from './create';
import type { Editor, OpenEditor } from './editor';

/* The commands that reach beyond the tree: to the clipboard and to other files. */

/** The clipboard holds a tree file's text, so it crosses windows, and any tree's text can be pasted. */
export async function copySelection(editor: Editor): Promise<void> {
  const clip = copy(pinned(editor.scene), editor.surroundings, removable(editor));
  await navigator.clipboard.writeText(writeTree(clip, editor.types));
}

export async function cutSelection(editor: Editor): Promise<void> {
  const { tree, selection } = editor;
  await copySelection(editor);
  // Nothing is taken away that did not reach the clipboard.
  if (editor.tree === tree) remove(editor, true, 'Cut', selection);
}

export async function pasteFromClipboard(editor: Editor, opening?: Opening): Promise<void> {
  const text = await navigator.clipboard.readText();
  const { document: clip, problems } = readTree('The clipboard', text, editor.types);
  if (clip && (clip.root || clip.detached.length > 0 || clip.notes.length > 0)) {
    return pasteClip(editor, pinned(sceneOf(clip, editor.guides)), opening);
  }
  const fault = !clip && text.includes('espalier-tree') ? problems[0]?.message : undefined;
  editor.refuse(
    fault ? `The clipboard's tree cannot be read. ${fault}` : 'The clipboard holds no nodes.',
  );
}

/** The subtree or script that a node runs. */
export function fileRunBy({ tree, types }: Editor, id: string | undefined): string | undefined {
  const node = id === undefined ? undefined : findNode(tree, id);
  const signature = node && types.get(node.type);
  return signature && (fileOf(node, signature, 'tree') ?? fileOf(node, signature, 'script'));
}

/** Goes into what a node runs. One that runs no file is renamed instead. */
export function openNode(editor: OpenEditor, id: string): void {
  const path = fileRunBy(editor, id);
  if (path === undefined) editor.rename(id);
  else useTabs().open(normalisePath(path) ?? path);
}

export async function extract(editor: OpenEditor): Promise<void> {
  const project = useProject();
  const id = editor.selection[0]!;
  const node = findNode(editor.tree, id)!;
  const pathOf = (name: string) => pathFor(folderOf(editor.path), name, FILE_ENDINGS.tree);
  const extractedTo = (path: string) => extractSubtree(editor.tree, editor.surroundings, id, path);
  function sharing(path: string, set = setNamedAfter(path)) {
    const made = extractedTo(path);
    return made && sharingSet(made, editor.surroundings, set);
  }
  const mayShare = sharing('new', 'new') !== undefined;
  const shares = ref(mayShare);
  const pathsOf = (name: string) =>
    shares.value ? [pathOf(name), setNamedAfter(pathOf(name))] : [pathOf(name)];
  const name = await askText({
    title: 'Extract to a subtree',
    label: 'Name of the new tree',
    value: (node.name ?? node.type).toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '-'),
    confirm: 'Extract',
    hint: (text) => `Saved as ${pathsOf(text).join(' and ')}`,
    validate: (text) =>
      pathsOf(text)
        .map((it) => pathFault(it, project.files))
        .find(Boolean),
    option: mayShare
      ? { label: 'Move the keys that both use to a key set', isOn: shares }
      : undefined,
  });
  if (!name) return;
  const path = pathOf(name);
  const before: TreeDocument = editor.tree;
  const shared = shares.value ? sharing(path) : undefined;
  const result = shared ?? extractedTo(path);
  if (!result || !(await isAgreed(editor, 'Extract', result))) return;
  if (shared) await project.create(setNamedAfter(path), writeKeySet(shared.set));
  await project.create(
    path,
    writeTreeUnder(result.subtree, editor.types, useCatalogue().savedTypes),
  );
  if (editor.tree !== before) return editor.refuse(`${path} was made, but this tree has changed.`);
  editor.commit('Extract subtree', settled(editor.scene, result.tree, editor.guides), result.ids);
  toast(`The branch is now ${path}.`, {
    action: { label: 'Open', run: () => useTabs().open(path) },
  });
}
