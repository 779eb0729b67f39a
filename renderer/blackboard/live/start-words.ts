import type { StartSource } from '../../../runtime/debug/play/starts';
import { fileName } from '../../../runtime/document/paths';
import { fitsType, formatValue, type Typed } from '../../../runtime/expression/values';

const TAGS = { tree: 'tree', set: 'key set', scene: 'scene' };

/** A short tag for a starting value: the last of the sources that set it. */
export function startTag(sources: readonly StartSource[]): string {
  const last = sources.at(-1)!;
  return last.from === 'preset' ? last.preset : TAGS[last.from];
}

function placeWords(source: StartSource): string {
  if (source.from === 'preset') return `the preset ${source.preset}`;
  if (source.from === 'scene') return source.isHealth ? 'the scene’s Health' : 'the scene';
  return `the ${TAGS[source.from]} ${fileName(source.file)}`;
}

/** Such as "Starts as 20, from the preset Sniper, times 1.5 by the preset Hard." */
export function startWords([first, ...factors]: readonly StartSource[], key: Typed): string {
  const { value } = first!;
  const text = fitsType(value, key) ? formatValue(value, key) || 'empty' : JSON.stringify(value);
  const start = value === undefined ? 'Starts unset' : `Starts as ${text}`;
  const rest = factors.map((it) => `times ${'times' in it && it.times} by ${placeWords(it)}`);
  return `${[start, `from ${placeWords(first!)}`, ...rest].join(', ')}.`;
}
