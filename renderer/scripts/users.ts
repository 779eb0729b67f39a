import { fileKind, fileName, normalisePath } from '../../runtime/document/paths';
import { fileOf } from '../../runtime/project/keys/calls';
import { havingNode, teamNodes, treesWith } from '../project-index/project-search';
import { seenAt } from '../project-index/seen';
import { useCatalogue } from '../shell/catalogue';
import { useDocuments } from '../shell/documents';
import type { ScriptNames } from './suggest';

function teamNodesRunning(script: string) {
  return teamNodes().filter((node) => node.script && normalisePath(node.script) === script);
}

export function treesRunning(script: string) {
  const { types } = useCatalogue();
  const teamTypes = teamNodesRunning(script).map(({ type }) => type);
  return havingNode(treesWith([fileName(script), ...teamTypes]), (node) => {
    const signature = types.get(node.type);
    const named = signature && fileOf(node, signature, 'script');
    return teamTypes.includes(node.type) || (!!named && normalisePath(named) === script);
  });
}

/** From the trees that run a script or, until one does, from the trees that are open. */
export function namesForScript(script: string): ScriptNames {
  const documents = useDocuments();
  const running = treesRunning(script).map(({ path }) => path);
  const open = documents.paths.filter((path) => fileKind(path) === 'tree');
  const trees = (running.length > 0 ? running : open).map(seenAt);
  const keys = trees.flatMap((tree) => tree.keys);
  const distinct = (lists: readonly (readonly { name: string }[])[]) => [
    ...new Set(lists.flat().map(({ name }) => name)),
  ];
  return {
    keys: [...new Map(keys.map((key) => [`${key.type} ${key.name}`, key])).values()],
    events: distinct(trees.map((tree) => tree.events)),
    params: distinct(teamNodesRunning(script).map((node) => node.params)),
  };
}
