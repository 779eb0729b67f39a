import { Bug, MapPin, Swords, Trash2, UserPlus, Volume2 } from '@lucide/vue';
import { ROW, type Frame } from '../../runtime/arena/frame';
import type { ArenaInput } from '../../runtime/arena/input';
import type { Point } from '../../runtime/document/tree';
import { rowOf } from '../arena-view/drawing/rows';
import type { RunAccess } from '../debug-client/run-access';
import { request } from '../shell/host';
import type { MenuEntry } from '../ui/menu';

const DAMAGE = 25;
const MOST_KINDS = 20;

/** To the centimetre, which keeps a recorded scenario readable. */
export function rounded([x, y]: Point): Point {
  return [Math.round(x * 100) / 100, Math.round(y * 100) / 100];
}

/** What can be done at a spot of the floor, and to the entity there. */
export function arenaMenu(
  run: RunAccess,
  frame: Frame,
  spot: Point,
  entity: number | undefined,
): MenuEntry[] {
  const position = rounded(spot);
  const giving = (input: Exclude<ArenaInput, { type: 'reload' }>) => () => run.give(input);
  const kinds = (run.latest.scene?.entities ?? []).filter((it) => it.behaviourTree?.tree);
  const trees = new Map(kinds.toReversed().map((kind) => [kind.behaviourTree!.tree, kind.name]));
  const spawns = [...trees.values()].reverse().slice(0, MOST_KINDS);
  const spawn = (like?: string) => giving({ type: 'spawn', like, position });
  const here: MenuEntry[] = [
    {
      label: 'Spawn agent here',
      icon: UserPlus,
      disabled: spawns.length === 0,
      ...(spawns.length > 1
        ? { items: spawns.map((name) => ({ label: `Like ${name}`, run: spawn(name) })) }
        : { run: spawn() }),
    },
    {
      label: 'Put the Player here',
      icon: MapPin,
      disabled: frame.player < 0,
      run: giving({ type: 'place', entity: frame.player, position }),
    },
    { label: 'Make a noise here', icon: Volume2, run: giving({ type: 'noise', position }) },
  ];
  if (entity === undefined) return here;

  const row = rowOf(frame, entity);
  function debug() {
    run.watch(entity!);
    return request('debugger.open');
  }
  return [
    { label: 'Debug', icon: Bug, disabled: frame.entities[row + ROW.agent]! < 0, run: debug },
    {
      label: `Deal ${DAMAGE} damage`,
      icon: Swords,
      disabled: frame.entities[row + ROW.health]! < 0,
      run: giving({ type: 'damage', entity, amount: DAMAGE }),
    },
    { label: 'Remove', icon: Trash2, run: giving({ type: 'remove', entity }) },
    'separator',
    ...here,
  ];
}
