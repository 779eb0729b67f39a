import { defineStore } from 'pinia';
import { computed, shallowRef } from 'vue';
import { catalogueOf } from '../../runtime/catalogue';
import type { Breakpoint } from '../../runtime/debug/protocol';
import type { Desk, ToDebugger, ToEditor } from '../debug-client/link';
import { latestReports, noticesOf } from '../debug-client/reports';
import { saveRun } from '../debug-client/run-files';
import { onDebugPort, request } from '../shell/host';
import { toast } from '../ui/toasts';

const IDLE: Desk = {
  running: false,
  origin: undefined,
  savedAs: undefined,
  nodeTypes: {},
  trees: {},
};

/** What the editor window has told this one, and the way to answer. */
export const useDebugger = defineStore('debugger', () => {
  const reports = latestReports();
  const { latest } = reports;
  const desk = shallowRef(IDLE);
  const breakpoints = shallowRef<readonly Breakpoint[]>([]);
  const port = shallowRef<MessagePort>();
  let inbox: ToDebugger[] = [];

  const send = (message: ToEditor) => port.value?.postMessage(message);

  function take(message: ToDebugger): void {
    if (message.type === 'desk') desk.value = message.desk;
    else if (message.type === 'breakpoints') breakpoints.value = message.breakpoints;
    else if (message.type === 'recorded') void saveRun(message.run);
    else {
      if (message.anew) reports.clear();
      for (const notice of noticesOf(message.reports, latest.status)) toast(notice);
      reports.take(message.reports);
    }
  }

  /** However many messages came, they are drawn once. */
  function receive({ data }: MessageEvent<ToDebugger>): void {
    if (inbox.push(data) > 1) return;
    setTimeout(() => {
      const messages = inbox;
      inbox = [];
      messages.forEach(take);
    });
  }

  const teamFiles = computed(() => JSON.stringify(Object.entries(desk.value.nodeTypes)));
  const names = computed(() => new Map(latest.roster?.map(({ id, name }) => [id, name])));

  return {
    desk: computed(() => desk.value),
    connected: computed(() => port.value !== undefined),
    /** A function, since a store would make its own reactive copy of an object. */
    latest: () => latest,
    trees: computed(() => latest.trees ?? desk.value.trees),
    // By way of text, so that an equal copy of the files does not redraw every card.
    guides: computed(() => catalogueOf(new Map(JSON.parse(teamFiles.value) as [])).guides),
    names,
    breakpoints: computed(() => breakpoints.value),
    setBreakpoints(list: readonly Breakpoint[]): void {
      breakpoints.value = list;
      send({ type: 'breakpoints', breakpoints: list });
    },
    send,
    connect(): Promise<void> {
      onDebugPort((given) => {
        port.value?.close();
        given.onmessage = receive;
        port.value = given;
      });
      return request('debugger.connect');
    },
  };
});
