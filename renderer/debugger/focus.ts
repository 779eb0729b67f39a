import { defineStore } from 'pinia';
import { computed, shallowRef, watch, watchEffect } from 'vue';
import type { Mark, Moment, NodeRef, Phrase } from '../../runtime/debug/protocol';
import { findNode } from '../../runtime/project/edit/places';
import { usePins } from '../debug-client/pins';
import { request } from '../shell/host';
import { remembered } from '../shell/remembered';
import { toast } from '../ui/toasts';
import { useDebugger } from './store';
import { useAddedAgents } from './timeline/added';

/** One use of a tree. With no `calls`, whichever use is running. */
export type TreeUse = Omit<NodeRef, 'node'>;

const sameUse = (a: TreeUse | undefined, b: TreeUse | undefined) =>
  a?.tree === b?.tree && a?.calls?.join('\n') === b?.calls?.join('\n');

/** What the user is looking at: a tree, a node in it, a key, a stretch of time. */
export const useFocus = defineStore('focus', () => {
  const debug = useDebugger();
  const latest = debug.latest();
  const [added, pins] = [useAddedAgents(), usePins()];
  /** While there is none, the view follows the running task, into and out of subtrees. */
  const pinned = shallowRef<TreeUse>();
  /** The abort that was gone to. For as long as the run stands there, the view is of the tree that has its node. */
  const abort = shallowRef<TreeUse & { readonly at: number }>();
  const selected = shallowRef<NodeRef>();
  const key = shallowRef<{ readonly name: string }>();
  /** A saved run's own script, which the project may not have. */
  const script = shallowRef<{ readonly path: string; readonly line?: number }>();
  const listed = shallowRef<readonly number[]>([]);
  const span = remembered('debugger.span', 30);
  const heat = shallowRef<'off' | 'entries' | 'seconds'>('off');

  const top = computed(() => latest.agent?.scopes[0]?.tree ?? Object.keys(debug.trees)[0]);
  const aborted = computed(() => {
    const { value } = abort;
    const isThere = value && value.at === latest.status?.at && !latest.status.playing;
    return isThere && latest.agent?.scopes.some((it) => sameUse(it, value)) ? value : undefined;
  });
  const shown = computed<TreeUse | undefined>((before) => {
    const own = top.value === undefined ? undefined : { tree: top.value, calls: [] };
    // Between two passes of a tree nothing runs, which is no reason to leave a subtree.
    const resting = latest.agent?.scopes.find((scope) => sameUse(scope, before));
    const wanted = [pinned.value, aborted.value, latest.agent?.current, resting, own].find(
      (use) => use && Object.hasOwn(debug.trees, use.tree),
    );
    return sameUse(wanted, before) ? before : wanted && { tree: wanted.tree, calls: wanted.calls };
  });
  const node = computed(() => {
    const ref = selected.value;
    const isThere = ref && sameUse(ref, shown.value) && findNode(debug.trees[ref.tree]!, ref.node);
    return isThere ? ref : undefined;
  });

  watch(top, (now, before) => {
    if (now !== undefined && before !== undefined) pinned.value = selected.value = undefined;
  });
  // A stop at an event shows that event's node, wherever the user had wandered.
  watch(
    () => latest.status?.event !== undefined && `${latest.status.at} ${latest.status.event}`,
    (atEvent) => atEvent && (pinned.value = undefined),
  );
  watchEffect(() => {
    const interest = {
      agents: listed.value,
      node: node.value,
      key: key.value?.name,
      span: span.value,
      added: added.ids,
      plotted: pins.names,
    };
    if (debug.connected) debug.send({ type: 'attend', interest });
  });

  // A scenario's failure opens on the node or the key that it is about, once the run stands there.
  watch(
    () => latest.agent && debug.desk.failed && JSON.stringify(debug.desk.failed),
    (isThere) => {
      const { node: about, key: name } = (isThere && debug.desk.failed) || {};
      if (about && top.value) select({ tree: about.tree ?? top.value, node: about.node });
      if (name) key.value = { name };
    },
    { flush: 'post' },
  );

  function select(ref: NodeRef | undefined): void {
    selected.value = ref;
    if (ref) pinned.value = { tree: ref.tree, calls: ref.calls };
  }

  function openInEditor(path: string, place?: { node?: string; line?: number }) {
    const { savedAs } = debug.desk;
    if (savedAs && Object.hasOwn(latest.scripts ?? {}, path)) {
      return (script.value = { path, line: place?.line });
    }
    if (savedAs) toast(`This is the project's own ${path}. The one in "${savedAs}" may differ.`);
    return request('editor.show', path, place);
  }

  function visit({ moment, node }: Pick<Mark, 'moment' | 'node'>, agent?: number): void {
    abort.value = node && { tree: node.tree, calls: node.calls, at: moment.at };
    if (node) pinned.value = undefined;
    debug.send({ type: 'seek', ...moment, agent });
  }

  const seek = (moment: Moment, agent?: number) => visit({ moment }, agent);

  return {
    top,
    shown,
    pinned,
    /** The selected node, if it is in the tree on show. */
    node,
    /** Replaced each time that a key is asked for. */
    key,
    script,
    listed,
    span,
    heat,
    select,
    seek,
    /** Goes to a mark of the timeline. */
    visit,
    openInEditor,
    follow(link: Exclude<Phrase, string>): unknown {
      if ('node' in link) return select(link.node);
      if ('key' in link) return (key.value = { name: link.key });
      if ('moment' in link) return seek(link.moment);
      return openInEditor(link.script, { line: link.line });
    },
  };
});
