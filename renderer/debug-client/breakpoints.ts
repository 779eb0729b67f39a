import type { Breakpoint, NodeTrigger } from '../../runtime/debug/protocol';
import { toast } from '../ui/toasts';

/** The nodes of a tree that carry a breakpoint which is switched on. */
export function markedIn(breakpoints: readonly Breakpoint[], tree: string): Set<string> {
  return new Set(
    breakpoints.flatMap((it) =>
      it.on !== 'change' && it.tree === tree && !it.disabled ? it.node : [],
    ),
  );
}

export type Spot =
  | { readonly on: NodeTrigger; readonly tree: string; readonly node: string }
  | { readonly on: 'change'; readonly key: string };

function isAt(breakpoint: Breakpoint, spot: Spot): boolean {
  return Object.entries(spot).every(([name, value]) => breakpoint[name as 'on'] === value);
}

export function hasBreakpoint(breakpoints: readonly Breakpoint[], spot: Spot): boolean {
  return breakpoints.some((it) => isAt(it, spot));
}

export function toggled(breakpoints: readonly Breakpoint[], spot: Spot): readonly Breakpoint[] {
  return hasBreakpoint(breakpoints, spot)
    ? breakpoints.filter((it) => !isAt(it, spot))
    : [...breakpoints, { id: crypto.randomUUID(), ...spot }];
}

export function removeAll(
  breakpoints: readonly Breakpoint[],
  set: (breakpoints: readonly Breakpoint[]) => unknown,
): void {
  set([]);
  toast('Removed all breakpoints.', { action: { label: 'Undo', run: () => set(breakpoints) } });
}
