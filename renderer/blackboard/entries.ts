import { computed, inject, nextTick, provide, shallowRef, type InjectionKey } from 'vue';
import { seenBy } from '../../runtime/document/seen';
import { nodeLabel } from '../../runtime/nodes/guide';
import * as declarations from '../../runtime/project/keys/declarations';
import type { Declarations } from '../../runtime/project/keys/declarations';
import { addEnum } from '../../runtime/project/keys/enums';
import type { NameKind } from '../../runtime/project/keys/mentions';
import { dropFromPresets } from '../../runtime/project/keys/overrides';
import type { Use } from '../../runtime/project/keys/uses';
import type { TreeEditing } from '../forms/tree-editing';
import { listed } from '../forms/wording';
import { toast } from '../ui/toasts';
import { renameWhereverUsed } from './other-files';

/** A key, event or timestamp, declared or not. */
export interface Entry {
  readonly of: NameKind;
  readonly name: string;
}

export type Entries = ReturnType<typeof entriesOf>;

const ENTRIES: InjectionKey<Entries> = Symbol('blackboard entries');

export const isEntry = (a: Entry | undefined, b: Entry) => a?.of === b.of && a.name === b.name;

function entriesOf(editing: TreeEditing) {
  const opened = shallowRef<Entry>();
  const hovered = shallowRef<Entry>();
  /** The entry whose name is to take the focus. */
  const naming = shallowRef<Entry>();
  const openedEnum = shallowRef<string>();
  /** The enum, or the place of its option, that is to take the focus. */
  const namingEnum = shallowRef<{ name: string; option?: number }>();

  const usesOf = ({ of, name }: Entry) => editing.uses[of].get(name) ?? [];
  const userLabel = ({ by }: Use) =>
    by.kind === 'node' ? nodeLabel(by.node, editing.guides) : `${by.kind} ${by.name}`;

  async function add<K extends NameKind>(of: K, declaration: Declarations[K]): Promise<void> {
    editing.edit(`Add ${of}`, (tree) => declarations.declare(tree, of, declaration));
    if (of !== 'key') opened.value = { of, name: declaration.name };
    await nextTick();
    naming.value = { of, name: declaration.name };
  }

  function renameEntry(entry: Entry, to: string): void {
    const { of } = entry;
    void renameWhereverUsed(editing.path, editing.surroundings, entry, to);
    for (const held of [opened, hovered]) {
      if (isEntry(held.value, entry)) held.value = { of, name: to };
    }
  }

  function remove(entry: Entry): void {
    const { of, name } = entry;
    editing.edit(`Delete ${of} ${name}`, (tree) => {
      const rest = declarations.undeclare(tree, of, name);
      const isGone = !seenBy(rest, editing.surroundings.keySetAt).keys.some(
        (it) => it.name === name,
      );
      return of === 'key' && isGone ? dropFromPresets(rest, name) : rest;
    });
    const users = [...new Set(usesOf(entry).map(userLabel))];
    hovered.value = undefined;
    opened.value = users.length > 0 ? entry : undefined;
    if (users.length > 0) toast(`Deleted "${name}". It is still used by ${listed(users)}.`);
  }

  return {
    opened,
    hovered,
    naming,
    openedEnum,
    namingEnum,
    /** Whose users the canvas marks. */
    lookedAt: computed(() => hovered.value ?? opened.value),
    add,
    addEnum(name: string, focusOn: 'name' | 'option' = 'option'): void {
      editing.edit(`Add enum ${name}`, (tree) => addEnum(tree, name));
      openedEnum.value = name;
      namingEnum.value = { name, option: focusOn === 'name' ? undefined : 0 };
    },
    rename: renameEntry,
    remove,
    amend<K extends NameKind>(of: K, name: string, members: Partial<Declarations[K]>): void {
      editing.edit(`Change ${of} ${name}`, (tree) => declarations.amend(tree, of, name, members));
    },
    move({ of, name }: Entry, by: number): void {
      editing.edit(`Move ${of} ${name}`, (tree) =>
        declarations.moveDeclaration(tree, of, name, by),
      );
    },
  };
}

export function provideEntries(editing: TreeEditing): Entries {
  const entries = entriesOf(editing);
  provide(ENTRIES, entries);
  return entries;
}

export function useEntries(): Entries {
  return inject(ENTRIES)!;
}
