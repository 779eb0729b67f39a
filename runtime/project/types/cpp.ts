// Prints a project's names as a C++ header. `engines/cpp/include/espalier/typed.h` is the library's half.
import { utf8fromStringLoose } from '@exodus/bytes/utf8.js';
import { typeOfLiteral, type ParamSpec } from '../../document/signature';
import { itemTypeOf, type KeyType, type Typed } from '../../expression/values';
import {
  declaring,
  identifiersOf,
  listsOf,
  mayBeAbsent,
  named,
  pascalCase,
  treeName,
  typesOfPort,
  type Named,
} from './declarations';
import type { KeyNames, NodeNames, ProjectNames } from './gather';
import { HEADING, oneLine, wordsOf } from './source-text';

const KEY_TYPES: Record<KeyType, string | undefined> = {
  bool: 'bool',
  int: 'int',
  float: 'float',
  double: 'double',
  string: 'espalier::Text',
  vec2: 'espalier::Vec2',
  vec3: 'espalier::Vec3',
  entity: 'espalier::Entity',
  tree: 'espalier::Text',
  // These two stand only where nothing says more of them.
  enum: 'espalier::Text',
  list: undefined,
};

/** Keywords, and macros of the compilers, of the C library and of Windows that are not in capitals. */
const RESERVED = new Set(
  `alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t char32_t
  class co_await co_return co_yield compl concept const const_cast consteval constexpr constinit
  continue contract_assert decltype default delete do double dynamic_cast else enum explicit export
  extern false float for friend goto if inline int long mutable namespace new noexcept not not_eq
  nullptr operator or or_eq private protected public register reinterpret_cast requires return short
  signed sizeof static static_assert static_cast struct switch template this thread_local throw true
  try typedef typeid typename typeof union unsigned using virtual void volatile wchar_t while xor xor_eq
  cdecl complex environ errno far hyper i386 interface linux math_errhandling near pascal small stderr
  stdin stdout unix`.split(/\s+/),
);

function snakeCase(name: string): string {
  const word = wordsOf(name).join('_');
  if (!/^[a-z]/.test(word)) return `n${word}`;
  return RESERVED.has(word) ? `${word}_` : word;
}

function typeName(name: string): string {
  const word = pascalCase(name);
  // Any longer word in capitals may be a macro, and `I` is one.
  return /^(I|[A-Z]{2}[A-Z\d]*)$/.test(word) ? `${word}_` : word;
}

const declare = declaring(comment);

function texts(items: readonly Named[], spell = snakeCase): string[] {
  return declare(items, spell, ({ name }, it) => {
    return `inline constexpr espalier::Text ${it}{${quoted(name)}};`;
  });
}

function within(namespace: string, lines: string[], gap = '\n'): string[] {
  if (lines.length === 0) return [];
  return [[`namespace ${namespace} {`, ...lines, `}  // namespace ${namespace}`].join(gap)];
}

