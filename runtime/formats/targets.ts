import type { Problem } from '../document/problem';
import type { Target } from '../document/project-file';
import type { TreeDocument } from '../document/tree';
import type { ProjectFiles } from '../project/check/project-files';
import { behaviourtree } from './behaviourtree/write';
import { btcpp } from './btcpp/write';
import { cryengine } from './cryengine/write';
import { elementsIn, realAttrs } from './shared/element';
import { flatTrees, reportUnflattened } from './shared/flatten';
import type { Exporter, ProjectView } from './shared/format';
import { reportLeftOut } from './shared/left-out';
import type { Written } from './shared/origin';
import { TreeWriter } from './shared/tree-writer';
import { fitsXml, isXmlName } from './shared/write-xml';
import { vxbt } from './vxbt/write';

export const EXPORTERS: Readonly<Record<Target, Exporter>> = {
  behaviourtree,
  vxbt,
  cryengine,
  btcpp,
};

export function viewOf(files: ProjectFiles): ProjectView {
  const { types, definitions } = files.catalogue();
  const sources = {
    tree: (path: string) => files.get('tree', path),
    keySet: (path: string) => files.get('keySet', path),
  };
  return {
    types,
    definitions,
    sources,
    tree: flatTrees(sources),
    treePaths: () => files.paths('tree'),
  };
}

export interface WrittenTree {
  readonly writer: TreeWriter;
  readonly top: Written;
}

/** One tree as the target's elements, before anything of its origin is put back. */
export function writeAs(
  target: Target,
  project: ProjectView,
  path: string,
  main?: TreeDocument,
): WrittenTree {
  const writer = new TreeWriter(EXPORTERS[target], project, path, project.tree(path)!, main);
  reportUnflattened(writer);
  const top = writer.format.write(writer);
  for (const each of target === 'vxbt' ? [] : (elementsIn(top) as Iterable<Written>)) {
    const at = each.owner && 'id' in each.owner ? (each.owner as never) : [];
    const attrs = realAttrs(each);
    const badName = [each.tag, ...attrs.map(([name]) => name)].find((name) => !isXmlName(name));
    if (badName !== undefined) {
      writer.report(
        'error',
        at,
        `XML cannot hold the name "${badName}".`,
        'Rename it, with only letters, digits and underscores.',
      );
    }
    if (!attrs.every(([, value]) => fitsXml(value))) {
      writer.report('error', at, 'XML cannot hold a control character in this text.', 'Remove it.');
    }
  }
  reportLeftOut(writer, writer.document, top);
  return { writer, top };
}

/** What keeps a tree from being exported to its project's target. */
export function targetProblems(files: ProjectFiles, path: string, target: Target): Problem[] {
  return writeAs(target, viewOf(files), path).writer.problems.filter(
    ({ severity }) => severity === 'error',
  );
}
