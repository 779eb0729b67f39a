import { versionToSave } from './json/format';
import type { Loaded } from './json/load';
import { readJson } from './json/read';
import { since } from './json/shape';
import { writeJson } from './json/write';
import { nodeTypesFormat, type NodeTypesDocument } from './node-types';
import { paramsShape, typeShape, valueShape } from './param-shapes';
import { literalTypeOf, type Signatures } from './signature';

/** Reads a `*.nodes.json` file as people really save it. `builtIns` are what `playsAs` may name. */
export function readNodeTypes(
  file: string,
  source: string | Uint8Array,
  builtIns: Signatures,
): Loaded<NodeTypesDocument> {
  return readJson(file, source, formatWith(builtIns));
}

/** The canonical text of a file of node types. */
export function writeNodeTypes(document: NodeTypesDocument, builtIns: Signatures): string {
  return writeJson(document, formatWith(builtIns));
}

/** The version at which `writeNodeTypes` saves it. */
export function nodeTypesVersion(document: NodeTypesDocument, builtIns: Signatures): number {
  return versionToSave(formatWith(builtIns), document);
}

function formatWith(builtIns: Signatures) {
  return nodeTypesFormat({
    paramDefault({ type, of, options }) {
      if (type === 'choice' && Array.isArray(options)) {
        return { is: 'choice', options: options.filter((option) => typeof option === 'string') };
      }
      const held = literalTypeOf(type);
      return held && valueShape(held, of);
    },
    builtInType({ type }) {
      const kind = builtIns.get(type as string)?.kind;
      const shape = typeShape(builtIns);
      return kind === 'task' || kind === 'service' ? since(2, shape) : shape;
    },
    builtInParams(playsAs) {
      const signature = builtIns.get(playsAs.type as string);
      return signature && paramsShape(signature.params);
    },
  });
}
