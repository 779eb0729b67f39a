import { shortcutsOf, useCommands, type Command } from '../commands';
import { isMac, onHost, request } from '../host';
import { menuEchoes } from './menu-echo';
import { isTypingShortcut, matchesShortcut } from './shortcuts';

const TEXT_FIELD = 'input:not([type=checkbox], [type=radio], [type=range]), textarea, .cm-content';
const OVERLAY = 'dialog[open], [role=menu]';
const PRESSABLE = 'button, a, select, input, summary';

const focusIn = (selector: string) => Boolean(document.activeElement?.closest(selector));

/** Whether the command should act on text, as the system would, and not on the document. */
function meansText({ inText }: Command): boolean {
  if (inText === 'copy' && getSelection()?.isCollapsed === false) return true;
  if (!inText || !focusIn(TEXT_FIELD)) return false;
  // A field with nothing typed into it has nothing of its own to undo.
  return !((inText === 'undo' || inText === 'redo') && focusIn('[data-committed]'));
}

function mayTake(command: Command, shortcut: string): boolean {
  if (meansText(command)) return false;
  if (!isTypingShortcut(shortcut)) return true;
  if (focusIn(`${TEXT_FIELD}, select`)) return false;
  if (/^(Space|Enter)$/.test(shortcut) && focusIn(PRESSABLE)) return false;
  const onPage = document.activeElement === document.body;
  return !command.editor || onPage || focusIn('[data-editor]');
}

/** Runs commands from their shortcuts and from the native menu. */
export function listenForCommands(): void {
  const commands = useCommands();
  const echoes = menuEchoes(isMac);

  window.addEventListener('keydown', echoes.hear, { capture: true });
  window.addEventListener('keydown', (event) => {
    if (event.defaultPrevented || event.isComposing || document.querySelector(OVERLAY)) return;
    const command = commands.all.findLast(
      (one) =>
        shortcutsOf(one).some(
          (keys) => matchesShortcut(keys, event, isMac) && mayTake(one, keys),
        ) && commands.isEnabled(one.id),
    );
    if (!command) return;
    event.preventDefault();
    void commands.run(command.id);
  });

  onHost('command', (id, byKeyboard) => {
    const command = commands.find(id);
    const isEcho = echoes.isEcho(byKeyboard, !!command && shortcutsOf(command).length > 0);
    const editorsOwn = command?.editor && focusIn('[data-editor] .cm-content');
    if (command?.inText && meansText(command) && !editorsOwn) {
      void request('window.editText', command.inText);
    } else if (!isEcho && !document.querySelector('dialog[open]')) {
      void commands.run(id);
    }
  });
}
