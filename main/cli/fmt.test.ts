import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { espalier, folderWith, treeFile } from './testing/command';

const textIn = (folder) => readFileSync(join(folder, 'a.bt.json'), 'utf8');

test('a formatted file that git checked out with CRLF passes, and stays as it is', async () => {
  const text = `${JSON.stringify(treeFile({ comment: 'A' }), null, 2)}\n`.replaceAll('\n', '\r\n');
  const folder = folderWith({ 'a.bt.json': text });
  expect((await espalier(folder, 'fmt --check')).code).toBe(0);
  expect((await espalier(folder, 'fmt')).out).toBe('0 of 1 file were reformatted.\n');
  expect(textIn(folder)).toBe(text);
});

test('a file that would grow past the size limit is refused and left whole', async () => {
  // Indentation makes each of these texts a line of two kilobytes.
  let later: unknown = Array(20_000).fill('');
  for (let level = 0; level < 1000; level++) later = [later];
  const text = JSON.stringify(treeFile({ later }));
  const folder = folderWith({ 'a.bt.json': text });
  expect(await espalier(folder, 'fmt')).toMatchObject({
    code: 1,
    err: expect.stringContaining('Could not reformat a.bt.json. It would pass the limit of 32 MB'),
  });
  expect(textIn(folder)).toBe(text);
});

test('a file in which a number would be rounded is refused and left whole', async () => {
  const keys = [{ name: 'id', type: 'double', value: 7 }];
  const text = JSON.stringify(treeFile({ keys })).replace('7', '8926484042661614526');
  const folder = folderWith({ 'a.bt.json': text });
  expect(await espalier(folder, 'fmt')).toMatchObject({
    code: 1,
    err: expect.stringMatching(/^a\.bt\.json:1:\d+: .*too many digits/),
  });
  expect(textIn(folder)).toBe(text);
});
