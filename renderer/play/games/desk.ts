import type { ShownGame } from '../../../runtime/debug/games/messages';
import { emptyNodeTypes } from '../../../runtime/document/node-types';
import type { Desk } from '../../debug-client/link';
import { useDocuments } from '../../shell/documents';
import { useProject } from '../../shell/project';

/** Under this name the debugger has the game's node types that the project lacks. */
const GAME_TYPES = 'the game.nodes.json';

/** What the debugger needs of the project while it shows a game. */
export function gameDesk(game: ShownGame): Omit<Desk, 'games'> {
  const [project, documents] = [useProject(), useDocuments()];
  function all<Kind extends 'keySet' | 'nodeTypes'>(kind: Kind) {
    const files = project.filesOf(kind).flatMap((path) => {
      const document = documents.get(kind, path);
      return document ? [[path, document] as const] : [];
    });
    return Object.fromEntries(files);
  }
  const keySets = all('keySet');
  return {
    running: true,
    origin: game.name,
    savedAs: game.state === 'recording' ? game.name : undefined,
    game,
    nodeTypes: {
      ...all('nodeTypes'),
      [GAME_TYPES]: { ...emptyNodeTypes(), nodes: game.nodeTypes },
    },
    keySets,
    trees: {},
    setKeys: Object.values(keySets).flatMap((it) => it.keys.map(({ name }) => name)),
  };
}
