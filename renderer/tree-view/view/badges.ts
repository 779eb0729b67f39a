import {
  Ban,
  Check,
  CircleAlert,
  CircleDashed,
  Contrast,
  ChevronDown,
  Eye,
  Minus,
  Move,
  Pencil,
  Play,
  Plus,
  TriangleAlert,
  X,
  Zap,
} from '@lucide/vue';
import type { Component } from 'vue';
import type { NodeStatus } from '../../../runtime/debug/protocol';
import type { Marks } from '../overlays';

/** A mark at the edge of a node. Each has a glyph and words, so none depends on its colour. */
export interface Badge {
  readonly glyph: Component;
  readonly label: string;
  /** Its classes in card.css. */
  readonly tone: string;
}

export const STATUS_BADGES: Readonly<Record<NodeStatus, Badge>> = {
  running: { glyph: Play, label: 'Running', tone: 'solid running' },
  path: { glyph: ChevronDown, label: 'On the active path', tone: 'solid path' },
  success: { glyph: Check, label: 'Succeeded', tone: 'success' },
  failure: { glyph: X, label: 'Failed', tone: 'failure' },
  aborted: { glyph: Zap, label: 'Aborted', tone: 'aborted' },
  refused: { glyph: Ban, label: 'Refused', tone: 'refused' },
};

const COVERAGE = {
  covered: { glyph: Check, label: 'Covered', tone: 'covered' },
  partial: { glyph: Contrast, label: 'Partly covered', tone: 'partial' },
  missed: { glyph: CircleDashed, label: 'Never ran', tone: 'missed' },
};

export const CHANGE_BADGES = {
  added: { glyph: Plus, label: 'Added', tone: 'solid added' },
  removed: { glyph: Minus, label: 'Removed', tone: 'solid removed' },
  moved: { glyph: Move, label: 'Moved', tone: 'solid moved' },
  changed: { glyph: Pencil, label: 'Changed', tone: 'solid changed' },
};

const READS = { glyph: Eye, label: 'Reads the key', tone: 'solid access' };
const WRITES = { glyph: Pencil, label: 'Writes the key', tone: 'solid access' };
const ACCESS = { read: [READS], write: [WRITES], both: [READS, WRITES] };

export function badgesOf({
  access,
  change,
  coverage,
  status,
  severity,
  problemText,
}: Marks): Badge[] {
  const badges: Badge[] = access ? [...ACCESS[access]] : [];
  if (change) badges.push(CHANGE_BADGES[change]);
  if (coverage) badges.push(COVERAGE[coverage]);
  if (status) badges.push(STATUS_BADGES[status]);
  if (severity) {
    const [glyph, word] =
      severity === 'error' ? [CircleAlert, 'Error'] : [TriangleAlert, 'Warning'];
    badges.push({ glyph, label: `${word}: ${problemText}`, tone: `solid ${severity}` });
  }
  return badges;
}
