import type { Problem } from '../document/problem';
import { decodeText, positionsIn } from '../document/text';
import { behaviourtreeImporter } from './behaviourtree/read';
import { btcppImporter } from './btcpp/read';
import { cryengineImporter } from './cryengine/read';
import type { Progress } from './progress';
import { childrenNamed, Damage, type Element } from './shared/element';
import type { Importer, Remark, Source } from './shared/format';
import { readXml } from './shared/read-xml';
import { vxbtImporter } from './vxbt/read';
import { readYaml } from './vxbt/yaml';

const IMPORTERS: readonly Importer[] = [
  vxbtImporter,
  behaviourtreeImporter,
  cryengineImporter,
  btcppImporter,
];

const MAX_FILES = 5000;
const PACKAGE_LEVELS = 5;
const KNOWN = 'Espalier imports .behaviourtree, .vxbt, CRYENGINE and BehaviorTree.CPP files.';

/** The files outside the project. Each has one name, whichever way it is reached. */
export interface Disk {
  read(file: string): Uint8Array | string | Problem;
  /** The name of the XML file that `path` leads to from the file `from`, if there is one. */
  findInclude(from: string, path: string): string | undefined;
  /** The text of the Lua file at `path` from the folder of `from`, or from one above it. */
  findScript(from: string, path: string): string | undefined;
}

