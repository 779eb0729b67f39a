import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createArena } from '../../arena/arena';
import { scheduleOf, setupOf } from '../../arena/scenarios/run-scenario';
import { catalogueOf } from '../../catalogue';
import { findingsOf } from '../../debug/explain/findings';
import { surveyOf } from '../../debug/play/survey-run';
import { plainText } from '../../debug/protocol';
import { fileKind } from '../../document/paths';
import { ProblemError } from '../../document/problem';
import { ProjectChecker } from '../check/checker';
import { setParams } from '../edit/update';
import { fixesFor } from '../fixes/fixes';

const SAMPLE = join(import.meta.dirname, '../../../assets/sample');
const TEXTS = new Map(
  readdirSync(SAMPLE, { recursive: true })
    .map((path) => path.replaceAll('\\', '/'))
    .filter((path) => fileKind(path))
    .map((path) => [path, readFileSync(join(SAMPLE, path), 'utf8')]),
);

export const samplePaths = (kind) => [...TEXTS.keys()].filter((path) => fileKind(path) === kind);

/** The node, entity, key or preset of a file's JSON that has this id or name. */
function find(json, id) {
  if (json?.id === id || (json?.name === id && !json.id)) return json;
  return Object.values(typeof json === 'object' ? (json ?? {}) : {})
    .map((it) => find(it, id))
    .find(Boolean);
}

/** The sample with some files changed. A change is a new text, or a function that is given `find` and the JSON. */
export function planted(changes = {}) {
  const checker = new ProjectChecker(catalogueOf);
  const { files } = checker;
  for (const [path, text] of TEXTS) checker.set(path, text);
  for (const [path, change] of Object.entries(changes)) {
    const json = typeof change === 'string' ? undefined : JSON.parse(TEXTS.get(path));
    if (json) change((id) => find(json, id), json);
    checker.set(path, json ? JSON.stringify(json) : change);
  }
  const known = new Map();
  const documentAt = (path) => files.get(fileKind(path), path);
  const edit = (path, change) =>
    checker.set(path, files.write(fileKind(path), change(documentAt(path))));

  function problems() {
    for (const [path, list] of checker.check()) known.set(path, list);
    return [...known.values()].flat();
  }

  /** Plays a scene or a scenario. */
  function findings(path, seconds, { seed = 1, presets } = {}) {
    const all = (kind) => Object.fromEntries(files.all(kind));
    const sources = { trees: all('tree'), keySets: all('keySet'), scripts: all('script') };
    const scenario = files.get('scenario', path);
    const scene = files.get('scene', scenario?.scene ?? path);
    const setup = scenario ? setupOf({ scenario, scene, sources }) : { scene, sources, presets };
    const { types, guides } = files.catalogue();
    const { arena, problems } = createArena({ ...setup, seed }, { types });
    if (!arena) throw new ProblemError(problems);
    const { feed, recording } = surveyOf(arena, guides);
    const inputs = scenario ? scheduleOf(scenario) : [];
    for (let step = 0; step < seconds * 60; step++) {
      while (inputs[0]?.step === step) arena.apply(inputs.shift().input);
      arena.step();
      feed.stepped();
    }
    const found = findingsOf(recording);
    arena.dispose();
    return found.map((it) => ({ ...it, text: `${it.kind}: ${plainText(it.sentence)}` }));
  }

  return {
    problems,
    findings,
    warnings: () => problems().map(({ code, message }) => `${code}: ${message}`),
    /** Applies the first fix of the first problem, and gives its title. */
    mendProblem() {
      const context = { signatures: files.catalogue().types, paths: files.paths(), documentAt };
      const [{ title, path, change }] = fixesFor(problems()[0], context);
      edit(path, change);
      return title;
    },
    mendFinding({ fix: { title, node, params } }) {
      edit(node.tree, (tree) => setParams(tree, [node.node], params));
      return title;
    },
  };
}
