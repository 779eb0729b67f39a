import type { Bridge, Events, Requests } from '../../main/ipc/contract';

const bridge = (globalThis as { espalier?: Bridge }).espalier;
const listeners = new Set<{ name: keyof Events; call: (...args: never) => unknown }>();

bridge?.listen((name, args) => {
  for (const listener of [...listeners])
    if (listener.name === name) listener.call(...(args as never));
});

export const platform = bridge?.platform;
export const isMac = platform === 'darwin';
export const interfaceZoom = () => bridge?.zoomFactor() ?? 1;

/** On macOS a click with Ctrl held is a right click, though it reports the left button. */
export const isMenuClick = ({ button, ctrlKey }: MouseEvent) => button === 2 || (isMac && ctrlKey);

/** Asks the main process. A refusal or failure is thrown, with a message fit to show. */
export async function request<Name extends keyof Requests>(
  name: Name,
  ...args: Parameters<Requests[Name]>
): Promise<ReturnType<Requests[Name]>> {
  if (!bridge) throw new Error('This page is not inside the app.');
  const reply = await bridge.request(name, args);
  if ('error' in reply) throw new Error(reply.error);
  return reply.value as ReturnType<Requests[Name]>;
}

/** Makes dropped files the sources of the next import. */
export async function offerDropped(files: readonly File[]): Promise<void> {
  const reply = await bridge?.drop(files);
  if (reply && 'error' in reply) throw new Error(reply.error);
}

/** Listens to the main process. Returns the way to stop. */
export function onHost<Name extends keyof Events>(
  name: Name,
  call: (...args: Events[Name]) => unknown,
): () => void {
  const listener = { name, call };
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Hands over this window's end of each channel that `debugger.connect` makes. */
export function onDebugPort(take: (port: MessagePort) => void): () => void {
  const hear = ({ source, data, ports: [port] }: MessageEvent) => {
    if (source === window && data === 'debug-port' && port) take(port);
  };
  window.addEventListener('message', hear);
  return () => window.removeEventListener('message', hear);
}
