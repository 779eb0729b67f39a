import { EditorView } from '@codemirror/view';

/** Suggestions and fault marks, in the app's own colours. Scripts and expressions share it. */
export const codeTheme = EditorView.theme({
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { fontFamily: 'var(--font-mono)', fontVariantLigatures: 'none' },
  '.cm-content': { caretColor: 'var(--text)', outline: 'none' },
  '.cm-placeholder': { color: 'var(--text-faint)', fontFamily: 'var(--font)' },
  '.cm-tooltip': {
    border: '1px solid var(--border-strong)',
    borderRadius: 'var(--radius-large)',
    backgroundColor: 'var(--bg-raised)',
    color: 'var(--text)',
    boxShadow: 'var(--shadow-popup)',
  },
  '.cm-tooltip.cm-tooltip-autocomplete > ul': {
    minWidth: '220px',
    maxWidth: '440px',
    maxHeight: '224px',
    padding: '4px',
    font: 'var(--text-small) var(--font-mono)',
  },
  '.cm-tooltip.cm-tooltip-autocomplete > ul > li': {
    display: 'flex',
    padding: '0 8px',
    borderRadius: 'var(--radius)',
    lineHeight: 'var(--row-height)',
  },
  '.cm-tooltip.cm-tooltip-autocomplete > ul > li[aria-selected]': {
    background: 'var(--bg-selected)',
    color: 'var(--text)',
  },
  '.cm-completionMatchedText': { color: 'var(--accent)', fontWeight: 600, textDecoration: 'none' },
  '.cm-completionDetail': {
    marginLeft: 'auto',
    paddingLeft: '16px',
    overflow: 'hidden',
    color: 'var(--text-muted)',
    font: 'var(--text-small) / var(--row-height) var(--font)',
    textOverflow: 'ellipsis',
  },
  '.cm-tooltip.cm-completionInfo': {
    maxWidth: '280px',
    padding: '6px 10px',
    font: 'var(--text-small) / 1.4 var(--font)',
  },
  '.cm-lintRange': {
    backgroundImage: 'none !important',
    textDecoration: 'underline wavy var(--error) 1px',
    textDecorationSkipInk: 'none',
    textUnderlineOffset: '3px',
  },
  '.cm-lintRange-warning': { textDecorationColor: 'var(--warning)' },
  '.cm-lintPoint:after': { borderBottomColor: 'var(--error)' },
  '.cm-diagnostic': {
    maxWidth: '480px',
    padding: '6px 10px',
    border: 0,
    fontFamily: 'var(--font)',
  },
});
