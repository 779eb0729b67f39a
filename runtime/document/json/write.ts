import { spellingOf } from './kept-number';
import { versionToSave, type FileFormat } from './format';
import { entriesInOrder } from './member-order';
import { allMembers } from './read';
import { ANY, isObject, optionFor, own, type JsonObject, type Members, type Shape } from './shape';

/**
 * The canonical text: members in the format's order and then the unknown ones, defaults left out,
 * one member a line, a list of numbers on one line, LF.
 */
export function writeJson(document: object, format: FileFormat): string {
  const top: JsonObject = { ...document, version: versionToSave(format, document) };

  function resolve(value: unknown, shape: Shape, holder: JsonObject): Shape {
    let meant: Shape | undefined;
    if (shape.is === 'any') meant = shape.meant?.(holder, top);
    else if (shape.is === 'either') meant = optionFor(value, shape.shapes);
    return meant ? resolve(value, meant, holder) : shape;
  }

  function print(value: unknown, given: Shape, holder: JsonObject, indent: string): string {
    if (typeof value !== 'object' || value === null) return JSON.stringify(value ?? null);
    const spelling = spellingOf(value);
    if (spelling) return spelling;
    const shape = resolve(value, given, holder);
    const inner = `${indent}  `;
    const of = shape.is === 'list' || shape.is === 'map' ? shape.of : ANY;
    if (!isObject(value)) {
      const items = value as unknown[];
      const lines = items.map((item) => print(item, of, holder, inner));
      if (items.every((item) => typeof item === 'number' || spellingOf(item)))
        return `[${lines.join(', ')}]`;
      return `[${block(lines, indent)}]`;
    }

    const known: Members = shape.is === 'object' ? shape.members : {};
    const order = shape.is === 'map' && shape.orderIn && (holder[shape.orderIn] as string[]);
    const names = order ? entriesInOrder(value, order).map(([name]) => name) : Object.keys(value);
    const others = names.filter((name) => !Object.hasOwn(known, name));
    if (shape.is === 'map' && shape.sorted) others.sort();
    const lines: string[] = [];
    for (const name of [...Object.keys(known), ...others]) {
      const item = own(value, name);
      if (item === undefined) continue;
      const member = own(known, name);
      const text = member ? print(item, member, value, inner) : print(item, of, holder, inner);
      const usual = member?.required ? undefined : (member?.default ?? member?.implied);
      if (usual !== undefined && text === print(usual, member!, value, inner)) continue;
      lines.push(`${JSON.stringify(name)}: ${text}`);
    }
    if (lines.length === 0) return '{}';
    if (shape.is === 'object' && shape.inline) return `{ ${lines.join(', ')} }`;
    return `{${block(lines, indent)}}`;
  }

  return `${print(top, { is: 'object', members: allMembers(format) }, top, '')}\n`;
}

/** Adds strings where `join` would copy them, once for each level of a deep tree. */
function block(lines: readonly string[], indent: string): string {
  return `\n${indent}  ${lines.reduce((all, line) => `${all},\n${indent}  ${line}`)}\n${indent}`;
}
