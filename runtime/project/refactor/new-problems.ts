import type { Problem } from '../../document/problem';
import { ProjectChecker } from '../check/checker';
import { findNode } from '../edit/places';
import { gather, hitAt, type FileHits } from '../index/hits';
import type { ProjectIndex } from '../index/project-index';

const placeOf = ({ file, code, node, path }: Problem) => JSON.stringify([file, code, node, path]);

/** The problems that these texts would bring to their files, and to the files that use those. */
export function newProblems(index: ProjectIndex, texts: ReadonlyMap<string, string>): FileHits[] {
  const { files } = index;
  const reached = index.filesUsing(texts.keys());
  if (reached.size === 0) return [];

  const checker = new ProjectChecker(files.catalogueOf);
  for (const path of files.paths()) checker.set(path, () => files.text(path) ?? '');
  const known = new Set([...checker.check([...reached]).values()].flat().map(placeOf));
  for (const [path, text] of texts) checker.set(path, text);
  const found = checker.check([...reached]);

  const { guides } = files.catalogue();
  const listed = gather(found.keys(), (path) => {
    const tree = files.get('tree', path);
    return found
      .get(path)!
      .filter((problem) => !known.has(placeOf(problem)))
      .map(({ node: id, path: member, line, message, severity }) => {
        const node = tree && id !== undefined ? findNode(tree, id) : undefined;
        return hitAt({ node, member, line: node ? undefined : line }, guides, {
          parts: [message],
          tag: severity,
        });
      });
  });
  return [...listed.files];
}
