import { own, type JsonPath } from '../../document/json/shape';
import { SUMMARY_PARAM, type TeamNode, type TeamParam } from '../../document/node-types';
import type { Problem } from '../../document/problem';
import { isDecoratorKind } from '../../document/signature';
import { isKeyType } from '../../expression/values';
import type { GameCode } from '../custom';
import type { NodeType, NodeTypes } from '../node-type';
import { isReserved } from '../reserved';
import type { ArenaPlay } from './in-arena';
import { sharedParams } from '../shared-params';
import { defaultFault, playsAsBuiltIn } from './specs';

interface Context {
  readonly file: string;
  /** Its place in that file's `nodes`. */
  readonly index: number;
  readonly builtIns: NodeTypes;
  /** Left out in a game, where what a task plays as in the arena does not matter. */
  readonly arena: ArenaPlay | undefined;
  readonly code: GameCode | undefined;
  /** The file that has defined a type of this name already. */
  readonly earlierFile: string | undefined;
}

type Note = (code: string, path: JsonPath, message: string, remedy: string) => void;

/** The built-in that a composite or decorator names, if that is one of its own kind. */
export function playedAs({ kind, playsAs }: TeamNode, builtIns: NodeTypes): NodeType | undefined {
  const model = playsAs && builtIns.get(playsAs.type);
  const fits = model && (kind === 'decorator' ? isDecoratorKind(model.kind) : model.kind === kind);
  return fits ? model : undefined;
}

/** Whether one of these built-ins keeps the name from a team's or a game's own type. */
export function isTaken(type: string, builtIns: NodeTypes): boolean {
  return builtIns.has(type) && isReserved(type);
}

export function checkTeamNode(node: TeamNode, context: Context): Problem[] {
  const { file, index, builtIns, arena, code, earlierFile } = context;
  const { type, kind, playsAs, standIn } = node;
  const problems: Problem[] = [];
  const noting =
    (severity: Problem['severity']): Note =>
    (code, at, message, remedy) =>
      problems.push({ severity, code, file, path: ['nodes', index, ...at], message, remedy });
  const [error, warn] = [noting('error'), noting('warning')];

  if (type.trim() === '') error('missing-name', ['type'], 'A type has no name.', 'Give it one.');
  else if (isTaken(type, builtIns) || earlierFile) {
    const home = earlierFile ? `defined in ${earlierFile}` : 'built in';
    error('duplicate-type', ['type'], `A type named "${type}" is already ${home}.`, 'Rename it.');
  }
  if (code && code.kind !== kind) {
    const message = `${type} is a ${kind}, but the game's code for it is a ${code.kind}.`;
    error('wrong-kind', ['kind'], message, 'Change one of the two.');
  }
  if (arena?.types.get(type)?.kind === kind && !playsAs && !node.script && !isGiven(standIn)) {
    const message = `${type} takes the place of the arena's own, so in play it is only a stand-in.`;
    const remedy = `Have it play as the arena's ${type}, or remove it and let the game load espalier/arena.nodes.json.`;
    warn('replaces-arena-node', ['type'], message, remedy);
  }
  const names = new Set<string>();
  node.params.forEach((param, at) => {
    checkParam(param, node, names, (code, path, ...words) =>
      error(code, ['params', at, ...path], ...words),
    );
    names.add(param.name);
  });

  for (const [, name] of node.summary?.matchAll(SUMMARY_PARAM) ?? []) {
    if (names.has(name!) || own(playedAs(node, builtIns)?.params ?? sharedParams(kind), name!))
      continue;
    const message = `The summary of ${type} names "${name}", which is none of its parameters.`;
    warn('unknown-param', ['summary'], message, 'Mend the name in the braces.');
  }

  const unused = playsAsBuiltIn(kind) ? (['script', 'standIn'] as const) : [];
  for (const member of unused.filter((name) => node[name])) {
    warn('unused-member', [member], `${type} is a ${kind}, so ${member} is ignored.`, 'Remove it.');
  }
  const model = playsAsBuiltIn(kind) ? playedAs(node, builtIns) : arena?.modelOf(node);
  if (playsAs && !model && playsAsBuiltIn(kind)) {
    const message = `${type} cannot play as "${playsAs.type}", which is no built-in ${kind}.`;
    error('plays-as', ['playsAs', 'type'], message, `Choose a built-in ${kind}.`);
  } else if (playsAs && !model && arena) {
    const message = `"${playsAs.type}" is no ${kind} of the arena, so playsAs is ignored.`;
    warn('unused-member', ['playsAs'], message, 'Remove it.');
  }
  for (const member of ['params', 'from'] as const) {
    for (const name of Object.keys(playsAs?.[member] ?? {})) {
      if (!model || own(model.params, name)) continue;
      const ignored = `${model.type} has no parameter "${name}", so it is ignored.`;
      warn('unknown-param', ['playsAs', member, name], ignored, 'Remove it.');
    }
  }
  for (const [name, why] of model && !playsAsBuiltIn(kind) ? arena!.faultsOf(node, model) : []) {
    const message = `${type} cannot give ${model!.type} its ${name}: ${why}.`;
    error('plays-as', ['playsAs'], message, 'Choose a parameter of a fitting type for it.');
  }
  const timing = node.params.find(({ name }) => name === standIn?.secondsFrom)?.type;
  if (standIn?.secondsFrom !== undefined && timing !== 'number' && timing !== 'int') {
    const message = `The stand-in for ${type} takes its time from "${standIn.secondsFrom}", which is none of its number parameters.`;
    error('stand-in', ['standIn', 'secondsFrom'], message, 'Choose one of them.');
  }
  if (kind === 'task' && (standIn?.seconds ?? 0) < 0) {
    const message = `The stand-in for ${type} cannot take less than no time.`;
    error('stand-in', ['standIn', 'seconds'], message, 'Make it at least 0.');
  }
  if (kind === 'condition' && standIn?.result === 'running') {
    const message = `${type} is a condition, so its stand-in cannot go on running.`;
    error('stand-in', ['standIn', 'result'], message, 'Choose success or failure.');
  }
  return problems;
}

