import { INSTRUCTION_NAMES, operandOf } from '../../expression/program';
import { typedOf } from '../../expression/values';
import { ArgVerifier } from '../../linker/verify-args';
import * as is from './check-parts';
import { KEY_ROLES } from './events';
import { MAX_BREAKPOINTS, MAX_LISTED_AGENTS, NODE_TRIGGERS } from './messages';
import type { FeedCommand, FeedCondition } from './messages';

const { whole, text, listOf, map, oneOf, optional } = is;

const agents = map({ agents: listOf(whole, MAX_LISTED_AGENTS) });
const nothing: is.Check = () => {};

/**
 * A condition's code will run on agents' memory, so it is verified against its keys, as a pack's
 * code is.
 */
const condition: is.Check = (data) => {
  listOf(map({ name: text, role: oneOf(KEY_ROLES) }))(data.get('keys'));
  const { keys } = data.value as FeedCondition;
  for (const form of data.get('forms').list()) {
    const types = is.keyTypes(form.get('types'));
    form.get('types').must(types.length === keys.length, 'as long as the keys');
    const expression = form.maybe('expression');
    if (!expression) continue;
    const typed = keys.map(({ name, role }, i) => {
      return { name, role: role === 'key' ? undefined : role, ...(types[i] && typedOf(types[i])) };
    });
    new ArgVerifier(typed).expression(expression);
    const { code } = (form.value as FeedCondition['forms'][number]).expression!;
    for (const [name, operand] of code) {
      const readsKey = operandOf(INSTRUCTION_NAMES.indexOf(name)) === 'key';
      expression.must(!readsKey || types[operand as number], 'code for keys that have types');
    }
  }
};

const breakpoint: is.Check = (data) => {
  map({ id: text, agent: optional(text), condition: optional(condition) })(data);
  const on = data.get('on').oneOf([...NODE_TRIGGERS, 'change']);
  map(on === 'change' ? { key: text } : { tree: text, node: text })(data);
};

const COMMANDS: Record<FeedCommand['type'], is.Check> = {
  start: map({ version: is.versionOf('editor'), has: listOf(text) }),
  watch: agents,
  survey: agents,
  breakpoints: map({ breakpoints: listOf(breakpoint, MAX_BREAKPOINTS) }),
  ask: (data) =>
    data.get('for').oneOf(['tasks', 'memory', 'bystanders']) !== 'tasks' || agents(data),
  pause: nothing,
  resume: nothing,
  step: nothing,
  ready: nothing,
  bye: map({ reason: text }),
  set: map({ agent: whole, key: text, value: optional(is.value), all: optional(is.bool) }),
  send: map({ agent: whole, event: text }),
  force: map({ agent: whole, node: whole, result: oneOf(['success', 'failure']) }),
  load: map({ bytes: is.bytes }),
};

const check = is.byType('command', COMMANDS);

/** Throws unless decoded data has the form of a command. */
export function checkCommand(data: unknown): FeedCommand {
  check(data);
  return data as FeedCommand;
}
