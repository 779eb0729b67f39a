import {
  acceptCompletion,
  autocompletion,
  closeCompletion,
  snippet,
} from '@codemirror/autocomplete';
import type { CompletionContext, CompletionResult } from '@codemirror/autocomplete';
import { history, redo, standardKeymap, undo } from '@codemirror/commands';
import { EditorState } from '@codemirror/state';
import { Decoration, EditorView, keymap, placeholder, tooltips } from '@codemirror/view';
import { codeTheme } from '../../ui/code-theme';
import { readableTokens, suggest, type Finding, type Vocabulary } from './assist';

/** What the editor asks of the field that holds it. */
export interface ExpressionHost {
  vocabulary(): Vocabulary;
  findings(text: string): readonly Finding[];
  attributes(): Record<string, string>;
  changed(text: string): void;
  typing(): boolean;
  commit(): void;
  /** Whether there was anything to take back. */
  revert(): boolean;
}

const RANK = { key: 2, timestamp: 2, axis: 2, option: 1, word: 1, function: 0 };

const theme = EditorView.theme({
  '&': { fontSize: 'var(--text-small)' },
  '.cm-scroller': { maxHeight: '180px', lineHeight: '18px' },
  '.cm-content': { padding: '3px 0' },
  '.cm-line': { padding: '0 7px' },
  '.word': { color: 'var(--kind-task)' },
  '.literal': { color: 'var(--kind-service)' },
  '.call': { color: 'var(--kind-decorator)' },
});

function marksOf(text: string, findings: readonly Finding[]) {
  const { tokens } = readableTokens(text);
  const marks = tokens.flatMap(({ kind, start, end }, at) => {
    const word = kind === 'symbol' && /[a-z]/.test(text[start]!);
    const call = kind === 'name' && tokens[at + 1]?.text === '(';
    const literal = kind === 'number' || kind === 'text';
    const name = word ? 'word' : call ? 'call' : literal ? 'literal' : undefined;
    return name ? Decoration.mark({ class: name }).range(start, end) : [];
  });
  for (const { severity, start, end } of findings) {
    // A fault at the very end has no text of its own, so it marks the last character.
    const from = Math.min(start, end - 1);
    const mark = Decoration.mark({ class: `cm-lintRange cm-lintRange-${severity}` });
    if (from >= 0) marks.push(mark.range(from, end));
  }
  return Decoration.set(marks, true);
}

function complete(context: CompletionContext, vocabulary: Vocabulary): CompletionResult | null {
  const before = context.state.sliceDoc(0, context.pos);
  const found = suggest(before, vocabulary);
  if (!found) return null;
  const invited =
    found.from < context.pos || /(\.|(isSet|since|never|count|contains)\()$/.test(before);
  if (!invited && !context.explicit) return null;
  const typed = before.slice(found.from);
  // A finished name needs no list, and Enter should then apply the expression.
  if (!context.explicit && found.suggestions.some(({ insert }) => insert === typed)) return null;
  const options = found.suggestions.map(({ kind, label, insert, detail, help }) => ({
    label: typed.startsWith('`') ? `\`${label}` : label,
    apply: kind === 'function' && detail !== '()' ? snippet(`${label}(\${})`) : insert,
    boost: RANK[kind],
    detail,
    info: help,
  }));
  // Without `update`, the list stays on show after each key but ignores Enter until it is asked again.
  return { from: found.from, options, update: (_, _from, _to, next) => complete(next, vocabulary) };
}

/** A state with an empty undo history. */
export function expressionState(text: string, hint: string, host: ExpressionHost): EditorState {
  const extensions = [
    codeTheme,
    theme,
    history(),
    placeholder(hint),
    tooltips({ parent: document.body }),
    autocompletion({
      override: [(context) => complete(context, host.vocabulary())],
      icons: false,
      interactionDelay: 0,
      activateOnTypingDelay: 0,
    }),
    keymap.of([
      { key: 'Tab', run: acceptCompletion },
      // Suggestions may still be on their way, unseen, and would swallow the next Escape.
      {
        key: 'Enter',
        run: (view) => (closeCompletion(view), host.commit(), true),
        shift: () => true,
      },
      { key: 'Escape', run: host.revert, stopPropagation: true },
      ...standardKeymap,
      // With nothing typed, undo is the document's.
      { key: 'Mod-z', run: (view) => host.typing() && undo(view) },
      { key: 'Mod-Shift-z', win: 'Mod-y', run: (view) => host.typing() && redo(view) },
    ]),
    EditorView.lineWrapping,
    EditorView.clipboardInputFilter.of((pasted) => pasted.trim().replace(/\s*\n\s*/g, ' ')),
    EditorView.contentAttributes.of(host.attributes),
    EditorView.decorations.of(({ state }) => {
      const source = state.doc.toString();
      return marksOf(source, host.findings(source));
    }),
    EditorView.updateListener.of(({ docChanged, state }) => {
      if (docChanged) host.changed(state.doc.toString());
    }),
  ];
  return EditorState.create({ doc: text, extensions });
}
