import { computed, watch } from 'vue';
import type { NativeMenuItem } from '../../../main/ipc/contract';
import { shortcutsOf, useCommands, type Command } from '../commands';
import { request } from '../host';
import { MENUS } from './command';
import { acceleratorOf } from './shortcuts';

/** Keeps the window's menu bar in step with the table of commands. */
export function feedNativeMenu(): void {
  const commands = useCommands();

  function itemFor(command: Command): NativeMenuItem {
    const [shortcut] = shortcutsOf(command);
    return {
      id: command.id,
      label: command.title,
      accelerator: shortcut && acceleratorOf(shortcut),
      enabled: Boolean(command.inText) || commands.isEnabled(command.id),
      checked: command.checked?.(),
    };
  }

  function itemsFor(group: readonly Command[]): NativeMenuItem[] {
    return [...Map.groupBy(group, (command) => command.menu?.[2] ?? command)].map(([key, inner]) =>
      typeof key === 'string' ? { label: key, items: inner.map(itemFor) } : itemFor(key),
    );
  }

  const menus = computed(() =>
    MENUS.flatMap((label): NativeMenuItem[] => {
      const listed = commands.all.filter((command) => command.menu?.[0] === label);
      const groups = [...Map.groupBy(listed, (command) => command.menu![1])];
      const items = groups
        .sort(([a], [b]) => a - b)
        .flatMap(([, group]) => [null, ...itemsFor(group)])
        .slice(1);
      return items.length > 0 ? [{ label, items }] : [];
    }),
  );

  watch(
    () => JSON.stringify(menus.value),
    () => request('window.setMenu', menus.value),
    { immediate: true, flush: 'post' },
  );
}
