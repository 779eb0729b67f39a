import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from 'vitest';
import { test } from '../cpp/testing';
import { ARCHIVES } from './archives';

const filesIn = (folder) => fs.readdirSync(folder, { recursive: true }).sort();

function unpack({ file, make }, look) {
  const cwd = fs.mkdtempSync(join(tmpdir(), 'espalier-'));
  try {
    make(join(cwd, file));
    execFileSync('cmake', ['-E', 'tar', 'xf', file], { cwd });
    look(cwd);
  } finally {
    fs.rmSync(cwd, { recursive: true });
  }
}

test('the C++ archive has the whole library, its two-file form and the licence', () =>
  unpack(ARCHIVES.cpp, (folder) => {
    const library = join(folder, 'espalier');
    for (const part of ['include', 'src'])
      expect(filesIn(join(library, part))).toEqual(filesIn(join('engines/cpp', part)));
    expect(filesIn(join(library, 'two-files'))).toEqual(['espalier.cpp', 'espalier.h']);
    expect(fs.readdirSync(library)).toEqual(expect.arrayContaining(['CMakeLists.txt', 'LICENSE']));
  }));

test('the Unity tarball has every file of the package, its samples too', () =>
  unpack(ARCHIVES.unity, (folder) =>
    expect(filesIn(join(folder, 'package'))).toEqual(filesIn('engines/unity')),
  ));
