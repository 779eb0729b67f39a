import { own } from '../../document/json/shape';
import type { TeamNode, TeamParam } from '../../document/node-types';
import type { NodeKind } from '../../document/signature';
import type { KeyType } from '../../expression/values';
import {
  childrenNamed,
  COMMENT,
  element,
  firstDifference,
  TEXT,
  type Element,
} from '../shared/element';
import type { Draft, Source } from '../shared/format';
import type { Importing } from '../shared/importing';
import { markOf, remember, restore, setMark, type Owner, type Written } from '../shared/origin';
import { foreignName, likelyModel } from '../shared/stand-ins';
import { wordsOf } from '../shared/tree-builder';
import { wordFor } from '../shared/tree-writer';
import { literalIn } from '../shared/values';
import { LIBRARY } from './library';
import { CATEGORIES, keyIn } from './words';
import { btcpp } from './write';

const ACCESS: Readonly<Record<string, TeamParam['access']>> = {
  input_port: 'read',
  output_port: 'write',
  inout_port: 'both',
  bidirectional_port: 'both',
};

function keyTypeOf(cpp = ''): KeyType | undefined {
  const name = cpp.replace(/^std::/, '');
  if (name === 'bool') return 'bool';
  if (
    /^((un)?signed|(unsigned )?(int|long|short)|u?int\d+(_t)?|size_t|float|double|chrono::\w+)$/.test(
      name,
    )
  )
    return 'double';
  return /^(__cxx11::)?(basic_)?string\b/.test(name) ? 'string' : undefined;
}

/** The entries of every `TreeNodesModel`, as team-defined types. */
export class Palette {
  private readonly entries = new Map<string, Element>();
  /** The entries that can be written from their types. */
  readonly types = new Map<Element, TeamNode>();

  /** The project's types from earlier imports, by their names there. */
  private readonly earlier = new Map<string | undefined, TeamNode>();

  constructor(sources: readonly Source[], job: Importing) {
    for (const definition of job.around.project.definitions.values())
      this.earlier.set(markOf(definition, 'btcpp', 'name'), definition);
    for (const source of sources) {
      for (const entry of childrenNamed(source.top, 'TreeNodesModel').flatMap(
        (it) => it.children,
      )) {
        const [name, kind] = [entry.attrs.get('ID'), own(CATEGORIES, entry.tag)];
        if (!name || !kind || LIBRARY.test(name) || this.entries.has(name)) continue;
        this.entries.set(name, entry);
        const definition = job.standIns.typeFor(btcpp, name, kind);
        const { type } = definition;
        const added = job.standIns.added.get(type);
        if (!added && !firstDifference(entry, restoredEntry(definition))) {
          this.types.set(entry, definition);
          continue;
        }
        if (!added) {
          job.remark(
            'kept',
            source,
            entry,
            `The project has a node type ${type} already, which stays as it is.`,
          );
          continue;
        }
        job.palette ??= source.file;
        this.types.set(entry, added);
        job.lastSteps.push(define(added, entry));
      }
    }
  }

  kindOf(name: string): NodeKind | undefined {
    return own(CATEGORIES, this.entries.get(name)?.tag ?? '') ?? this.earlier.get(name)?.kind;
  }

  readonly portType = (name: string, port: string): KeyType | undefined => {
    const param = this.earlier.get(name)?.params.find((it) => it.name === port);
    if (param?.type === 'number' || param?.type === 'int') return 'double';
    const entry = this.entries.get(name)?.children.find((it) => it.attrs.get('name') === port);
    return keyTypeOf(entry?.attrs.get('type'));
  };
}

/** Answers the step that notes the entry's spelling, once the type's uses have shaped it. */
function define(definition: Draft<TeamNode>, entry: Element): () => void {
  const sources = new Map<Owner, Element>([[definition, entry]]);
  const params = new Map<string, TeamParam>();
  for (const port of entry.children) {
    const [name, access] = [port.attrs.get('name'), own(ACCESS, port.tag)];
    if (!name || !access || params.has(name) || name === 'name' || name.startsWith('_')) continue;
    params.set(name, paramOf(port, name, access));
    sources.set(params.get(name)!, port);
  }
  definition.params = [...params.values()];
  definition.help = entry.attrs.get('description') || undefined;
  definition.comment = wordsOf(entry);
  definition.playsAs = likelyModel(entry.attrs.get('ID')!, definition.kind);
  return () => {
    const taken = new Set(sources.values());
    // A port that only the trees use is none of the palette's.
    for (const param of definition.params)
      if (!sources.has(param)) setMark(param, 'btcpp', 'role', 'implied');
    remember(
      entryOf(definition),
      'btcpp',
      ({ owner }) => sources.get(owner!),
      (it) => taken.has(it),
    );
  };
}

function paramOf(port: Element, name: string, access: TeamParam['access']): TeamParam {
  const [cpp, usual] = [port.attrs.get('type'), port.attrs.get('default')];
  const about = { name, help: port.attrs.get(TEXT)?.trim(), comment: wordsOf(port) };
  const keyType = keyTypeOf(cpp);
  const isKey = access !== 'read' || (cpp && !keyType && !usual) || keyIn(usual, name);
  if (isKey) return { ...about, type: 'key', access, optional: true };
  const value = usual ? literalIn(usual, keyType ?? 'string') : undefined;
  if (value === undefined)
    return { ...about, type: keyType === 'double' ? 'number' : 'text', optional: true };
  return {
    ...about,
    type: keyType === 'double' ? 'number' : keyType === 'bool' ? 'bool' : 'text',
    default: value,
  };
}

function entryOf(definition: TeamNode): Written {
  const params = definition.params.filter((param) => !markOf(param, 'btcpp', 'role'));
  const ports = params.map((param): Written => {
    const { name, access = 'read', help, comment, default: usual } = param;
    const attrs = { name, default: Array.isArray(usual) ? usual.join(';') : usual?.toString() };
    return {
      ...element(wordFor(ACCESS as Record<string, string>, access)!, {
        ...attrs,
        [TEXT]: help || undefined,
        [COMMENT]: comment,
      }),
      owner: param,
    };
  });
  const tag = wordFor(CATEGORIES, definition.kind) ?? 'Decorator';
  const attrs = {
    ID: foreignName(definition, 'btcpp'),
    description: definition.help || undefined,
    [COMMENT]: definition.comment,
  };
  return { ...element(tag, attrs), children: ports, owner: definition };
}

export const restoredEntry = (definition: TeamNode) => restore(entryOf(definition), 'btcpp')!;
