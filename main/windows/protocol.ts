import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { app, protocol, session } from 'electron';
import { normalisePath } from '../../runtime/document/paths';

export const ORIGIN = 'app://espalier';

const PAGES = join(import.meta.dirname, '../renderer');

const CONTENT_TYPES: Readonly<Record<string, string>> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.woff2': 'font/woff2',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
};

/** On every response, because a worker takes its policy from its own. */
const HEADERS = {
  'Content-Security-Policy': [
    "default-src 'none'",
    "script-src 'self' 'wasm-unsafe-eval'",
    // The code editor writes its own style sheet.
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data:",
    "font-src 'self'",
    "worker-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ].join('; '),
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
  'X-Content-Type-Options': 'nosniff',
};

const PERMISSIONS = new Set(['clipboard-read', 'clipboard-sanitized-write']);

/** Must run before the app is ready. */
export function declareScheme(): void {
  // The watchdog sees into a stuck worker through shared memory. Pages earn that by the two
  // Cross-Origin headers, but Electron 41 ignores those on a custom scheme.
  app.commandLine.appendSwitch('enable-features', 'SharedArrayBuffer');
  protocol.registerSchemesAsPrivileged([
    { scheme: 'app', privileges: { standard: true, secure: true, codeCache: true } },
  ]);
}

async function serve(request: Request): Promise<Response> {
  const { host, pathname } = new URL(request.url);
  const path = normalisePath(pathname.slice(1));
  const type = path && CONTENT_TYPES[extname(path)];
  const body =
    type && `app://${host}` === ORIGIN && (await readFile(join(PAGES, path)).catch(() => false));
  return typeof body === 'object' && type
    ? new Response(body, { headers: { ...HEADERS, 'Content-Type': type } })
    : new Response(null, { status: 404 });
}

/** Serves the app's own pages, and shuts every other way in or out. */
export function secureSession(): void {
  const shared = session.defaultSession;
  protocol.handle('app', serve);
  shared.webRequest.onBeforeRequest(({ url }, answer) => {
    answer({ cancel: !url.startsWith(`${ORIGIN}/`) && !url.startsWith('devtools:') });
  });
  const allowed = (permission: string, url: string) =>
    PERMISSIONS.has(permission) && `${url}/`.startsWith(`${ORIGIN}/`);
  shared.setPermissionRequestHandler((_contents, permission, answer, { requestingUrl }) => {
    answer(allowed(permission, requestingUrl));
  });
  shared.setPermissionCheckHandler((_contents, permission, origin) => allowed(permission, origin));
  shared.on('will-download', (event) => event.preventDefault());
  // It would download dictionaries.
  shared.setSpellCheckerEnabled(false);
  shared.setSpellCheckerLanguages([]);
}
