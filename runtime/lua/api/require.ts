import { folderOf, normalisePath } from '../../document/paths';
import type { Interpreter } from '../interpreter';
import type { ScriptTexts } from '../script-texts';
import { NIL } from '../vm/c-api';

/**
 * A module runs once for each instance that asks, among that instance's globals. So it sees the
 * right `Blackboard`, and its variables are no more shared between agents than a script's own.
 */
export function defineRequire(lua: Interpreter): void {
  const { vm } = lua;
  const { stack, c } = vm;
  const loading: { id: number; path: string }[] = [];

  vm.define('require', () => {
    const instance = lua.current;
    const name = stack.string(1, "a script's name");
    const path = resolve(name, vm.locate()?.file ?? instance.path, lua.around.scripts);
    const kept = instance.modules?.get(path);
    if (kept !== undefined) return stack.pushKept(kept.ref);

    const chain = [instance, ...loading].filter(({ id }) => id === instance.id).map((x) => x.path);
    if (chain.includes(path)) {
      throw new Error(`These scripts require each other: ${[...chain, path].join(' > ')}.`);
    }
    const failure = lua.chunks.push(path);
    if (failure) throw new Error(failure.message);
    stack.pushKept(instance.environment);
    loading.push({ id: instance.id, path });
    const { L } = stack;
    try {
      c.lua_callk(L, 1, 1, 0, 0);
    } finally {
      loading.pop();
    }
    stack.L = L;
    if (stack.type(-1) === NIL) stack.pushBoolean(true);
    stack.pushCopy(-1);
    const module = { ref: stack.keep(), text: lua.around.scripts.get(path)! };
    instance.modules = new Map(instance.modules).set(path, module);
    return 1;
  });
}

/** Where `require` looks: from the project folder, and then from the folder of the script that asks. */
export function requiredPaths(name: string, from: string): string[] {
  const stem = name.replace(/\.lua$/, '');
  const file = `${/[/\\]/.test(stem) ? stem : stem.replaceAll('.', '/')}.lua`;
  const beside = folderOf(from) === '' ? file : `${folderOf(from)}/${file}`;
  return [...new Set([file, beside].flatMap((path) => normalisePath(path) ?? []))];
}

function resolve(name: string, from: string, scripts: ScriptTexts): string {
  const tried = requiredPaths(name, from);
  const found = tried.find((path) => scripts.get(path) !== undefined);
  if (found !== undefined) return found;
  const where = tried.length > 0 ? `There is no ${tried.join(' or ')}` : 'That lies outside it';
  throw new Error(`require finds only the project's own scripts, and not "${name}". ${where}.`);
}
