import { shortened, textWidth } from './metrics';

/** Between the words of `NavigateToPose`, `move_to_goal` or `trees/flee`. */
const JOINTS = /(?<=[\p{Ll}\d])(?=\p{Lu})|(?<=[_/.:;,])(?=[\p{L}\d])/u;
const GRAPHEMES = new Intl.Segmenter();

/** A word in parts that each fit a line: whole if it fits, and otherwise parted at its joints. */
function partsOf(word: string, size: number, width: number): string[] {
  if (textWidth(word, size) <= width) return [word];
  return word.split(JOINTS).flatMap((joint) => {
    if (textWidth(joint, size) <= width) return joint;
    const parts = [''];
    for (const { segment } of GRAPHEMES.segment(joint)) {
      if (textWidth(parts.at(-1)! + segment, size) > width) parts.push('');
      parts[parts.length - 1] += segment;
    }
    return parts;
  });
}

/** The lines that a text wraps to. */
export function wrap(text: string, size: number, width: number): string[] {
  if (!text) return [];
  if (!text.includes('\n') && textWidth(text, size) <= width) return [text];
  const lines: string[] = [];
  for (const paragraph of text.split('\n')) {
    let [line, used] = ['', 0];
    paragraph.split(' ').forEach((word, index) => {
      partsOf(word, size, width).forEach((part, i) => {
        const space = index > 0 && i === 0 ? ' ' : '';
        const [gap, length] = [space.length * size * 0.28, textWidth(part, size)];
        if (used > 0 && used + gap + length > width) {
          lines.push(line);
          [line, used] = [part, length];
        } else [line, used] = [line + space + part, used + gap + length];
      });
    });
    lines.push(line);
  }
  return lines;
}

/** The text, parted where a word that is too long for a line should break. */
export function breakable(text: string, size: number, width: number): string[] {
  const pieces = [''];
  for (const word of text.split(/(?<=[ \n])/)) {
    const [first, ...others] = textWidth(word.trim(), size) > width ? word.split(JOINTS) : [word];
    pieces[pieces.length - 1] += first!;
    pieces.push(...others);
  }
  return pieces;
}

/** For each of these names, how many letters it shares with the start of another. */
export function sharedStarts(names: Iterable<string>): Map<string, number> {
  const sorted = [...new Set(names)].sort();
  const shared = (a: string, b = '') => {
    let length = 0;
    while (length < a.length && a[length] === b[length]) length++;
    return length;
  };
  return new Map(
    sorted.map((name, i) => [
      name,
      Math.max(shared(name, sorted[i - 1]), shared(name, sorted[i + 1])),
    ]),
  );
}

/**
 * A name in at most so many lines. If cutting its end would leave only the `shared` letters that
 * another name starts with too, its start goes instead: "…the lead" and "…the noise".
 */
export function fittedName(
  name: string,
  shared: number,
  size: number,
  width: number,
  most: number,
): string[] {
  const cut = (text: string) => {
    const lines = wrap(text.slice(0, 100 * most), size, width);
    // A word that was broken in two has no space after it.
    const start = lines
      .slice(0, most - 1)
      .reduce((at, line) => text.indexOf(line, at) + line.length, 0);
    if (lines.length <= most) return { lines, kept: Infinity };
    const last = shortened(text.slice(start).trimStart().replaceAll('\n', ' '), size, width);
    return { lines: [...lines.slice(0, most - 1), last], kept: start + last.length - 1 };
  };
  const plain = cut(name);
  if (plain.kept > shared || shared >= name.length) return plain.lines;
  const starts = [0];
  for (const word of name.split(/(?<= )/).flatMap((it) => it.split(JOINTS))) {
    starts.push(starts.at(-1)! + word.length);
  }
  const lastWords = starts.filter((start) => start > 0 && start <= shared).slice(-3 * most);
  for (const start of lastWords) {
    const { lines, kept } = cut(`…${name.slice(start)}`);
    if (kept === Infinity || (start === lastWords.at(-1) && start + kept - 1 > shared))
      return lines;
  }
  return cut(`…${name.slice(shared).replace(/^\p{Cs}/u, '')}`).lines;
}
