import { FileCode, FlaskConical, KeyRound, Map, Network, Puzzle, Settings } from '@lucide/vue';
import type { Component } from 'vue';
import { fileKind, type FileKind } from '../../runtime/document/paths';

export const FILE_KINDS: Readonly<Record<FileKind, { title: string; icon: Component }>> = {
  tree: { title: 'Behaviour tree', icon: Network },
  keySet: { title: 'Key set', icon: KeyRound },
  script: { title: 'Script', icon: FileCode },
  scene: { title: 'Scene', icon: Map },
  scenario: { title: 'Scenario', icon: FlaskConical },
  nodeTypes: { title: 'Node types', icon: Puzzle },
  project: { title: 'Project settings', icon: Settings },
};

export function kindOf(path: string): (typeof FILE_KINDS)[FileKind] {
  return FILE_KINDS[fileKind(path) ?? 'project'];
}
