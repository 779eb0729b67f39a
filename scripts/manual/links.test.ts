import { existsSync, readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { topicOfNode, TUTORIAL } from '../../renderer/shell/help-topics';
import { BUILT_IN } from '../../runtime/catalogue';
import { contents, docPaths, parseMarkdown, readMarkdown, targetOf } from './markdown';
import { manualPages, typeset } from './pages';

const FILES = ['README.md', ...docPaths()].map(readMarkdown);

const targetsIn = ({ path, tokens }) =>
  tokens
    .flatMap((token) => token.children ?? [])
    .filter(({ type }) => type === 'link_open' || type === 'image')
    .flatMap((token) => targetOf(path, token) ?? []);

function brokenIn(file) {
  const resolves = ({ path, anchor }) =>
    existsSync(path) &&
    (!anchor || readMarkdown(path).tokens.some((token) => token.attrGet('id') === anchor));
  return targetsIn(file).filter((target) => !resolves(target));
}

test.each(FILES)('every link, anchor and image in $path resolves', (file) => {
  expect(brokenIn(file)).toEqual([]);
});

test('a missing page, heading or image would be found', () => {
  const text = '[a](gone.md) [b](lua.md#gone) [c](lua.md#in-a-game) ![d](images/gone.png)';
  expect(brokenIn(parseMarkdown('docs/a.md', text))).toEqual([
    { path: 'docs/gone.md' },
    { path: 'docs/lua.md', anchor: 'gone' },
    { path: 'docs/images/gone.png' },
  ]);
});

test('the README lists every page once', () => {
  const listed = contents().map(({ path }) => path);
  expect(listed.sort()).toEqual(docPaths().sort());
});

test('a page belongs to the part of the README’s contents that lists it', () => {
  const partOf = (name) => contents().find(({ path }) => path === `docs/${name}.md`).part;
  expect(['first-guard', 'canvas', 'runtime', 'architecture', 'pack'].map(partOf)).toEqual([
    'Start here',
    'For designers',
    'For programmers',
    'For contributors',
    'For those who port a runtime',
  ]);
});

test('every picture is shown somewhere', () => {
  const shown = FILES.flatMap(targetsIn).map(({ path }) => path);
  const pictures = readdirSync('docs/images').map((name) => `docs/images/${name}`);
  expect(pictures.filter((path) => !shown.includes(path))).toEqual([]);
});

test('every topic that the app or a page leads to is in the app’s manual', () => {
  const pages = manualPages();
  const headings = new Map(
    pages.flatMap(({ sections }) => sections.map(({ topic, heading }) => [topic, heading])),
  );
  const linked = pages.flatMap(({ html }) => html.match(/(?<=<a href="#)[^"]+/g) ?? []);
  expect([TUTORIAL, ...linked].filter((topic) => !headings.has(topic))).toEqual([]);
  for (const { title } of BUILT_IN.guides.values())
    expect(headings.get(topicOfNode(title))).toBe(title);
});

test('in the app, HTML is text, and so is a link that leads out of the manual', () => {
  const text = '<!-- Unseen -->\n# A\n<b>b</b> [c](https://example.com) [d](../LICENSE) [e](#a)';
  const { html } = typeset(parseMarkdown('docs/a.md', text), {}, new Set(['docs/a.md']));
  expect(html).toBe(
    '<h1 id="a#a">A</h1>\n<p>&lt;b&gt;b&lt;/b&gt; <span title="https://example.com">c</span> ' +
      '<span title="LICENSE">d</span> <a href="#a#a">e</a></p>\n',
  );
});
