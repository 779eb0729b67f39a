const LOCAL_HOST = /^(localhost|.+\.localhost|127(\.\d+){3}|\[::1\])$/;

/**
 * Whether a WebSocket's `Origin` is a page from this computer. Only browsers send one. "null" is refused,
 * since any site can have that by sandboxing a frame.
 */
export function isLocalOrigin(origin: string | undefined): boolean {
  if (origin === undefined || origin === 'file://') return true;
  return URL.canParse(origin) && LOCAL_HOST.test(new URL(origin).hostname);
}
