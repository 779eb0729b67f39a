import { presetsOfTrees } from '../../arena/presets';
import type { ScenarioDocument } from '../../arena/scenarios/scenario';
import type { SceneDocument } from '../../arena/scene';
import type { Declaring, KeyDeclaration } from '../../document/key-set';
import { fileKind, fileName, normalisePath } from '../../document/paths';
import type { Problem } from '../../document/problem';
import { seenBy } from '../../document/seen';
import { KEY_TYPES } from '../../expression/values';
import { amend } from '../keys/declarations';
import { inheritingFrom, newClash, using } from '../keys/sets';
import { meant, respelling, seenIn, setting, surroundingsOf } from './fix';
import type { Fix, FixContext, Fixer } from './fix';
import { changeAt, valueAt } from './members';

const MOST_SETS = 3;

/** For each key set that declares a name, and that the problem's file can use with no clash. */
export function usingSetsWith(
  list: 'keys' | 'enums',
  name: string,
  { file }: Problem,
  document: unknown,
  context: FixContext,
): Fix[] {
  const { keySetAt } = surroundingsOf(context);
  const seen = seenBy(document as Declaring, keySetAt, file);
  const withSet = (it: unknown, set: string) => using(it as Declaring, [set], keySetAt);
  return context.paths
    .filter((set) => keySetAt(set)?.[list]?.some((it) => it.name === name))
    .filter((set) => set !== file && !seen.sets.includes(set))
    .filter((set) => !newClash(seen, seenBy(withSet(document, set), keySetAt, file)))
    .slice(0, MOST_SETS)
    .map((set) => ({
      title: `Use ${fileName(set)}, which has “${name}”`,
      path: file,
      change: (it) => withSet(it, set),
    }));
}

const namesOf = (list: readonly { name: string }[]) => list.map(({ name }) => name);

const changingTo = (problem: Problem, given: unknown, names: readonly string[]) =>
  meant(String(given), names).map((name) => setting(`Change to “${name}”`, problem, name));

/** Two sets that clash are the fault of the file that uses both, where there is nothing to remove. */
const duplicate: Fixer = (problem, document, context) => {
  const [list] = problem.path ?? [];
  if (list === 'uses') return [];
  const removal = setting('Remove the second declaration', problem, undefined);
  if (list !== 'keys' && list !== 'enums') return [removal];
  const { keySetAt } = surroundingsOf(context);
  const name = valueAt(document, { path: [...problem.path!, 'name'] });
  const home = seenIn(document, context)[list].find((it) => it.name === name)?.file;
  if (!home) return [removal];
  // With no sets the file's own declarations are the ones that are seen.
  const inheriting = (it: unknown) =>
    inheritingFrom(it as Declaring, home, { before: undefined, after: keySetAt });
  if ('fault' in inheriting(document)) return [removal];
  const change = (it: unknown) => {
    const result = inheriting(it);
    return 'document' in result ? result.document : it;
  };
  return [{ title: `Inherit from ${fileName(home)} instead`, path: problem.file, change }, removal];
};

/** In `values` or a preset. */
const unknownKey: Fixer = (problem, document, context) => {
  const [list, ...rest] = problem.path ?? [];
  if (list !== 'values' && list !== 'presets') return [];
  const [name, { keys }] = [String(rest.at(-1)), seenIn(document, context)];
  if (list === 'values' && keys.some((key) => key.name === name && key.file === '')) {
    const value = valueAt(document, problem) as KeyDeclaration['value'];
    const change = (it: unknown) =>
      amend(changeAt(it, problem, () => undefined) as Declaring, 'key', name, { value });
    return [{ title: 'Give the value where the key is declared', path: problem.file, change }];
  }
  return [
    ...usingSetsWith('keys', name, problem, document, context),
    ...respelling(problem, document, meant(name, namesOf(keys))),
  ];
};

const missingEnum: Fixer = (problem, document, context) => {
  const name = String(valueAt(document, problem));
  const isList = valueAt(document, { path: [...problem.path!.slice(0, -1), 'type'] }) === 'list';
  const known = [...namesOf(seenIn(document, context).enums), ...(isList ? KEY_TYPES : [])];
  return [
    ...usingSetsWith('enums', name, problem, document, context),
    ...changingTo(problem, name, known),
  ];
};

/** In a scene's component, or in a scenario. */
const unknownPreset: Fixer = (problem, document, context) => {
  const { treeAt, keySetAt } = surroundingsOf(context);
  const played = normalisePath((document as ScenarioDocument).scene ?? '') ?? '';
  const scene =
    fileKind(played) === 'scene' && (context.documentAt(played) as SceneDocument | undefined);
  const trees =
    fileKind(problem.file) === 'scene'
      ? [valueAt(document, { path: [...problem.path!.slice(0, -2), 'tree'] })]
      : scene
        ? scene.entities.map((it) => it.behaviourTree?.tree)
        : [played];
  const paths = trees.filter((it) => typeof it === 'string');
  const known = presetsOfTrees(paths, { tree: treeAt, keySet: keySetAt });
  const name = String(valueAt(document, problem));
  return [...changingTo(problem, name, known), setting(`Remove “${name}”`, problem, undefined)];
};

/** A starting value or a preset's that is almost an option. */
const misspeltOption: Fixer = (problem, document, context) => {
  const { node, path = [] } = problem;
  const [list] = path;
  if (node !== undefined || !['keys', 'values', 'presets'].includes(String(list))) return [];
  const name = list === 'keys' ? (document as Declaring).keys[Number(path[1])]?.name : path.at(-1);
  const key = seenIn(document, context).keys.find((it) => it.name === name);
  return key?.type === 'enum' && key.enum
    ? changingTo(problem, valueAt(document, problem), key.enum.options)
    : [];
};

export const KEY_SET_FIXERS: Readonly<Record<string, Fixer>> = {
  'duplicate-key': duplicate,
  'duplicate-enum': duplicate,
  'duplicate-event': duplicate,
  'duplicate-timestamp': duplicate,
  'duplicate-preset': duplicate,
  'unknown-key': unknownKey,
  'missing-enum': missingEnum,
  'unknown-preset': unknownPreset,
  'key-value': misspeltOption,
  'key-set-cycle': (problem) => [setting('Stop using it here', problem, undefined)],
  'local-key': (problem) => [setting('Make it shared', problem, undefined)],
  'empty-range'({ file, path = [] }) {
    const swap = (key: unknown) => {
      const { min, max } = key as KeyDeclaration;
      return { ...(key as KeyDeclaration), min: max, max: min };
    };
    const change = (it: unknown) => changeAt(it, { path: path.slice(0, -1) }, swap);
    return [{ title: 'Swap min and max', path: file, change }];
  },
};
