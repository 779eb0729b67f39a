import { ARENA, ARENA_GUIDES } from './arena/nodes/list';
import { luaGuides } from './lua/guides';
import { luaNodes } from './lua/nodes';
import { BUILT_IN_GUIDES, BUILT_IN_TYPES } from './nodes/built-in';
import type { Guides } from './nodes/guide';
import type { NodeType, NodeTypes } from './nodes/node-type';
import { teamGuides } from './nodes/team/guides';
import { sharedParams } from './nodes/shared-params';
import { arenaPlay } from './nodes/team/in-arena';
import { teamTypes, type TeamFiles, type TeamTypes } from './nodes/team/types';

/** Every node type that the app and the command line know, with its words. */
export interface Catalogue {
  readonly types: NodeTypes;
  readonly guides: Guides;
}

/** What a game has too, and so what a team's composite or decorator may play as. */
const SHIPPED: NodeTypes = new Map(
  [...BUILT_IN_TYPES, ...luaNodes.nodes].map((type) => [type.type, type]),
);

export const BUILT_IN: Catalogue = {
  types: new Map([...SHIPPED, ...ARENA]),
  guides: new Map(
    [...BUILT_IN_GUIDES, ...luaGuides, ...ARENA_GUIDES].map((guide) => [guide.node.type, guide]),
  ),
};

/** Edits write out a type's default transitions in order to change them, so those count as fixed. */
function withTeamParams(type: NodeType): NodeType {
  const shared = sharedParams(type.kind);
  const teamParams = Object.entries(type.params).flatMap(([name, spec]) =>
    Object.hasOwn(shared, name) || spec.type === 'transitions' ? [] : name,
  );
  return { ...type, teamParams };
}

/** The built-in types and then the team's own, with what is wrong in the team's files. */
export function catalogueOf(
  files: TeamFiles,
): Catalogue & Pick<TeamTypes, 'definitions' | 'problems'> {
  const defined = teamTypes(files, SHIPPED, {
    scripted: luaNodes.scripted,
    arena: arenaPlay(ARENA),
  });
  const types = new Map([...defined.types].map(([name, type]) => [name, withTeamParams(type)]));
  const team = { ...defined, types };
  const guides = teamGuides(team, BUILT_IN.guides).map((it) => [it.node.type, it] as const);
  return {
    types: new Map([...BUILT_IN.types, ...team.types]),
    guides: new Map([...BUILT_IN.guides, ...guides]),
    definitions: team.definitions,
    problems: team.problems,
  };
}
