import { MAX_LEVELS } from '../limits';
import type { Problem } from '../problem';
import { rewritesAfter, type FileFormat, type FormatOf } from './format';
import { spellingOf } from './kept-number';
import { describeShape, fits, isObject, optionFor, own } from './shape';
import type { JsonObject, JsonPath, Members, Shape } from './shape';

/** With no `document`, the problems say why. */
export interface Loaded<T> {
  document?: T;
  problems: Problem[];
}

/**
 * Lists and objects inside each other. It bounds every recursion over a document, and leaves room
 * for a tree of twice the levels that compile, so that one which grew too deep can still be mended.
 */
export const MAX_NESTING = 4 * MAX_LEVELS + 16;

export const TOO_DEEP = {
  code: 'too-deep',
  message: `This is nested too deeply: a tree may have ${MAX_LEVELS} levels.`,
  remedy: 'Flatten it.',
} as const;

const MAX_PROBLEMS = 50;

/** Checks parsed JSON strictly, and migrates it. The document is a copy, with defaults filled in. */
export function loadJson<T>(file: string, json: unknown, format: FormatOf<T>): Loaded<T> {
  const problems: Problem[] = [];
  const path: (string | number)[] = [];

  function refuse(code: string, message: string, remedy: string): undefined {
    if (problems.length < MAX_PROBLEMS) {
      problems.push({ severity: 'error', code, file, path: [...path], message, remedy });
    }
  }

  function loadAt(step: string | number, value: unknown, shape: Shape): unknown {
    path.push(step);
    const loaded = load(value, shape);
    path.pop();
    return loaded;
  }

  function load(value: unknown, shape: Shape): unknown {
    if (problems.length >= MAX_PROBLEMS) return undefined;
    if (path.length > MAX_NESTING) return refuse(TOO_DEEP.code, TOO_DEEP.message, TOO_DEEP.remedy);
    if (value === undefined || !fits(value, shape)) {
      const [name, wanted] = [describePath(path), describeShape(shape)];
      return value === undefined
        ? refuse('missing-member', `${name} is missing.`, `Add it, as ${wanted}.`)
        : refuse('wrong-shape', `${name} cannot be ${describeValue(value)}.`, `Write ${wanted}.`);
    }
    switch (shape.is) {
      case 'either':
        return load(value, optionFor(value, shape.shapes)!);
      case 'list':
        return Array.from(value as unknown[], (item, index) => loadAt(index, item, shape.of));
      case 'map':
        return Object.fromEntries(
          Object.entries(value as JsonObject).map(([key, it]) => [key, loadAt(key, it, shape.of)]),
        );
      case 'object':
        return loadMembers(value as JsonObject, shape.members);
      default:
        return value;
    }
  }

  function loadMembers(value: JsonObject, members: Members): JsonObject {
    const copy = { ...value };
    for (const name in members) {
      const member = members[name]!;
      const given = own(value, name) === undefined ? member.default : value[name];
      if (given !== undefined || member.required) copy[name] = loadAt(name, given, member);
    }
    return copy;
  }

  const fault = headerFault(json, format);
  if (fault) return { problems: [{ severity: 'error', file, ...fault }] };
  let latest = json as JsonObject;
  for (const migration of rewritesAfter(format, latest.version as number)) {
    const older = loadMembers(latest, migration.from);
    if (problems.length > 0) return { problems };
    latest = migration.rewrite(older);
  }
  const document = loadMembers({ ...latest, version: format.version }, format.members) as T;
  return problems.length > 0 ? { problems } : { document, problems };
}

function headerFault(
  json: unknown,
  { name, version, noun }: FileFormat,
): Omit<Problem, 'severity' | 'file'> | undefined {
  if (!isObject(json) || json.format !== name) {
    let found = `it is ${describeValue(json)}`;
    if (isObject(json)) {
      found = 'format' in json ? `its format is ${describeValue(json.format)}` : 'it has no format';
    }
    return {
      code: 'wrong-format',
      path: ['format'],
      message: `This is not ${noun}: ${found}.`,
      remedy: `It must be an object that starts { "format": "${name}", "version": ${version} }.`,
    };
  }
  if (Number.isInteger(json.version) && (json.version as number) >= 1) {
    if ((json.version as number) <= version) return undefined;
    return {
      code: 'newer-version',
      path: ['version'],
      message: `This is version ${json.version as number} of "${name}", and this Espalier reads version ${version}.`,
      remedy: 'Update Espalier.',
    };
  }
  return {
    code: 'wrong-version',
    path: ['version'],
    message: `The version ${'version' in json ? `cannot be ${describeValue(json.version)}` : 'is missing'}.`,
    remedy: `Write "version": ${version}.`,
  };
}

/** The last few steps of a path, such as `children[2].type`, in quotes. */
export function describePath(path: JsonPath): string {
  const from = path.slice(0, -1).findLastIndex((step) => typeof step === 'string');
  const steps = path.slice(typeof path.at(-1) === 'number' ? -2 : Math.max(from, 0));
  const text = steps.map((step) => (typeof step === 'number' ? `[${step}]` : `.${step}`)).join('');
  return `"${shorten(text.replace(/^\./, ''))}"`;
}

export function describeValue(value: unknown): string {
  if (Array.isArray(value)) {
    const isShort = value.length <= 4 && value.every((item) => typeof item !== 'object' || !item);
    return isShort ? `[${value.map(describeValue).join(', ')}]` : 'a list';
  }
  if (isObject(value)) return 'an object';
  return typeof value === 'string'
    ? JSON.stringify(shorten(value))
    : (spellingOf(value) ?? String(value));
}

function shorten(text: string): string {
  return text.length > 60 ? `${text.slice(0, 59)}…` : text;
}