export function printCpp(names: ProjectNames, namespace: string): string {
  const printer = new CppPrinter(names, namespace);
  const { trees, presets, keys, events, signals, nodes } = listsOf(names);
  const withParams = nodes.filter(({ params }) => params.length > 0);
  const structs = declare(withParams, typeName, (node, it) => printer.params(node, it));
  const parts = [
    ...declare(names.enums, typeName, ({ options }, it) => printEnum(options, it)),
    ...within(
      'trees',
      texts(trees, (path) => snakeCase(treeName(path))),
    ),
    ...within('presets', texts(presets)),
    ...within(
      'keys',
      declare(keys, snakeCase, (key, it) => printer.key(key, it)),
    ),
    ...within('events', texts(events)),
    ...within('signals', texts(signals)),
    ...within('nodes', texts(nodes)),
    ...within('params', structs, '\n\n'),
  ];
  // A formatter that changed the file would make it stale.
  return `${[
    `${HEADING}\n// clang-format off\n#pragma once`,
    '#include <array>\n#include <optional>',
    '#include "espalier/espalier.h"',
    ...within(namespace, parts, '\n\n'),
  ].join('\n\n')}\n`;
}

function printEnum(options: readonly string[], identifier: string): string {
  const members = declare(named(options), typeName, (_, it) => `${it},`, '  ');
  const names = options.map((option) => `{${quoted(option)}}`).join(', ');
  return [
    `enum class ${identifier} {`,
    ...members,
    '};',
    `constexpr std::array<espalier::Text, ${options.length}> options_of(${identifier}) {`,
    `  return {{${names}}};`,
    '}',
  ].join('\n');
}

class CppPrinter {
  private readonly enums: Map<string, string>;

  constructor(
    private readonly names: ProjectNames,
    private readonly namespace: string,
  ) {
    this.enums = identifiersOf(names.enums, typeName);
  }

  key({ name, forms }: KeyNames, identifier: string): string {
    const type = keyFor(forms.map((form) => this.held(form.type)));
    return `inline constexpr ${type} ${identifier}{espalier::Text{${quoted(name)}}};`;
  }

  /** No member can be spelt `from_`, since only a reserved word gets that ending. */
  params({ params }: NodeNames, identifier: string): string {
    const members = identifiersOf(params, snakeCase);
    const typeOf = (spec: ParamSpec) =>
      mayBeAbsent(spec) ? `std::optional<${this.param(spec)}>` : this.param(spec);
    // Braces keep a member named `min` or `assert` from calling a macro.
    const reads = params.map((param) => {
      const member = members.get(param.name)!;
      return `${member}{from_.get<decltype(${member})>({${quoted(param.name)}})}`;
    });
    return [
      `struct ${identifier} {`,
      ...declare(params, snakeCase, (param, it) => `${typeOf(param)} ${it};`, '  '),
      '',
      `  ${identifier}(espalier::Params& from_)`,
      `      : ${reads.join(',\n        ')} {}`,
      '};',
    ].join('\n');
  }

  private held(typed: Typed): string | undefined {
    if (typed.item) {
      // A list is a copy, so it owns its text.
      const item = this.held(itemTypeOf(typed))!.replace('espalier::Text', 'espalier::String');
      return `espalier::Vector<${item}>`;
    }
    const known = typed.enum && this.enums.get(typed.enum.name);
    return known ? `::${this.namespace}::${known}` : KEY_TYPES[typed.type];
  }

  private param(spec: ParamSpec): string {
    switch (spec.type) {
      case 'number':
        return 'espalier::Number';
      case 'bool':
        return 'bool';
      case 'text':
      case 'event':
      case 'signal':
      case 'tree':
      case 'choice':
        return 'espalier::Text';
      case 'vector':
        return `espalier::Vec${spec.size}`;
      case 'literal':
        return this.held(typeOfLiteral(spec, this.names.enums))!;
      case 'key':
        return keyFor(typesOfPort(spec).map((it) => this.held(it)));
      case 'keys':
        return 'espalier::Vector<espalier::Key>';
      default:
        // Only built-in types have the others, and a game gives those no code.
        return 'espalier::Value';
    }
  }
}

/** A key that may hold values of several types has none. */
function keyFor(held: readonly (string | undefined)[]): string {
  return held[0] && new Set(held).size === 1 ? `espalier::TypedKey<${held[0]}>` : 'espalier::Key';
}

/** The arguments of a `Text`, in ASCII, so that the compiler's code page does not matter. */
function quoted(text: string): string {
  const bytes = utf8fromStringLoose(text);
  // A question mark could begin a trigraph.
  const isPlain = (letter: string) => /[ -~]/.test(letter) && !'"\\?'.includes(letter);
  const letters = Array.from(bytes, (byte) => {
    const letter = String.fromCharCode(byte);
    return isPlain(letter) ? letter : `\\${byte.toString(8).padStart(3, '0')}`;
  });
  return `"${letters.join('')}"${bytes.includes(0) ? `, ${bytes.length}` : ''}`;
}

/** A designer's words must neither end the comment, nor begin another within it. */
function comment(help: string, indent: string): string {
  const text = oneLine(help).replace(/\*(?=\/)|\/(?=\*)/g, '$& ');
  return text && `${indent}/** ${text} */\n`;
}
