import { readScript } from '../../document/lua/names';
import type { Mention } from './mentions';

/**
 * The keys and events that a script names in plain text. A name that it works out is not seen, and
 * a key on another entity's blackboard belongs to that entity's tree.
 */
export function mentionsInScript(text: string): Mention[] {
  const mentions = new Map<string, Mention>();
  for (const { of, role, type, string, isElsewhere } of readScript(text).uses) {
    if ((of !== 'key' && of !== 'event') || !string?.text || string.isOpen || isElsewhere) continue;
    const access = role === 'writes' || role === 'clears' ? 'write' : 'read';
    mentions.set(`${of} ${access} ${type} ${string.text}`, { of, name: string.text, access, type });
  }
  return [...mentions.values()];
}
