import type { Template } from '../../engine/template';

/**
 * The agent that a debugger opens on: the first of the largest tree, since the very first agent of a
 * scene or a game may be a mere helper.
 */
export function mainAgentOf<Agent>(
  agents: readonly Agent[],
  templateOf: (agent: Agent) => Template,
): Agent | undefined {
  const sizes = agents.map((agent) => templateOf(agent).nodes.length);
  return agents[sizes.indexOf(sizes.reduce((most, size) => Math.max(most, size), 0))];
}
