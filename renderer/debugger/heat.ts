import type { NodeProfile } from '../../runtime/debug/protocol';
import type { Overlays } from '../tree-view/overlays';

export const HEAT_OPTIONS = [
  { value: 'off', label: 'Status' },
  { value: 'entries', label: 'Heat: entries' },
  { value: 'seconds', label: 'Heat: time' },
] as const;

const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumFractionDigits: 1 });

/** By the square root, so that one very busy node does not leave all others cold. */
export function heatOf(
  profile: readonly NodeProfile[],
  tree: string,
  measure: 'entries' | 'seconds',
): Overlays {
  const rows = profile.filter((row) => row.node.tree === tree && row[measure] > 0);
  const most = rows.reduce((max, row) => Math.max(max, row[measure]), 0);
  const unit = measure === 'entries' ? '×' : ' s';
  return {
    heat: new Map(rows.map((row) => [row.node.node, Math.sqrt(row[measure] / most)])),
    captions: new Map(rows.map((row) => [row.node.node, compact.format(row[measure]) + unit])),
  };
}
