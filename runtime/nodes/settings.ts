import { isObject } from '../document/json/shape';
import { defaultOf, isBinding, withDefaults, type ParamSpec } from '../document/signature';
import type { Params } from '../document/tree';
import type { NodeGuide } from './guide';
import { paramGuide } from './shared-params';
import { fileName, literal, oddsWords, summarise, word } from './wording';

/**
 * A node's summary, and each setting that is not its default and that the summary leaves out.
 * `isEnum` says of a key whether it holds an enum, whose options go without quotes.
 */
export function wordsOf(
  guide: NodeGuide,
  written: Params | undefined,
  isEnum: (key: string) => boolean,
): { readonly summary: string; readonly settings: string[] } {
  const params = withDefaults(guide.node, written);
  const specs = Object.entries(guide.node.params).filter(([name]) => written?.[name] !== undefined);
  for (const [name, spec] of specs) {
    const [value, key] = [params[name], spec.type === 'value' && params[spec.of]];
    // A bound key's name is printed bare, as an option should be.
    if (
      typeof value === 'string' &&
      /^[\p{L}_][\p{L}\d_]*$/u.test(value) &&
      typeof key === 'string' &&
      isEnum(key)
    ) {
      params[name] = { key: value };
    }
  }
  const summary = summarise(guide, params);
  const said = summary.split(', ');
  const settings = specs.flatMap(([name, spec]) => {
    const value = params[name];
    if (value === undefined || JSON.stringify(value) === JSON.stringify(defaultOf(spec))) return [];
    if (paramGuide(guide, name).applies?.(params) === false) return [];
    // The summary tells of a setting if some of its words would go with that setting. A switch
    // that is off only takes words away, and so is not told of.
    const without = summarise(guide, { ...params, [name]: undefined });
    const isTold = said.some((words) => words && !without.split(', ').includes(words));
    if (isTold && (value !== false || without.length <= summary.length)) return [];
    return settingWords(guide, name, spec, value) || [];
  });
  return { summary, settings };
}

function settingWords(guide: NodeGuide, name: string, spec: ParamSpec, value: unknown): string {
  const { title, unit, options } = paramGuide(guide, name);
  const label = title.toLowerCase();
  // A key that is named after its parameter would read "speed: speed".
  const key = isBinding(value) ? value.key : spec.type === 'key' && value;
  if (typeof key === 'string' && key.toLowerCase() === label) return `uses ${key}`;
  const pairs = (show: (given: unknown) => string) =>
    Object.entries(isObject(value) ? value : {})
      .map(([key, given]) => `${key} = ${show(given)}`)
      .join('\n');

  if (spec.type === 'transitions') return '';
  if (spec.type === 'scores') return oddsWords({ scores: value });
  if (spec.type === 'keyMap') return pairs(word);
  if (spec.type === 'keyValues') return pairs(literal);
  if (spec.type === 'bool' && typeof value === 'boolean')
    return `${label}: ${value ? 'on' : 'off'}`;
  if (Array.isArray(value) && (spec.type === 'keys' || spec.type === 'literal')) {
    const items = value.map((item) => (typeof item === 'string' ? item : literal(item)));
    return spec.type === 'keys' && items.length === 0
      ? ''
      : `${label}: ${items.join(', ') || 'none'}`;
  }
  if (typeof value !== 'string' || value === '' || spec.type === 'text' || spec.type === 'value') {
    return `${label}: ${literal(value)}${unit && !isBinding(value) ? `${unit === '°' ? '' : '\u00a0'}${unit}` : ''}`;
  }
  if (options && Object.hasOwn(options, value)) return `${label}: ${options[value]!.toLowerCase()}`;
  return `${label}: ${spec.type === 'tree' || spec.type === 'script' ? fileName(value) : value}`;
}
