import { rewritesAfter, type FileFormat } from './format';
import { choice, number, required, TEXT, type JsonObject, type Shape } from './shape';

export type JsonSchema = JsonObject;

/** May answer for a shape in place of the usual schema: with a reference, or with more detail. */
export type Refine = (shape: Shape) => JsonSchema | undefined;

/** A JSON Schema (draft 7) for a kind of file. Unknown members are allowed, since they are kept. */
export function fileSchema(title: string, format: FileFormat, refine?: Refine): JsonSchema {
  const min = rewritesAfter(format, 1).at(-1)?.version ?? 1;
  const version = required(number({ integer: true, min, max: format.version }));
  const name = required(choice(format.name));
  const members = { $schema: TEXT, format: name, version, ...format.members };
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title,
    ...schemaOf({ is: 'object', members }, refine),
  };
}

/** `refine` is asked about every shape inside this one. */
export function schemaOf(shape: Shape, refine?: Refine): JsonSchema {
  const inner = (part: Shape) => refine?.(part) ?? schemaOf(part, refine);
  switch (shape.is) {
    case 'text':
    case 'path':
      return { type: 'string' };
    case 'bool':
      return { type: 'boolean' };
    case 'number': {
      const { integer, min, max, above } = shape;
      if (min !== undefined && min === max) return { const: min };
      const type = integer ? 'integer' : 'number';
      return { type, minimum: min, exclusiveMinimum: above, maximum: max };
    }
    case 'choice':
      return { enum: shape.options };
    case 'vector': {
      const [minItems, maxItems] = [Math.min(...shape.sizes), Math.max(...shape.sizes)];
      return { type: 'array', items: { type: 'number' }, minItems, maxItems };
    }
    case 'list':
      return { type: 'array', items: inner(shape.of) };
    case 'map':
      return { type: 'object', additionalProperties: inner(shape.of) };
    case 'object': {
      const members = Object.entries(shape.members);
      const needed = members.filter(([, member]) => member.required).map(([name]) => name);
      const properties = members.map(([name, member]) => [
        name,
        { ...inner(member), default: member.default ?? member.implied },
      ]);
      return {
        type: 'object',
        required: needed.length > 0 ? needed : undefined,
        properties: Object.fromEntries(properties),
      };
    }
    case 'either':
      return { anyOf: shape.shapes.map(inner) };
    case 'any':
      return shape.loads ? inner(shape.loads) : {};
  }
}
