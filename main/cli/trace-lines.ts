import { addressOf, type NodeInfo } from '../../runtime/engine/template';
import type { Fault, Happening, LogEntry } from '../../runtime/engine/trace';

// The members of `espalier run --trace` lines, after `step` and `agent`. Each is a promise.

function place(node: NodeInfo | undefined) {
  return { tree: node?.tree, node: node?.id, via: node?.via && addressOf(node.via) };
}

/** Nothing for what is not shown. Logs and errors come by `logLine` and `errorLine`. */
export function traceLine(happening: Happening, allNodes: boolean): object | undefined {
  const { event } = happening;
  switch (happening.event) {
    case 'enter':
    case 'exit': {
      if (!allNodes && happening.node.kind !== 'task') return undefined;
      const status = 'status' in happening ? happening.status : undefined;
      return { event, ...place(happening.node), status };
    }
    case 'service':
      return { event, ...place(happening.node) };
    case 'write': {
      const { role, key, value } = happening;
      if (role !== 'key') return undefined;
      if (value === undefined) return { event, key, value: null, unset: true };
      return { event, key, value: spelt(value) };
    }
    case 'event':
    case 'signal':
      return { event, name: happening.name };
    default:
      return allNodes ? reasonLine(happening) : undefined;
  }
}

function reasonLine(happening: Happening): object | undefined {
  const { event } = happening;
  switch (happening.event) {
    case 'refuse':
      return { event, ...place(happening.node) };
    case 'abort': {
      const { node, reason, by, keys } = happening;
      return { event, ...place(node), reason, by: by?.id, keys };
    }
    case 'transition': {
      const { node, to, trigger, cause } = happening;
      return { event, ...place(node), to, [trigger]: cause };
    }
    case 'scores': {
      const scores = happening.children.map(({ score }) => spelt(score));
      return { event, ...place(happening.node), scores };
    }
    case 'hold':
      return { event, ...place(happening.node), holding: happening.holding };
    case 'wait':
      return { event, ...place(happening.node), keys: happening.keys };
    case 'token':
      return { event, ...place(happening.node), holders: happening.holders };
    default:
      return undefined;
  }
}

export function logLine({ message, level, file, line }: LogEntry): object {
  return { event: 'log', message, level: level === 'info' ? undefined : level, file, line };
}

export function errorLine({ node, message, file, line }: Fault): object {
  return { event: 'error', ...place(node), message, file, line };
}

/** JSON would turn NaN and the infinities into null. */
function spelt(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(spelt);
  return typeof value === 'number' && !Number.isFinite(value) ? String(value) : value;
}
