import { deleteBranches } from '../../../runtime/project/edit/links';
import { addNote, newNote, setNoteText } from '../../../runtime/project/edit/notes';
import { findNode } from '../../../runtime/project/edit/places';
import { setDetails } from '../../../runtime/project/edit/update';
import { pinned, settled } from '../../../runtime/project/layout/arrange';
import type { Vector } from '../../../runtime/project/layout/cards';
import { movedClear } from '../../../runtime/project/layout/free-place';
import { NOTE_WIDTH } from '../../../runtime/project/layout/metrics';
import { cardFor } from '../../../runtime/project/layout/scene';
import { TypedEdit } from '../../ui/typed-edit';
import type { Editor } from './editor';

/** Text being typed on the canvas, over a box whose top left corner is `at`. */
export interface Typing {
  /** The node or note. Nothing for a note that is yet to be made. */
  readonly id?: string;
  readonly at: Vector;
  readonly width: number;
  readonly height: number;
  readonly label: string;
  readonly value: string;
  readonly placeholder: string;
  readonly multiline: boolean;
  /** The text so far. */
  show?(text: string): void;
  keep(text: string): void;
  cancel?(): void;
}

/** A note is written as it is typed, in one undo step. Emptied, it is as it was until the typing ends. */
function noteField(
  write: (text: string, isWhole: boolean) => void,
  finish: (text: string) => void,
) {
  const typing = new TypedEdit();
  const cancel = () => typing.end('cancel');
  const show = (text: string, isWhole = false) =>
    text ? typing.run(() => write(text, isWhole)) : cancel();
  function keep(text: string) {
    show(text, true);
    typing.end('commit');
    finish(text);
  }
  return { label: 'Comment', placeholder: 'Write a comment', multiline: true, show, keep, cancel };
}

/** Over a node's or a row's name, or a note's text. A note that is emptied is deleted. */
export function typingOver(editor: Editor, id: string): Typing | undefined {
  const card = cardFor(editor.scene, id);
  const part = card?.face.parts.find((each) => each.id === id);
  if (!card || !part) return undefined;
  const { width } = card.face;
  const box = {
    id,
    at: { x: card.x - width / 2, y: card.y + part.top },
    width,
    height: part.height,
  };
  const node = findNode(editor.tree, id);
  if (!node) {
    const field = noteField(
      (text) => editor.commit('Edit comment', setNoteText(editor.tree, id, text)),
      (text) => text || editor.commit('Delete comment', deleteBranches(editor.tree, [id]), []),
    );
    return { ...box, ...field, value: part.title.text };
  }
  return {
    ...box,
    label: 'Node name',
    value: node.name ?? '',
    placeholder: editor.guides.get(node.type)?.title ?? node.type,
    multiline: false,
    keep(name) {
      const tree = setDetails(editor.tree, [id], { name });
      editor.commit('Rename', settled(editor.scene, tree, editor.guides));
    },
  };
}

/** The note is made only once it has text, and at the end moves off any card that it has grown over. */
export function typingNote(editor: Editor, { x, y }: Vector): Typing {
  const { id } = newNote(editor.tree, '');
  const withText = (text: string) =>
    editor.tree.notes.some((note) => note.id === id)
      ? setNoteText(editor.tree, id, text)
      : addNote(pinned(editor.scene), { id, text }, [x, y]);
  const field = noteField(
    (text, isWhole) => {
      const tree = withText(text);
      editor.commit('Add comment', isWhole ? movedClear(tree, editor.guides, [id]) : tree);
    },
    (text) => text && editor.select([id]),
  );
  return { at: { x: x - NOTE_WIDTH / 2, y }, width: NOTE_WIDTH, height: 0, value: '', ...field };
}
