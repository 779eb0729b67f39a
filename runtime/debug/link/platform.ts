// What the link uses of a browser or of Node. The language's own typings have none of it, and an
// import of a Node module would break a browser's bundler.

export interface NodeSocket {
  readonly writableLength: number;
  on(event: 'connect' | 'close' | 'error', listener: () => void): void;
  on(event: 'data', listener: (bytes: Uint8Array) => void): void;
  write(bytes: Uint8Array): void;
  destroySoon(): void;
  destroy(): void;
  unref(): void;
}

interface NodeModules {
  'node:net': { connect(to: { host: string; port: number; noDelay: boolean }): NodeSocket };
  'node:fs': Record<'writeFileSync' | 'appendFileSync', (file: string, bytes: Uint8Array) => void>;
}

export interface BrowserSocket {
  binaryType: string;
  readonly bufferedAmount: number;
  readonly readyState: number;
  readonly OPEN: number;
  onopen: () => void;
  onclose: () => void;
  onmessage: (event: { data: unknown }) => void;
  send(bytes: Uint8Array): void;
  close(): void;
}

export const platform = globalThis as unknown as {
  readonly process?: {
    getBuiltinModule?<Name extends keyof NodeModules>(name: Name): NodeModules[Name];
  };
  readonly WebSocket?: new (url: string) => BrowserSocket;
  readonly performance: { now(): number };
  readonly console: { warn(message: string): void };
  setInterval(tick: () => void, milliseconds: number): { unref?(): void };
  clearInterval(timer: unknown): void;
};

export function warn(message: string): void {
  platform.console.warn(`Espalier: ${message}`);
}