/** Knows the format from the content. Throws `Damage`. */
function readForeign(text: string): [Importer, Element] {
  if (text.startsWith('CryXmlB'))
    throw new Damage(
      {},
      'This is CRYENGINE’s binary XML.',
      'Import the text that it was built from.',
    );
  if (/"format"\s*:\s*"espalier-/.test(text.slice(0, 4096))) {
    throw new Damage({}, 'This file is Espalier’s own already.', 'Copy it into the project.');
  }
  const isYaml =
    !/^\s*<(?!<)/.test(text) &&
    /(^|[{,])[ \t]*"?(root|keys|version)"?[ \t]*:/m.test(text.replace(/[ \t]+/g, ' '));
  const isJson = /^\s*(\{\s*["}]|\[\s*[{["\]])/.test(text);
  if (isJson && !isYaml) throw unknown({}, 'JSON');
  if (!isYaml && !text.includes('<')) {
    throw new Damage(
      {},
      text.trim() ? 'This is not a behaviour tree.' : 'This file is empty.',
      KNOWN,
    );
  }
  const top = isJson ? readAsYaml(text) : isYaml ? readYaml(text) : readXml(text);
  const importer = IMPORTERS.find((each) => each.recognises(top));
  if (importer) return [importer, top];
  if (top.tag === 'BehaviorTree') {
    const remedy = 'Put <root BTCPP_format="4"> and </root> around it.';
    throw new Damage(top, 'This BehaviorTree.CPP tree has no <root>.', remedy);
  }
  throw unknown(top, isJson ? 'JSON' : isYaml ? 'YAML' : `<${top.tag}>`);
}

/** JSON is YAML too, so it may be a Vixen tree. More often it is another tool's. Throws `Damage`. */
function readAsYaml(json: string): Element {
  try {
    return readYaml(json);
  } catch (error) {
    if (!(error instanceof Damage)) throw error;
    throw unknown(error.at, 'JSON', `${KNOWN} If it is a Vixen tree: ${error.message}`);
  }
}

function unknown(at: Damage['at'], what: string, remedy = KNOWN): Damage {
  return new Damage(at, `This ${what} is not a behaviour tree that Espalier knows.`, remedy);
}

export interface Sources {
  readonly byFormat: ReadonlyMap<Importer, readonly Source[]>;
  /** Why the named files that are left out cannot be read. */
  readonly problems: readonly Problem[];
  readonly remarks: readonly Remark[];
}

/** Reads the named files and all that they include, each once. */
export function readSources(files: readonly string[], disk: Disk, progress: Progress): Sources {
  const read = new Map<string, { importer: Importer; source: Source } | Problem>();
  const byFormat = new Map(IMPORTERS.map((importer) => [importer, new Set<Source>()]));
  const problems: Problem[] = [];
  const remarks: Remark[] = [];

  function load(file: string) {
    const contents = disk.read(file);
    if (typeof contents === 'object' && 'severity' in contents) return contents;
    const { text, problems: found } = decodeText(file, contents);
    if (text === undefined) return found[0]!;
    try {
      const [importer, top] = readForeign(text);
      const note = (at: { line?: number; column?: number }, message: string) =>
        remarks.push({
          kind: 'approximated',
          file,
          line: at.line ?? 1,
          column: at.column ?? 1,
          message,
        });
      for (const each of found) note(each, each.message);
      const entity = text.search(/<!ENTITY/);
      if (entity >= 0) {
        note(
          positionsIn(text)(entity),
          'Declared entities are not expanded, so their references stay as text.',
        );
      }
      return { importer, source: { file, name: file, top, includes: new Map() } };
    } catch (error) {
      if (!(error instanceof Damage)) throw error;
      const { line = 1, column = 1 } = error.at;
      const { message, remedy } = error;
      return {
        severity: 'error',
        code: 'cannot-import',
        file,
        line,
        column,
        message,
        remedy,
      } satisfies Problem;
    }
  }

  function once(file: string) {
    if (!read.has(file)) read.set(file, load(file));
    return read.get(file)!;
  }

  for (const file of progress.through('reading', [...new Set(files)])) {
    const found = once(file);
    if ('source' in found) byFormat.get(found.importer)!.add(found.source);
    else problems.push(found);
  }
  const including = byFormat.get(btcppImporter)!;
  for (const source of including) {
    for (const include of childrenNamed(source.top, 'include')) {
      const path = include.attrs.get('path') ?? '';
      const file = (read.size < MAX_FILES ? placesOf(path, include.attrs.get('ros_pkg')) : [])
        .map((place) => disk.findInclude(source.file, place))
        .find(Boolean);
      const found = file === undefined ? undefined : once(file);
      if (found && 'source' in found && found.importer === btcppImporter) {
        source.includes.set(include, found.source);
        including.add(found.source);
        continue;
      }
      // Nothing of what the file holds is told, since it may be anything of the user's.
      const place = found && 'line' in found ? ` (line ${found.line}, column ${found.column})` : '';
      const why = found
        ? `is no sound BehaviorTree.CPP file${place}`
        : 'was not found as an .xml file';
      const { line = 1, column = 1 } = include;
      remarks.push({
        kind: 'unresolved',
        file: source.file,
        line,
        column,
        message: `The included "${path}" ${why}.`,
      });
    }
  }
  for (const sources of byFormat.values()) nameSources([...sources]);
  return {
    byFormat: new Map([...byFormat].map(([importer, sources]) => [importer, [...sources]])),
    problems,
    remarks,
  };
}

/** A ROS package is a folder of its name, beside the including file or beside a folder above it. */
function placesOf(path: string, rosPackage: string | undefined): string[] {
  if (!rosPackage) return [path];
  return Array.from(
    { length: PACKAGE_LEVELS + 1 },
    (_, up) => `./${'../'.repeat(up)}${rosPackage}/${path}`,
  );
}

/** Files that include each other keep their places from the folder that holds them all. */
function nameSources(sources: readonly Source[]): void {
  const groups = new Map(sources.map((source) => [source, [source]]));
  for (const source of sources) {
    for (const included of source.includes.values()) {
      const [own, other] = [groups.get(source)!, groups.get(included)!];
      if (own !== other) for (const each of other) groups.set(each, (own.push(each), own));
    }
  }
  for (const group of new Set(groups.values())) {
    const parts = group.map(({ file }) => file.split(/[\\/]/));
    let shared = 0;
    while (parts.every((it) => shared < it.length - 1 && it[shared] === parts[0]![shared]))
      shared++;
    group.forEach((source, index) => (source.name = parts[index]!.slice(shared).join('/')));
  }
}
