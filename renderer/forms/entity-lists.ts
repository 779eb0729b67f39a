// A list of entities as one line of text, in which each goes by its name.
import { formatValue, type Item } from '../../runtime/expression/values';
import type { Option } from '../ui/option';

type Entities = readonly Option<number>[];

/** Those whose names cannot be read as another entity, a number or a part of the list. */
function plainlyNamed(entities: Entities): Entities {
  const counts = new Map<string, number>();
  for (const { label } of entities) counts.set(label, (counts.get(label) ?? 0) + 1);
  return entities.filter(
    ({ label }) =>
      counts.get(label) === 1 && /^\p{L}[^,[\]()]*$/u.test(label) && !/^none$|\s$/i.test(label),
  );
}

export function entityListText(list: readonly Item[], entities: Entities): string {
  const names = new Map<Item, string>(plainlyNamed(entities).map((it) => [it.value, it.label]));
  return `[${list.map((it) => names.get(it) ?? formatValue(it, 'entity')).join(', ')}]`;
}

/** The text of a list, with its number in place of each entity's name. */
export function withEntityNumbers(text: string, entities: Entities): string {
  const numbers = new Map(plainlyNamed(entities).map((it) => [it.label, it.value]));
  return text.replace(/[^,[\]]+/g, (word) => String(numbers.get(word.trim()) ?? word));
}
