import { catalogueOf } from '../../../catalogue';
import { conflictsIn } from '../../../document/conflicts';
import { ProjectFiles } from '../../check/project-files';
import { settle } from '../settle';
import { kindOfText, mergeVersions, versionCodec } from '../versions';

export const fileOf = (format, members) =>
  JSON.stringify({ format: `espalier-${format}`, version: 1, ...members });

/** Merges the texts of a file as the command does, in a project with these types of the team's. */
export function mergerWith(...nodes) {
  const files = new ProjectFiles(catalogueOf);
  files.set('team.nodes.json', fileOf('nodes', { nodes }));
  const { types, guides } = files.catalogue();
  const codecs = new Map();
  function codecFor(text) {
    const kind = kindOfText(text);
    if (!codecs.has(kind)) codecs.set(kind, versionCodec(files, kind, types));
    return codecs.get(kind);
  }
  const read = (text) => codecFor(text).read('file', text);

  function readBack(document) {
    const text = codecFor(`"format": "${document.format}"`).write(document);
    const { document: result, problems } = files.parse(kindOfText(text), 'result', text);
    if (!result) throw new Error(problems[0].message);
    return result;
  }

  /** The result, as it reads back from its text. */
  function merge(base, ours, theirs) {
    const versions = { base: read(base), ours: read(ours), theirs: read(theirs) };
    return readBack(mergeVersions(versions, types));
  }

  /** With every conflict settled one way, as it reads back from its text. */
  function settled(document, choice) {
    const [conflict] = conflictsIn(document);
    if (conflict) return settled(settle(document, conflict, choice, types), choice);
    return readBack(document);
  }
  return { files, types, guides, read, merge, settled };
}
