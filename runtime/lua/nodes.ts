import { normalisePath } from '../document/paths';
import type { NodeSignature } from '../document/signature';
import type { NodeType, Site } from '../nodes/node-type';
import type { Plugin } from '../nodes/plugin';
import { CONDITION_PARAMS, SERVICE_PARAMS } from '../nodes/shared-params';
import { scriptedCondition, scriptedService, scriptedTask } from './behaviours';
import { checkScript } from './check';
import { ScriptParams } from './params';

/**
 * A task, condition or service that a script implements: the one at `script`, or else the one that
 * its `script` parameter names.
 */
export function scriptedNode(signature: NodeSignature, script?: string): NodeType {
  const { kind, params } = signature;
  const behaviour =
    kind === 'task' ? scriptedTask : kind === 'service' ? scriptedService : scriptedCondition;
  const build = (args: Readonly<Record<string, unknown>>, site: Site) =>
    behaviour({
      path: script === undefined ? (args.script as string) : (normalisePath(script) ?? script),
      params: new ScriptParams(params, args, site),
    });
  return { ...signature, script, build } as NodeType;
}

export const luaTask = scriptedNode({
  type: 'LuaTask',
  kind: 'task',
  traits: { failsByDesign: true },
  params: { script: { type: 'script', role: 'task' } },
});

export const luaService = scriptedNode({
  type: 'LuaService',
  kind: 'service',
  params: { script: { type: 'script', role: 'service' }, ...SERVICE_PARAMS },
});

export const luaCondition = scriptedNode({
  type: 'LuaCondition',
  kind: 'condition',
  params: {
    script: { type: 'script', role: 'condition' },
    reads: { type: 'keys' },
    ...CONDITION_PARAMS,
  },
});

/** For `library.use`: the Lua nodes, and scripts as the implementation of a team's own types. */
export const luaNodes: Plugin = {
  name: 'lua',
  nodes: [luaTask, luaService, luaCondition],
  scripted: scriptedNode,
  checkScript,
};
