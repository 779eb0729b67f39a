import { defineStore } from 'pinia';
import { computed, shallowRef } from 'vue';
import { catalogueOf } from '../../runtime/catalogue';
import type { Breakpoint, Command } from '../../runtime/debug/protocol';
import type { Remote } from '../../runtime/threads/calls';
import type { DebuggerCalls, Desk, EditorCalls } from '../debug-client/link';
import { sharePins } from '../debug-client/pins';
import { latestReports, noticesOf } from '../debug-client/reports';
import { onDebugPort, request } from '../shell/host';
import { toast } from '../ui/toasts';
import { connectPort } from '../workers/workers';

const IDLE: Desk = {
  running: false,
  origin: undefined,
  savedAs: undefined,
  games: [],
  nodeTypes: {},
  keySets: {},
  trees: {},
  setKeys: [],
};

/** What the editor window has told this one, and the way to answer. */
export const useDebugger = defineStore('debugger', () => {
  const reports = latestReports();
  const { latest } = reports;
  const desk = shallowRef(IDLE);
  const breakpoints = shallowRef<readonly Breakpoint[]>([]);
  const editor = shallowRef<Remote<EditorCalls>>();
  let port: MessagePort | undefined;
  const inbox: (() => void)[] = [];

  const send = (command: Command) => void editor.value?.send(command);

  /** However many changes came, they are drawn once. */
  function soon(change: () => void): void {
    if (inbox.push(change) === 1) setTimeout(() => inbox.splice(0).forEach((it) => it()));
  }

  const calls: DebuggerCalls = {
    showDesk: (given) => soon(() => (desk.value = given)),
    showBreakpoints: (given) => soon(() => (breakpoints.value = given)),
    showPins: sharePins((pinned) => editor.value?.setPins(pinned)),
    showReports: (given, anew) =>
      soon(() => {
        if (anew) reports.clear();
        for (const notice of noticesOf(given, latest.status)) toast(notice);
        reports.take(given);
      }),
  };

  /** The arena can do all of these, and a game says which it can. */
  const can = (ability: 'pause' | 'edit') => desk.value.game?.can.includes(ability) ?? true;

  const teamFiles = computed(() => JSON.stringify(Object.entries(desk.value.nodeTypes)));
  // By way of text, so that an equal copy of the files does not redraw every card.
  const catalogue = computed(() => catalogueOf(new Map(JSON.parse(teamFiles.value) as [])));
  const names = computed(() => new Map(latest.roster?.map(({ id, name }) => [id, name])));

  return {
    desk: computed(() => desk.value),
    can,
    /** An edit in the arena's past gives the run a new course. A game's past is only looked at. */
    takesEdits: computed(
      () => can('edit') && (!desk.value.game || latest.status?.at === latest.status?.end),
    ),
    connected: computed(() => editor.value !== undefined),
    /** The editor window's functions, once it is connected. */
    editor: () => editor.value,
    /** A function, since a store would make its own reactive copy of an object. */
    latest: () => latest,
    trees: computed(() => latest.trees ?? desk.value.trees),
    catalogue,
    guides: computed(() => catalogue.value.guides),
    names,
    breakpoints: computed(() => breakpoints.value),
    setBreakpoints(list: readonly Breakpoint[]): void {
      breakpoints.value = list;
      send({ type: 'breakpoints', breakpoints: list });
    },
    send,
    connect(): Promise<void> {
      onDebugPort((given) => {
        port?.close();
        port = given;
        editor.value = connectPort<EditorCalls>(given, calls);
      });
      return request('debugger.connect');
    },
  };
});
