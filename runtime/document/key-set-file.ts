import type { Loaded } from './json/load';
import { readJson } from './json/read';
import { writeJson } from './json/write';
import type { KeySetDocument } from './key-set';
import { keySetFormat } from './key-set-format';
import { declaredValueShape } from './param-shapes';

const FORMAT = keySetFormat(declaredValueShape);

/** Reads a `*.keys.json` file as people really save it. Every problem has a line and a column. */
export function readKeySet(file: string, source: string | Uint8Array): Loaded<KeySetDocument> {
  return readJson(file, source, FORMAT);
}

/** The canonical text of a key set. */
export function writeKeySet(set: KeySetDocument): string {
  return writeJson(set, FORMAT);
}
