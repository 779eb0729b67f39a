import { readScript, type NameUse } from '../../document/lua/names';
import { requiredPaths } from '../../lua/api/require';
import type { Mention } from './mentions';

export type ScriptAt = (path: string) => string | undefined;

/**
 * The names that a script uses, by the file that spells them: itself or a module that it requires.
 * A key on another entity's blackboard is left out, since it belongs to that entity's tree.
 */
export function usesInScript(start: string, scriptAt: ScriptAt): Map<string, NameUse[]> {
  const found = new Map<string, NameUse[]>([[start, []]]);
  for (const [path, uses] of found) {
    for (const use of readScript(scriptAt(path) ?? '').uses) {
      if (use.isElsewhere || use.string?.isOpen) continue;
      uses.push(use);
      if (use.of !== 'module' || !use.string) continue;
      const module = requiredPaths(use.string.text, path).find((it) => scriptAt(it) !== undefined);
      if (module !== undefined && !found.has(module)) found.set(module, []);
    }
  }
  return found;
}

/** The keys and events among a script's uses, each once. A name that it works out is not seen. */
export function mentionsAmong(uses: readonly NameUse[]): Mention[] {
  const mentions = new Map<string, Mention>();
  for (const { of, role, type, string } of uses) {
    if ((of !== 'key' && of !== 'event') || !string?.text) continue;
    const access = role === 'writes' || role === 'clears' ? 'write' : 'read';
    mentions.set(`${of} ${access} ${type} ${string.text}`, { of, name: string.text, access, type });
  }
  return [...mentions.values()];
}
