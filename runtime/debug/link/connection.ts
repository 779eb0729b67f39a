import { LOOPBACK, MAX_MESSAGE_BYTES } from '../wire/messages';
import { platform, type BrowserSocket, type NodeSocket } from './platform';

/** Commands that the game has yet to read may take this many bytes. With more, it hangs up. */
const MOST_UNREAD = 2 * MAX_MESSAGE_BYTES;

/** A stream of bytes to the editor and one back. No call waits. */
export abstract class Connection {
  state: 'dialling' | 'open' | 'closed' = 'dialling';
  private inbox: Uint8Array[] = [];
  private unread = 0;

  /** The bytes that have been sent and that the operating system has yet to take. */
  abstract get unsent(): number;

  abstract send(bytes: Uint8Array): void;

  /** What has been sent still goes out, unless the editor has stopped reading. */
  abstract close(): void;

  /** All that has arrived since the last call, or nothing. */
  receive(): Uint8Array[] | undefined {
    if (this.inbox.length === 0) return undefined;
    this.unread = 0;
    return this.inbox.splice(0);
  }

  protected arrive(bytes: Uint8Array): void {
    if ((this.unread += bytes.length) <= MOST_UNREAD) return void this.inbox.push(bytes);
    this.inbox = [];
    this.state = 'closed';
    this.close();
  }
}

class TcpConnection extends Connection {
  constructor(private readonly socket: NodeSocket) {
    super();
    socket.on('connect', () => (this.state = 'open'));
    socket.on('data', (bytes) => this.arrive(bytes));
    socket.on('error', () => (this.state = 'closed'));
    socket.on('close', () => (this.state = 'closed'));
    socket.unref();
  }

  get unsent(): number {
    return this.socket.writableLength;
  }

  send(bytes: Uint8Array): void {
    this.socket.write(bytes);
  }

  close(): void {
    if (this.state === 'open' && this.unsent === 0) this.socket.destroySoon();
    else this.socket.destroy();
  }
}

class WebConnection extends Connection {
  constructor(private readonly socket: BrowserSocket) {
    super();
    socket.binaryType = 'arraybuffer';
    socket.onopen = () => (this.state = 'open');
    socket.onmessage = ({ data }) => this.arrive(new Uint8Array(data as ArrayBuffer));
    socket.onclose = () => (this.state = 'closed');
  }

  get unsent(): number {
    return this.socket.bufferedAmount;
  }

  send(bytes: Uint8Array): void {
    // A socket closes a moment before it says so, and the browser logs an error for each send meanwhile.
    if (this.socket.readyState === this.socket.OPEN) this.socket.send(bytes);
  }

  close(): void {
    this.socket.close();
  }
}

/** Throws where there is no WebSocket, or a page may not open one. */
export function dialWeb(port: number): Connection {
  if (!platform.WebSocket) throw new Error('There is neither Node’s TCP nor a WebSocket here.');
  return new WebConnection(new platform.WebSocket(`ws://${LOOPBACK}:${port}`));
}

/** By TCP in Node, and otherwise by WebSocket. */
export function dial(port: number): Connection {
  const net = platform.process?.getBuiltinModule?.('node:net');
  if (!net) return dialWeb(port);
  return new TcpConnection(net.connect({ host: LOOPBACK, port, noDelay: true }));
}
