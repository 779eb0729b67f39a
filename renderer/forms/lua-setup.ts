import { acceptCompletion, closeBrackets, closeBracketsKeymap } from '@codemirror/autocomplete';
import { defaultKeymap, indentWithTab } from '@codemirror/commands';
import { bracketMatching, HighlightStyle, indentOnInput, indentUnit } from '@codemirror/language';
import { StreamLanguage, syntaxHighlighting } from '@codemirror/language';
import { lua } from '@codemirror/legacy-modes/mode/lua';
import { highlightSelectionMatches, search, searchKeymap } from '@codemirror/search';
import { EditorState, type Extension } from '@codemirror/state';
import { drawSelection, EditorView, highlightActiveLine, keymap } from '@codemirror/view';
import { highlightActiveLineGutter, lineNumbers } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { LUA_API } from '../../runtime/lua/reference';
import { codeTheme } from '../ui/code-theme';

const OURS = new Set(LUA_API.filter(({ owner }) => !owner).map(({ name }) => name));

const language = StreamLanguage.define({
  ...lua,
  token(stream, state) {
    const style = lua.token(stream, state);
    return style === 'variable' && OURS.has(stream.current().split('.')[0]!) ? 'builtin' : style;
  },
});

const colours = HighlightStyle.define([
  { tag: tags.keyword, color: 'var(--kind-task)' },
  { tag: [tags.string, tags.number], color: 'var(--kind-service)' },
  { tag: tags.standard(tags.variableName), color: 'var(--kind-decorator)' },
  { tag: tags.comment, color: 'var(--text-faint)' },
]);

const theme = EditorView.theme({
  '&': { height: '100%', backgroundColor: 'var(--bg-canvas)' },
  '.cm-scroller': { lineHeight: '21px' },
  '.cm-content': { padding: '10px 0 30vh' },
  '.cm-cursor': { borderLeft: '2px solid var(--accent)' },
  '.cm-gutters': { border: 0, backgroundColor: 'var(--bg-canvas)', color: 'var(--text-faint)' },
  '.cm-lineNumbers .cm-gutterElement': { minWidth: '48px', paddingRight: '12px' },
  '.cm-activeLine, .cm-activeLineGutter': { backgroundColor: 'var(--bg-hover)' },
  '.cm-activeLineGutter': { color: 'var(--text)' },
  '.cm-selectionBackground': { background: 'var(--bg-selected) !important' },
  '.cm-selectionMatch, &.cm-focused .cm-matchingBracket': { backgroundColor: 'var(--accent-soft)' },
  '.cm-searchMatch': { backgroundColor: 'var(--warning-soft)' },
  '.cm-searchMatch-selected': { outline: '1px solid var(--warning)' },
  '.cm-panels': { borderColor: 'var(--border)', background: 'var(--bg-panel)', color: 'inherit' },
  '.cm-panel.cm-search': { padding: '4px 10px' },
  '.cm-panel.cm-search label, .cm-textfield, .cm-button': { fontSize: 'var(--text-small)' },
  '.cm-panel.cm-search input[type=checkbox]': { verticalAlign: 'middle' },
  '.cm-panel.cm-search [name=close]': { top: '6px', right: '10px', fontSize: '16px' },
  '.cm-textfield, .cm-button, .cm-button:active': {
    height: 'var(--row-height)',
    border: '1px solid var(--border-strong)',
    borderRadius: 'var(--radius)',
    background: 'var(--bg-field)',
  },
  '.cm-button': { background: 'var(--bg-raised)' },
  '.api-help': { display: 'grid', gap: '4px', maxWidth: '440px', padding: '8px 10px' },
  '.api-help code': { color: 'var(--kind-decorator)' },
});

/** The window's own shortcuts for going back and forward. */
const TAKEN = ['Alt-ArrowLeft', 'Alt-ArrowRight'];

/** It has no undo history of its own: that belongs to the document, as in every other editor. */
export function luaSetup(text: string): Extension {
  return [
    codeTheme,
    theme,
    language,
    syntaxHighlighting(colours),
    indentUnit.of(/^(\t| {2,4})\S/m.exec(text)?.[1] ?? '    '),
    indentOnInput(),
    bracketMatching(),
    closeBrackets(),
    lineNumbers(),
    drawSelection(),
    highlightActiveLine(),
    highlightActiveLineGutter(),
    highlightSelectionMatches(),
    search({ top: true }),
    EditorState.allowMultipleSelections.of(true),
    EditorState.phrases.of({
      next: 'Next',
      previous: 'Previous',
      all: 'Select all',
      'match case': 'Match case',
      regexp: 'Pattern',
      'by word': 'Whole word',
      replace: 'Replace',
      'replace all': 'Replace all',
    }),
    keymap.of([
      { key: 'Tab', run: acceptCompletion },
      indentWithTab,
      ...closeBracketsKeymap,
      ...defaultKeymap.filter(({ key }) => !TAKEN.includes(key ?? '')),
      ...searchKeymap,
    ]),
  ];
}
