import { readScript } from '../../document/lua/names';
import { branchesIn, partsOf, placeOf, type Branch } from '../branch';
import type { Survey } from './survey';

const HOOK = /^OnState(?:Entry|Update|Exit)$/;
const LIKE_HOOK = /^(?:On_?State_?(?:Ent(?:ry|er)|Update|Tick|Exit)|On_?(?:Update|Tick))$/i;

/** A script with no hook does nothing and says nothing, so one that meant to have one is told. */
export function uncalledHooks(top: Branch, survey: Survey): void {
  const strays = new Map<string, string | undefined>();
  for (const part of branchesIn(top).flatMap(partsOf)) {
    if (!part.script) continue;
    const { path, source } = part.script;
    if (!strays.has(path)) strays.set(path, strayHook(source));
    const stray = strays.get(path);
    if (!stray) continue;
    survey.report.warn(
      placeOf(part),
      'hook-never-called',
      `${path} defines ${stray}, which a node never calls.`,
      'A node calls the global functions OnStateEntry, OnStateUpdate and OnStateExit. Make it one of them.',
    );
  }
}

function strayHook(source: string): string | undefined {
  const { tokens, definitions } = readScript(source);
  const named = new Map<string, number>();
  for (const { text } of tokens) named.set(text, (named.get(text) ?? 0) + 1);
  for (const { name, isLocal } of definitions) {
    if (!LIKE_HOOK.test(name) || named.get(name) !== 1 || (HOOK.test(name) && !isLocal)) continue;
    // One file may serve both an entity and a node.
    if (name === 'OnUpdate' && [...named.keys()].some((word) => HOOK.test(word))) continue;
    return `${isLocal ? 'local ' : ''}function ${name}`;
  }
  return undefined;
}