const isGiven = (standIn: TeamNode['standIn']) => Object.keys(standIn ?? {}).length > 0;

function checkParam(param: TeamParam, node: TeamNode, taken: Set<string>, error: Note): void {
  const { name, type, min = -Infinity, max = Infinity } = param;
  const subject = `The parameter "${name}" of ${node.type}`;
  if (name.trim() === '') {
    error('missing-name', ['name'], `A parameter of ${node.type} has no name.`, 'Give it one.');
  } else if (taken.has(name)) {
    error('duplicate-param', ['name'], `${subject} is given twice.`, 'Rename or remove one.');
  } else if (name === '__proto__' || own(sharedParams(node.kind), name)) {
    const message = `${subject} has a name that every ${node.kind} has already.`;
    error('reserved-param', ['name'], message, 'Rename it.');
  }
  const fault = defaultFault(param);
  if (type === 'choice' && !param.options?.length) {
    error('no-options', ['options'], `${subject} has nothing to choose from.`, 'Add its options.');
  } else if (type === 'enum' && (!param.of || isKeyType(param.of))) {
    error('bad-param-type', ['of'], `${subject} names no enum.`, 'Put its name in "of".');
  } else if (type === 'list' && ['', 'list', 'enum', 'entity'].includes(param.of ?? '')) {
    const remedy = 'Put an enum\'s name in "of", or a key type other than list and entity.';
    error('bad-param-type', ['of'], `${subject} needs a type for its items.`, remedy);
  } else if ((type === 'number' || type === 'int') && min > max) {
    error('empty-range', ['min'], `${subject} has its min above its max.`, 'Change one of them.');
  } else if (fault) {
    const message = `${subject} has a default that does not fit.`;
    error('bad-default', ['default'], message, `It must be ${fault}.`);
  }
}
