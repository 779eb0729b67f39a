import { autocompletion, snippet, startCompletion } from '@codemirror/autocomplete';
import type { Completion, CompletionContext, CompletionResult } from '@codemirror/autocomplete';
import type { Diagnostic } from '@codemirror/lint';
import type { EditorState, Extension } from '@codemirror/state';
import { hoverTooltip } from '@codemirror/view';
import type { Problem } from '../../runtime/document/problem';
import type { LuaApiEntry } from '../../runtime/lua/reference';
import { offsetOf } from '../ui/code-text';
import { suggestLua, type ScriptNames } from './suggest';

function suggestAt({ doc }: EditorState, at: number, names: () => ScriptNames) {
  return suggestLua(doc.sliceString(0, at), doc.toString(), names);
}

/** A call comes with its brackets, and goes straight on to its key if it takes one. */
function insertionOf({ name, kind, signature }: LuaApiEntry): Completion['apply'] {
  if (kind === 'hook') return snippet(`${signature}\n\t\${}\nend`);
  if (kind !== 'function' && kind !== 'method') return undefined;
  if (signature.includes('()')) return `${name}()`;
  if (!signature.includes('(key')) return snippet(`${name}(\${})`);
  return (view, ...place) => {
    snippet(`${name}("\${}")`)(view, ...place);
    startCompletion(view);
  };
}

function complete(context: CompletionContext, names: () => ScriptNames): CompletionResult | null {
  const { state, pos, explicit } = context;
  const { typed, invited, suggestions } = suggestAt(state, pos, names);
  const word = state.sliceDoc(pos - typed, pos);
  // After a whole word, Enter must start a new line.
  const finished = suggestions.some(({ label }) => label === word);
  if (!explicit && (finished || (typed === 0 && !invited))) return null;
  const bracketsFollow = /^\w*\(/.test(state.sliceDoc(pos, pos + 80));
  const options = suggestions.map(({ label, detail, entry }) => ({
    label,
    detail,
    info: entry?.help,
    apply: entry && !bracketsFollow ? insertionOf(entry) : undefined,
  }));
  // Without `update`, the list stays on show after each key but ignores Enter until it is asked again.
  return { from: pos - typed, options, update: (_, _from, _to, next) => complete(next, names) };
}

/** Completion of the API and the tree's names, and help for what the pointer rests on. */
export function assistance(names: () => ScriptNames): Extension {
  const help = hoverTooltip(({ state }, at) => {
    const word = state.wordAt(at);
    if (!word) return null;
    const name = state.sliceDoc(word.from, word.to);
    const { suggestions } = suggestAt(state, word.to, names);
    const entry = suggestions.find(({ label }) => label === name)?.entry;
    if (!entry) return null;
    const dom = Object.assign(document.createElement('div'), { className: 'api-help' });
    const signature = entry.signature.replace('->', '→');
    dom.append(
      Object.assign(document.createElement('code'), { textContent: signature }),
      entry.help,
    );
    return { pos: word.from, end: word.to, above: true, create: () => ({ dom }) };
  });
  const override = [(context: CompletionContext) => complete(context, names)];
  return [help, autocompletion({ override, icons: false, interactionDelay: 0 })];
}

export function diagnosticsOf(state: EditorState, problems: readonly Problem[]): Diagnostic[] {
  return problems.map(({ severity, line, column, message, remedy }) => {
    const from = offsetOf(state.doc, line, column);
    const to = Math.max(state.wordAt(from)?.to ?? 0, Math.min(from + 1, state.doc.lineAt(from).to));
    return { severity, from, to, message: `${message} ${remedy}` };
  });
}
