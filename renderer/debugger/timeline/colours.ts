import type { PinnedKey } from '../../../runtime/debug/play/pins';
import type { KeyView } from '../../../runtime/debug/protocol';
import type { Palette } from '../../arena-view/drawing/palette';
import { coloursOf, gaugesOf, type Gauge } from '../../arena-view/drawing/pins';

/** A key's colour for each of its options, by their text, or the one `line` of a number. */
export interface KeyColours {
  readonly line?: string;
  readonly options: Readonly<Record<string, string>>;
}

/**
 * The colours that the arena gives the pinned keys. Without the arena's own list of them, as for a game,
 * the watched agent's enums stand in. A bool's `true` comes last, since the arena writes a bool out.
 */
export function pinColours(
  names: readonly string[],
  inArena: readonly PinnedKey[],
  keys: readonly KeyView[],
  palette: Palette,
): Record<string, KeyColours> {
  const optionsOf = (name: string, options: readonly string[]): Gauge => {
    return { name, look: 'option', options, numbers: new Float32Array() };
  };
  const keyOf = (name: string) => keys.find((key) => key.name === name);
  const drawn = names.flatMap((name) => {
    const [own, key] = [gaugesOf(inArena).find((it) => it.name === name), keyOf(name)];
    return own ?? (key?.type === 'enum' ? optionsOf(name, key.enum?.options ?? []) : []);
  });
  const bools = names.filter((name) => keyOf(name)?.type === 'bool');
  const gauges = [...drawn, ...bools.map((name) => optionsOf(name, ['true']))];
  return Object.fromEntries(
    coloursOf(gauges, palette).map((colours, index) => {
      const gauge = gauges[index]!;
      if (gauge.look === 'meter') return [gauge.name, { line: colours[0], options: {} }];
      const options = Object.fromEntries(gauge.options.map((it, at) => [it, colours[at]!]));
      return [gauge.name, { options }];
    }),
  );
}
