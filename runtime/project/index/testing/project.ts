import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { catalogueOf } from '../../../catalogue';
import { fileKind, movedPath } from '../../../document/paths';
import { ProjectService } from '../service';

const FORMATS = {
  tree: 'tree',
  keySet: 'keys',
  scene: 'scene',
  scenario: 'scenario',
  nodeTypes: 'nodes',
};

/** A file's text from its members, or from a tree's top node. */
export function textOf(path, contents) {
  if (typeof contents === 'string') return contents;
  const members = contents.type ? { root: contents } : contents;
  return JSON.stringify({ format: `espalier-${FORMATS[fileKind(path)]}`, version: 1, ...members });
}

/** A project in memory, to which plans can be applied. */
export function projectOf(files) {
  const service = new ProjectService(catalogueOf);
  const set = (path, contents) =>
    service.set(path, contents === undefined ? undefined : textOf(path, contents));
  for (const [path, contents] of Object.entries(files)) set(path, contents);
  const { files: held } = service.index;
  const found = new Map();
  return {
    set,
    held,
    get around() {
      return service.index.surroundings;
    },
    ask: service.ask.bind(service),
    get: (path) => service.index.documentAt(path),
    texts: () =>
      Object.fromEntries(
        held
          .paths()
          .sort()
          .map((path) => [path, held.text(path)]),
      ),
    problems() {
      for (const [path, problems] of service.checker.check()) found.set(path, problems);
      return [...found.values()].flat();
    },
    refactor(refactoring) {
      const plan = service.ask('plan', refactoring);
      if (plan.refusal) throw new Error(plan.refusal);
      for (const { path, after } of plan.edits) set(path, after);
      for (const path of plan.move ? held.paths() : []) {
        const text = held.text(path);
        set(path, undefined);
        set(movedPath(path, plan.move), text);
      }
      return plan;
    },
  };
}

export function sampleProject() {
  const root = join(import.meta.dirname, '../../../../assets/sample');
  const paths = readdirSync(root, { recursive: true, encoding: 'utf8' }).map((it) =>
    it.replaceAll('\\', '/'),
  );
  return projectOf(
    Object.fromEntries(
      paths.filter(fileKind).map((it) => [it, readFileSync(join(root, it), 'utf8')]),
    ),
  );
}

/** Each hit as "path: label: tag". */
export const linesOf = (files) =>
  files.flatMap(({ path, hits }) =>
    hits.map(({ label, tag }) => [path, label, tag].filter(Boolean).join(': ')),
  );

export const sceneWith = (tree, values = {}, more = {}) => ({
  entities: [{ name: 'Bot', position: [0, 0], behaviourTree: { tree, values }, ...more }],
});
