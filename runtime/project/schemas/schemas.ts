import { SCENARIO_FORMAT } from '../../arena/scenarios/scenario-file';
import { SCENE_FORMAT } from '../../arena/scene-file';
import { fileSchema, schemaOf, type JsonSchema } from '../../document/json/schema';
import type { Shape } from '../../document/json/shape';
import { keySetFormat } from '../../document/key-set-format';
import { nodeTypesFormat } from '../../document/node-types';
import { paramsShape, valueShape } from '../../document/param-shapes';
import { PROJECT_FORMAT } from '../../document/project-file';
import { defaultOf } from '../../document/signature';
import { treeFormat } from '../../document/tree-format';
import { aboutType, axesOf, KEY_TYPES, MAX_ITEMS } from '../../expression/values';
import type { Guides, NodeGuide } from '../../nodes/guide';
import { paramGuide } from '../../nodes/shared-params';

/** The published JSON Schemas, by file name. */
export function schemasFor(guides: Guides): Record<string, JsonSchema> {
  return {
    'tree.schema.json': treeSchema(guides),
    'keys.schema.json': keySetSchema(),
    'nodes.schema.json': fileSchema('Espalier node types', nodeTypesFormat()),
    'scene.schema.json': fileSchema('Espalier scene', SCENE_FORMAT),
    'scenario.schema.json': fileSchema('Espalier scenario', SCENARIO_FORMAT),
    'project.schema.json': fileSchema('Espalier project', PROJECT_FORMAT),
  };
}

function treeSchema(guides: Guides): JsonSchema {
  const format = treeFormat();
  const { root: node, keys } = format.members;
  const key = keys?.is === 'list' ? keys.of : undefined;
  const names = new Map([[node, 'node'] as const, [key, 'key'] as const]);
  const refer = (shape: typeof node) =>
    names.has(shape) ? { allOf: [{ $ref: `#/definitions/${names.get(shape)}` }] } : undefined;

  const anyNode = schemaOf(node!, refer);
  const builtIn = [...guides].map(([type, { help }]) => ({ const: type, description: help }));
  const team = { type: 'string', description: 'A type from a *.nodes.json file.' };
  return {
    ...fileSchema('Espalier tree', format, refer),
    definitions: {
      node: {
        ...anyNode,
        properties: { ...(anyNode.properties as JsonSchema), type: { anyOf: [...builtIn, team] } },
        allOf: [...guides].map(([type, guide]) => whereTypeIs(type, nodeRules(guide))),
      },
      key: keySchema(key!),
    },
  };
}

function keySetSchema(): JsonSchema {
  const format = keySetFormat();
  const { keys } = format.members;
  const key = keys?.is === 'list' ? keys.of : undefined;
  return fileSchema('Espalier key set', format, (shape) => (shape === key ? keySchema(shape) : undefined));
}

function keySchema(key: Shape): JsonSchema {
  const rules = KEY_TYPES.map((type) =>
    whereTypeIs(type, {
      required: aboutType(type).needsOf ? ['of'] : undefined,
      properties: { value: { ...schemaOf(valueShape(type)), maxItems: type === 'list' ? MAX_ITEMS : axesOf(type) } },
    }),
  );
  return { ...schemaOf(key), allOf: rules };
}

function whereTypeIs(type: string, then: JsonSchema): JsonSchema {
  return { if: { required: ['type'], properties: { type: { const: type } } }, then };
}

function nodeRules(guide: NodeGuide): JsonSchema {
  const { params: specs, kind } = guide.node;
  const plain = schemaOf(paramsShape(specs)).properties as Record<string, JsonSchema>;
  const properties = Object.entries(plain).map(([name, schema]) => [
    name,
    { description: paramGuide(guide, name).help, ...schema },
  ]);
  const needed = Object.entries(specs)
    .filter(([, spec]) => !spec.optional && !['keys', 'scores'].includes(spec.type) && defaultOf(spec) === undefined)
    .map(([name]) => name);
  const maxItems = { task: 0, service: 0, decorator: 1, condition: 1, composite: undefined }[kind];
  return {
    required: needed.length > 0 ? ['params'] : undefined,
    properties: {
      params: {
        type: 'object',
        required: needed.length > 0 ? needed : undefined,
        properties: Object.fromEntries(properties),
      },
      children: { type: 'array', maxItems },
    },
  };
}
