// Prints a project's names as TypeScript. `runtime/engine/names.ts` is the library's half.
import { defaultOf, typeOfLiteral, type KeySpec, type ParamSpec } from '../../document/signature';
import { itemTypeOf, typeLabel, type KeyType, type Typed } from '../../expression/values';
import type { KeyNames, NodeNames, ProjectNames } from './gather';
import { HEADING, oneLine, UNSEEN } from './source-text';

const KEY_TYPES: Record<KeyType, string> = {
  bool: 'boolean',
  int: 'number',
  float: 'number',
  double: 'number',
  string: 'string',
  vec2: 'Vec2',
  vec3: 'Vec3',
  entity: 'Entity | null',
  // An unset one reads as empty text.
  tree: "TreePath | ''",
  // These two stand only where nothing says more of them.
  enum: 'string',
  list: 'readonly Item[]',
};

const MOST_TREES_NAMED = 3;

type Member = readonly [name: string, type: string, help?: string];

/** The file holds types alone and imports nothing, so it may be a `.ts` or a `.d.ts`. */
export function printTypeScript(names: ProjectNames): string {
  const printer = new TypePrinter(names);
  const trees = names.trees.map(({ path, presets, needs }): Member => {
    return [path, `{ presets: ${oneOf(presets)}; needs: ${oneOf(needs)} }`];
  });
  const enums = names.enums.map(({ name, options, help }): Member => [name, oneOf(options), help]);
  const nodes = (wanted: NodeNames['kind']) =>
    record(names.nodes.flatMap((node) => (node.kind === wanted ? [printer.node(node)] : [])));
  const aliases: Member[] = [
    ['Vec2', 'readonly [x: number, y: number]'],
    ['Vec3', 'readonly [x: number, y: number, z: number]'],
    ['Entity', 'number'],
    ['Item', 'boolean | number | string | Vec2 | Vec3 | null'],
    ['AnyValue', 'Item | readonly Item[]'],
    ['KeyPort<Held>', "string & { readonly '~holds': Held }", 'The name of a key that holds this.'],
    ['Trees', record(trees), 'Each tree, with its presets and the node types that need code.'],
    ['TreePath', 'keyof Trees'],
    ['Enums', record(enums)],
    ['Keys', record(names.keys.map((key) => printer.key(key)))],
    ['EventName', oneOf(names.events)],
    ['SignalName', oneOf(names.signals)],
    ['Actions', nodes('task'), 'The parameters of each task.'],
    ['Conditions', nodes('condition')],
    ['Services', nodes('service')],
  ];
  // A formatter that changed the file would make it stale.
  const declarations = aliases.map(
    ([name, type, help]) =>
      `${comment(help, '')}// prettier-ignore\nexport type ${name} = ${type};`,
  );
  return `${[HEADING, ...declarations, REGISTRATION].join('\n\n')}\n`;
}

const REGISTRATION = `// prettier-ignore
declare global {
  interface EspalierProject {
    trees: Trees;
    keys: Keys;
    events: EventName;
    signals: SignalName;
    actions: Actions;
    conditions: Conditions;
    services: Services;
  }
}`;

class TypePrinter {
  constructor(private readonly names: ProjectNames) {}

  key({ name, help, forms }: KeyNames): Member {
    const types = new Set(forms.map(({ type }) => this.held(type)));
    const places = forms.map(({ type, trees }) => {
      const more = trees.length > MOST_TREES_NAMED ? ' and others' : '';
      return `${typeLabel(type)} in ${trees.slice(0, MOST_TREES_NAMED).join(', ')}${more}`;
    });
    const differs = types.size > 1 ? `Its type is ${places.join('; ')}.` : '';
    return [name, [...types].join(' | ') || 'AnyValue', `${help ?? ''} ${differs}`];
  }

  node({ name, help, params }: NodeNames): Member {
    const members = params.map((param): Member => {
      const mayLack = param.optional && defaultOf(param) === undefined;
      return [param.name, this.param(param) + (mayLack ? ' | undefined' : ''), param.help];
    });
    return [name, record(members, '  '), help];
  }

  private held(typed: Typed): string {
    if (typed.item) return listOf(this.held(itemTypeOf(typed)));
    if (!typed.enum) return KEY_TYPES[typed.type];
    const { name, options } = typed.enum;
    const shared = this.names.enums.find((it) => it.name === name);
    return shared?.options.length === options.length ? `Enums[${quoted(name)}]` : oneOf(options);
  }

  private port({ accepts, items }: Pick<KeySpec, 'accepts' | 'items'>): string {
    const held = accepts?.flatMap((type) =>
      type === 'list' && items ? items.map((item) => this.held({ type, item })) : KEY_TYPES[type],
    );
    return `KeyPort<${[...new Set(held)].join(' | ') || 'AnyValue'}>`;
  }

  private param(spec: ParamSpec): string {
    switch (spec.type) {
      case 'number':
        return 'number';
      case 'bool':
        return 'boolean';
      case 'text':
        return 'string';
      case 'event':
        return 'EventName';
      case 'signal':
        return 'SignalName';
      case 'tree':
        return 'TreePath';
      case 'choice':
        return oneOf(spec.options);
      case 'vector':
        return `Vec${spec.size}`;
      case 'literal':
        return this.held(typeOfLiteral(spec, this.names.enums));
      case 'key':
        return this.port(spec);
      case 'keys':
        return listOf(this.port({}));
      default:
        // Only built-in types have the others, and a game gives those no code.
        return 'unknown';
    }
  }
}

function listOf(item: string): string {
  return `readonly ${item.includes(' ') ? `(${item})` : item}[]`;
}

function oneOf(texts: readonly string[]): string {
  return texts.map(quoted).join(' | ') || 'never';
}

function record(members: readonly Member[], indent = ''): string {
  if (members.length === 0) return 'Record<never, never>';
  const lines = members.map(([name, type, help]) => {
    const label = /^[a-z_$][\w$]*$/i.test(name) ? name : quoted(name);
    return `${comment(help, `${indent}  `)}${indent}  ${label}: ${type};\n`;
  });
  return `{\n${lines.join('')}${indent}}`;
}

function quoted(text: string): string {
  const escaped = text
    .replace(/['\\]/g, '\\$&')
    .replace(UNSEEN, (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`);
  return `'${escaped}'`;
}

/** A designer's words must neither end the comment, nor be taken for a tag or a directive. */
function comment(help: string | undefined, indent: string): string {
  const text = oneLine(help);
  return text && `${indent}/** ${text.replaceAll('*/', '*\\/').replaceAll('@', '\\@')} */\n`;
}
