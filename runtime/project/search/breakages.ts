import type { Declaring } from '../../document/key-set';
import { fileKind } from '../../document/paths';
import { gather, type FileHits, type Hit } from '../index/hits';
import { visitFile } from '../index/in-file';
import { belongsToTrees, KeyReach, ownersOf } from '../index/key-reach';
import type { ProjectIndex } from '../index/project-index';
import { usageAt } from '../index/usages';
import { declarationsOf } from '../keys/declarations';
import { NAME_KINDS, type NameKind } from '../keys/mentions';
import { newProblems } from '../refactor/new-problems';

type Texts = ReadonlyMap<string, string>;

/** The places that would be at fault once the files have these texts, by path. */
export function breakages(index: ProjectIndex, texts: Texts): FileHits[] {
  const problems = new Map(newProblems(index, texts).map(({ path, hits }) => [path, hits]));
  const uses = new Map<string, Hit[]>();
  for (const [path, use] of usesLeftBehind(index, texts)) {
    if (problems.get(path)?.some((problem) => liesIn(problem, use))) continue;
    if (!uses.get(path)?.push(use)) uses.set(path, [use]);
  }
  const hitsIn = (path: string) => [...(problems.get(path) ?? []), ...(uses.get(path) ?? [])];
  return [...gather([...problems.keys(), ...uses.keys()], hitsIn).files];
}

const liesIn = (inner: Hit, { node, member }: Hit) =>
  inner.node === node && member?.every((step, at) => inner.member?.[at] === step);

/**
 * The places in other files that would go on using a name which these texts no longer declare. A
 * check lets most of them pass, since a script or a subtree may bring a name of its own.
 */
function usesLeftBehind(index: ProjectIndex, texts: Texts) {
  const found: [path: string, use: Hit][] = [];
  const rewritten = new Map(
    Array.from(texts, ([path, text]) => [
      path,
      index.files.parse(fileKind(path)!, path, text).document,
    ]),
  );
  for (const of of NAME_KINDS) {
    for (const [name, declarers] of namesDropped(index, rewritten, of)) {
      const reach = new KeyReach(index, name, of);
      const sharing = new Set<string>();
      for (const path of belongsToTrees(of) ? declarers : [])
        if (!sharing.has(path)) for (const tree of reach.filesSharing(path)) sharing.add(tree);

      for (const path of index.filesNaming(of, name)) {
        const document = rewritten.get(path) ?? index.documentAt(path);
        if (declarers.includes(path) || document === undefined) continue;
        const mayMeanAny = !belongsToTrees(of) || fileKind(path) === 'script';
        visitFile(path, document, index.setting, (use) => {
          if (use.of !== of || use.name !== name) return undefined;
          if (mayMeanAny || ownersOf(index, path, use).some((owner) => sharing.has(owner)))
            found.push([path, { ...usageAt(index, use), tag: 'keeps the old name' }]);
          return undefined;
        });
      }
    }
  }
  return found;
}

/** Each name that a rewritten tree or key set no longer declares, with the paths of those files. */
function namesDropped(index: ProjectIndex, rewritten: ReadonlyMap<string, unknown>, of: NameKind) {
  const dropped = new Map<string, string[]>();
  for (const [path, after] of rewritten) {
    const before = index.declaringAt(path);
    if (!before || !after) continue;
    const kept = new Set(declarationsOf(after as Declaring, of).map(({ name }) => name));
    for (const { name } of declarationsOf(before, of))
      if (!kept.has(name) && !dropped.get(name)?.push(path)) dropped.set(name, [path]);
  }
  return dropped;
}
