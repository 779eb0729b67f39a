import { componentOf, type SceneDocument, type SceneEntity } from '../../../runtime/arena/scene';
import type { Option } from '../../ui/option';

/** A picker lists this many of a spawner's copies. */
const MOST_COPIES = 1000;

/** The entities that are in play at the start, by name. With `groups`, teams and spawners too. */
export function entityOptions(
  scene: SceneDocument | undefined,
  {
    only = () => true,
    groups = false,
  }: { only?: (entity: SceneEntity) => unknown; groups?: boolean } = {},
): Option[] {
  const entities = scene?.entities.filter(only) ?? [];
  const taken = new Set(scene?.entities.map(({ name }) => name));
  const option = (name: string, detail?: string) => ({ value: name, label: name, detail });
  const teams = [...new Set(entities.flatMap(({ team }) => team || []))].map((team) =>
    option(team, 'team'),
  );
  const copies: Option[] = [];
  for (const entity of entities.filter((it) => it.spawner)) {
    const last = copies.length + Math.min(MOST_COPIES, componentOf(entity, 'spawner').count);
    for (let serial = 1; copies.length < last; serial++) {
      if (!taken.has(`${entity.name} ${serial}`)) copies.push(option(`${entity.name} ${serial}`));
    }
  }
  const own = entities.flatMap(({ name, spawner }) =>
    !spawner ? option(name) : groups ? option(name, 'all copies') : [],
  );
  return [...own, ...(groups ? teams : []), ...copies];
}
