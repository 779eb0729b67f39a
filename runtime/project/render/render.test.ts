import { DOMParser } from '@xmldom/xmldom';
import MarkdownIt from 'markdown-it';
import { describe, expect, test } from 'vitest';
import { n, served, under } from '../../testing/trees';
import { guides, treeOf } from '../edit/testing/documents';
import { markdownOf } from './markdown';
import { pictureOf } from './svg';

const named = (name, node) => ({ ...node, name });
const LONG = 'a name that goes on '.repeat(20).trim();
const TEXTS = [
  '<script>alert("x")</script> & <b>]]>',
  '**bold** _it_ `code` ~~gone~~ \\',
  '[link](https://example.com) ![i](x.png) www.example.com a@example.com',
  '# heading | cell &amp; &#35;',
  '- 1. > item',
  '巡逻路线 مرحبا 👩‍🚒',
  LONG,
];

/** A tree with this text wherever a user can type. */
const withText = (text) =>
  treeOf({
    comment: text,
    root: n(
      'StateMachine',
      { transitions: [{ from: 'a', to: 'b', on: text }] },
      under(named(text, n('Inverter')), { ...named(text, n('a:Idle')), comment: text }),
      n('b:Log', { message: text }),
    ),
    notes: [{ id: 'note', text }],
  });

function parsed(svg) {
  const fail = (_level, message) => {
    if (!message.includes('replacement character')) throw new Error(message);
  };
  const elements = [
    ...new DOMParser({ onError: fail })
      .parseFromString(svg, 'image/svg+xml')
      .getElementsByTagName('*'),
  ];
  const texts = elements.filter(({ tagName }) => tagName === 'text').map((it) => it.textContent);
  return { tags: new Set(elements.map(({ tagName }) => tagName)), texts };
}
const unspaced = (text) => text.replace(/\s/g, '');

describe('a picture', () => {
  test.each(TEXTS)('holds %j whole, as text', (text) => {
    const { tags, texts } = parsed(pictureOf(text, withText(text), guides).svg);
    expect(tags).toEqual(new Set(['svg', 'title', 'rect', 'path', 'g', 'text', 'tspan']));
    // The heading, the name, the comment, the decorator, the message, the note and the transition.
    expect(texts.filter((it) => unspaced(it).includes(unspaced(text)))).toHaveLength(7);
  });

  test('marks the characters that XML cannot hold', () => {
    const { svg } = pictureOf('a', withText('a\0b\x1b[2Jc\ud800d\uffff\u202ee'), guides);
    expect(parsed(svg).texts).toContain('a\ufffdb\ufffd[2Jc\ufffdd\ufffd\ufffde');
    expect(svg).not.toMatch(/[^\P{Cc}\n]|\p{Cs}/u);
  });

  test('keeps stored positions, unless a whole name would then cover a card', () => {
    const layout = { top: [0, 100], a: [-900, 300], b: [-890, 450] };
    const widthWith = (name) =>
      pictureOf(
        't',
        treeOf({ root: n('top:Selector', {}, named(name, n('a:Idle')), n('b:Idle')), layout }),
        guides,
      ).width;
    expect([widthWith('Short'), widthWith(LONG)]).toEqual([1172, 492]);
  });
});

describe('an outline', () => {
  const markdown = new MarkdownIt({ html: true, linkify: true });

  test('lists nodes in order, with their rows, transitions and what does not run', () => {
    const transitions = [{ from: '*', to: 'calm', on: 'Reset' }];
    const machine = n(
      'StateMachine',
      { transitions },
      named('Calm', n('calm:Wait', { seconds: 2 })),
    );
    const tree = treeOf({
      root: served(
        n('UpdateKey', { key: 'is_hurt', expression: 'health < 30' }),
        named(
          'Brain',
          n('Selector', {}, under(n('Cooldown', { seconds: 5 }), machine), {
            ...n('Idle'),
            disabled: true,
            comment: 'Two\nlines',
          }),
        ),
      ),
      detached: [n('Idle')],
      notes: [{ id: 'note', text: 'Why' }],
    });
    expect(markdownOf('guard', tree, guides)).toBe(`# guard

- **Brain**: Selector
  - Service: is_hurt = health \\< 30, every 0.5 s
  1. **State Machine**: 1 transition
     - Decorator: Cooldown 5 s
     - Transition: Any state → Calm, on Reset
     1. **Calm**: Wait 2 s
  2. **Idle**: Runs until aborted (disabled) — _Two lines_

## Not linked to the Root

- **Idle**: Runs until aborted

## On the canvas

- Comment: Why
`);
  });

  test.each([...TEXTS, 'two\n\n# lines\r\n- here'])('holds %j as text', (text) => {
    const tagsOf = (html) => html.match(/<[^>]+>/g);
    const html = markdown.render(markdownOf(text, withText(text), guides));
    expect(tagsOf(html)).toEqual(tagsOf(markdown.render(markdownOf('a', withText('a'), guides))));
    expect(html).toContain(
      `<strong>${markdown.utils.escapeHtml(text.replace(/\s+/g, ' '))}</strong>`,
    );
  });
});
