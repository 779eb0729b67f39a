import { hasErrors, type Problem } from '../problem';
import { respell } from '../spelling';
import { decodeText } from '../text';
import { forgive, keepComments } from './forgive';
import { rewritesAfter, type FileFormat, type FormatOf } from './format';
import { describePath, loadJson, type Loaded } from './load';
import { locateProblems } from './locate';
import { parseJson } from './parse';
import { choice, isObject, NUMBER, TEXT, type JsonObject, type Members } from './shape';

/**
 * Reads a file as people really save it. Every problem has a line and a column. `load` is for a
 * format whose loader does more than check the shape.
 */
export function readJson<T>(
  file: string,
  source: string | Uint8Array,
  format: FormatOf<T>,
  load: (file: string, json: unknown) => Loaded<T> = (name, json) => loadJson(name, json, format),
): Loaded<T> {
  const { text, problems } = decodeText(file, source);
  if (text === undefined) return { problems };
  const parsed = parseJson(file, text);
  if ('problem' in parsed) return { problems: [parsed.problem] };

  if (isObject(parsed.value)) {
    const members = allMembers(asItWas(format, parsed.value));
    keepComments(parsed.value, members, parsed.comments);
    for (const { path, meant } of forgive(parsed.value, members, parsed)) {
      problems.push({
        severity: 'warning',
        code: 'misspelt-member',
        file,
        path,
        message: `${describePath(path)} means nothing here. It is kept, and has no effect.`,
        remedy: `Write "${meant}" if that was meant.`,
      } satisfies Problem);
    }
  }
  for (const problem of parsed.numerals.problems(file, text)) problems.push(problem);
  if (hasErrors(problems)) return { problems: problems.filter((it) => it.severity === 'error') };
  const loaded = load(file, parsed.value);
  return { ...loaded, problems: locateProblems(text, [...loaded.problems, ...problems]) };
}

/** A file is forgiven before it is migrated, and so by the members of its own version. */
function asItWas(format: FileFormat, json: JsonObject): FileFormat {
  const given = json.version ?? json[respell('version', Object.keys(json)) ?? 'version'];
  const [next] = typeof given === 'object' ? [] : rewritesAfter(format, Number(given));
  return next ? { ...format, members: next.from } : format;
}

/** A format's members with the header that every file has. */
export function allMembers(format: FileFormat): Members {
  return { $schema: TEXT, format: choice(format.name), version: NUMBER, ...format.members };
}
