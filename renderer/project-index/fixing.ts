import { Lightbulb } from '@lucide/vue';
import { fileKind } from '../../runtime/document/paths';
import type { Problem } from '../../runtime/document/problem';
import { scriptTemplate } from '../../runtime/lua/templates';
import type { Fix, FixContext } from '../../runtime/project/fixes/fix';
import { fixesFor, fixesForNode } from '../../runtime/project/fixes/fixes';
import { useCatalogue } from '../shell/catalogue';
import { useDocuments } from '../shell/documents';
import { useFeatures } from '../shell/features';
import { useProblems } from '../shell/problems';
import { useProject } from '../shell/project';
import { useSelection } from '../shell/selection';
import { useTabs } from '../shell/tabs';
import { showMenu, type MenuEntry } from '../ui/menu';

const known = new WeakMap<Problem, { from: readonly unknown[]; fixes: readonly Fix[] }>();

const contextNow = (): FixContext => ({
  signatures: useCatalogue().types,
  paths: useProject().files,
  documentAt: useDocuments().documentAt,
});

export function fixesOf(problem: Problem): readonly Fix[] {
  const context = contextNow();
  const from = [context.documentAt(problem.file), context.paths, context.signatures];
  if (!known.get(problem)?.from.every((it, at) => it === from[at])) {
    known.set(problem, { from, fixes: fixesFor(problem, context) });
  }
  return known.get(problem)!.fixes;
}

/** An edit like any other: it shows in the file's tab, unsaved, and undoes as one step. */
export async function applyFix(fix: Fix): Promise<void> {
  const { path, title } = fix;
  if ('change' in fix) useDocuments().edit(path, title, fix.change);
  else {
    const { codec, templates = [] } = useFeatures().editorFor(path)!;
    const { role } = fix.create;
    await useProject().create(
      path,
      role ? scriptTemplate(role) : codec.write(templates[0]!.create(path)),
    );
  }
  useTabs().open(path);
}

export function fixMenu(fixes: readonly Fix[]): MenuEntry[] {
  return fixes.map((fix) => ({ label: fix.title, icon: Lightbulb, run: () => applyFix(fix) }));
}

/** For the problems of the selected node. */
export function fixesAtHand(): readonly Fix[] {
  const { active = '' } = useTabs();
  const [id, second] = fileKind(active) === 'tree' ? useSelection().of(active) : [];
  if (id === undefined || second !== undefined) return [];
  return fixesForNode(useProblems().ofNode(active, id), contextNow());
}

export function offerFixesAtHand(): void {
  const box = document
    .querySelector('[data-editor] [role=treeitem][aria-selected=true]:not([inert] *)')
    ?.getBoundingClientRect();
  showMenu(
    box ? { x: box.left, y: box.bottom + 4 } : { x: innerWidth / 2, y: innerHeight / 3 },
    fixMenu(fixesAtHand()),
  );
}
