import { conflictProblems } from '../document/conflicts';
import type { NodeTypesDocument } from '../document/node-types';
import { fileStem } from '../document/paths';
import { hasErrors, type Problem } from '../document/problem';
import type { Target } from '../document/project-file';
import { btcppFiles, paletteFile } from './btcpp/files';
import type { Element } from './shared/element';
import type { ProjectView } from './shared/format';
import { restore } from './shared/origin';
import { writeXml } from './shared/write-xml';
import { EXPORTERS, writeAs, type WrittenTree } from './targets';
import { writeYaml } from './vxbt/yaml';

export interface OutFile {
  /** Relative, with forward slashes. */
  readonly path: string;
  readonly text: string;
}

export interface Exported {
  /** The tree's own file first. None when the problems hold an error. */
  readonly files: readonly OutFile[];
  readonly problems: readonly Problem[];
}

/**
 * Exports a tree with the subtrees that it needs. As `one` file, that holds them where the format
 * can; as `many`, each tree goes back to a file such as it came from.
 */
export function exportTree(
  view: ProjectView,
  path: string,
  target: Target,
  layout: 'one' | 'many',
): Exported {
  // Writers remember what they work out by the view, which must not outlast this export.
  const project = { ...view };
  const format = EXPORTERS[target];
  const main = project.tree(path)!;
  const written = new Map<string, WrittenTree>();
  const notes = new Map<string, Problem>();

  /** These trees and all that they call, each before its callees. */
  function reach(paths: readonly string[]): WrittenTree[] {
    const waiting = new Set(paths);
    for (const each of waiting) {
      if (!written.has(each)) {
        written.set(each, writeAs(target, project, each, main));
      }
      const { calls } = written.get(each)!.writer;
      const isHeld = target === 'btcpp' || layout === 'many';
      for (const [called, node] of calls) {
        if (isHeld && project.tree(called)) waiting.add(called);
        else
          notes.set(
            `${each}\n${called}`,
            leftOut(each, node.id, called, project.tree(called) && format.title),
          );
      }
    }
    return [...waiting].map((each) => written.get(each)!);
  }

  const tops: [path: string, top: Element][] =
    target === 'btcpp'
      ? btcppFiles(project, path, layout, reach)
      : reach([path]).map(({ writer, top }) => [
          fileStem(writer.path) + format.ending,
          restore(top, target)!,
        ]);
  const conflicts = [...written.values()].flatMap(({ writer }) =>
    conflictProblems(writer.path, writer.tree),
  );
  const problems = [
    ...conflicts,
    ...[...written.values()].flatMap(({ writer }) => writer.problems),
    ...notes.values(),
  ];
  const clash = tops.find(([name], index) => tops.findIndex(([other]) => other === name) < index);
  if (clash) {
    const message = `Two of the trees would both be written as ${clash[0]}.`;
    problems.push({
      severity: 'error',
      code: 'not-exportable',
      file: path,
      message,
      remedy: 'Rename one of them.',
    });
  }
  if (hasErrors(problems)) return { files: [], problems };
  return { files: tops.map(([name, top]) => ({ path: name, text: print(target, top) })), problems };
}

function leftOut(file: string, node: string, called: string, format: string | undefined): Problem {
  const [message, remedy] = format
    ? [
        `A ${format} file holds one tree, so ${called} is not in it.`,
        'Export that too, or export to a folder.',
      ]
    : [
        `The tree "${called}" is missing, so only the call is exported.`,
        'The game must supply it.',
      ];
  return { severity: 'warning', code: 'subtree-left-out', file, node, message, remedy };
}

/** A file of node types as a palette for Groot. */
export function exportPalette(
  project: ProjectView,
  path: string,
  document: NodeTypesDocument,
): Exported {
  const [name, top] = paletteFile(project, path, document);
  return { files: [{ path: name, text: print('btcpp', top) }], problems: [] };
}

function print(target: Target, top: Element): string {
  if (target === 'vxbt') return writeYaml(top);
  if (target === 'btcpp') return `<?xml version="1.0" encoding="UTF-8"?>\n${writeXml(top, '  ')}`;
  return writeXml(top, target === 'cryengine' ? '\t' : '    ');
}
