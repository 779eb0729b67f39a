import { once } from 'node:events';
import { createServer as createHttpServer, type IncomingMessage } from 'node:http';
import { createServer, type AddressInfo, type Socket } from 'node:net';
import type { Duplex } from 'node:stream';
import { createWebSocketStream, WebSocketServer } from 'ws';
import { LOOPBACK, MAX_MESSAGE_BYTES } from '../../runtime/debug/wire/messages';
import { codeOf, messageOf } from '../files/errors';
import type { Heard } from '../ipc/contract';
import { GameLine } from './game-line';
import { isLocalOrigin } from './origin';

export const MOST_GAMES = 8;
const MOST_SOCKETS = 2 * MOST_GAMES;
/** A connection that has not said hello in this many milliseconds is closed. */
const PATIENCE = 10_000;
/** A WebSocket opens with "GET". No frame begins so, since its length would be past the limit. */
const GET = 'G'.charCodeAt(0);

export interface ListenerEvents {
  /** A game has said hello. Call `read` until it gives no bytes. */
  onGame(line: number): void;
  /** Something was turned away before it had said hello. */
  onRefusal(reason: string): void;
}

let nextLine = 0;

/** Takes games on one port of this computer's loopback address, by TCP and by WebSocket. It touches no file. */
export class Listener {
  private readonly server = createServer({ noDelay: true }, (socket) => this.accept(socket));
  private readonly http = createHttpServer((_, response) => response.writeHead(426).end());
  private readonly web = new WebSocketServer({ noServer: true, maxPayload: 2 * MAX_MESSAGE_BYTES });
  /** Each with the timer that closes it unless it says hello. */
  private readonly sockets = new Map<Duplex, NodeJS.Timeout>();
  private readonly lines = new Map<number, GameLine>();

  constructor(private readonly events: ListenerEvents) {
    this.server.maxConnections = MOST_SOCKETS;
    this.http.on('upgrade', (request, socket, head) => this.upgrade(request, socket, head));
  }

  get address(): AddressInfo {
    return this.server.address() as AddressInfo;
  }

  /** Throws the reason, in a user's words, if it cannot. */
  async listen(port: number): Promise<void> {
    try {
      await once(this.server.listen(port, LOOPBACK), 'listening');
    } catch (cause) {
      const why =
        codeOf(cause) === 'EADDRINUSE'
          ? 'is taken, by another program or another project’s window'
          : codeOf(cause) === 'EACCES'
            ? 'is kept for the system'
            : `cannot be used (${messageOf(cause)})`;
      throw new Error(`Port ${port} ${why}. Choose another, here and in the game.`, { cause });
    }
    this.server.on('error', (error) => this.events.onRefusal(messageOf(error)));
  }

  async read(id: number): Promise<Heard> {
    const heard = (await this.lines.get(id)?.read()) ?? {};
    if (!heard.bytes) this.lines.delete(id);
    return heard;
  }

  send(id: number, bytes: Uint8Array): void {
    this.lines.get(id)?.send(bytes);
  }

  hangUp(id: number): void {
    this.lines.get(id)?.end();
  }

  /** Resolves once the port is free. */
  close(): Promise<void> {
    for (const line of this.lines.values()) line.end();
    for (const socket of this.sockets.keys()) socket.destroy();
    return new Promise((resolve) => this.server.close(() => resolve()));
  }

  private accept(socket: Socket): void {
    this.sockets.set(
      socket,
      setTimeout(() => socket.destroy(), PATIENCE),
    );
    socket.on('error', () => socket.destroy());
    socket.on('close', () => {
      clearTimeout(this.sockets.get(socket));
      this.sockets.delete(socket);
    });
    socket.once('data', (first: Buffer) => {
      socket.pause().unshift(first);
      if (first[0] === GET) this.http.emit('connection', socket);
      else void this.serve(socket, socket);
      socket.resume();
    });
  }

  private upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): void {
    const { origin } = request.headers;
    if (isLocalOrigin(origin)) {
      return this.web.handleUpgrade(request, socket, head, (web) => {
        void this.serve(createWebSocketStream(web), socket);
      });
    }
    socket.end('HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n');
    this.events.onRefusal(
      `A page from ${origin!.slice(0, 100)} was turned away. Only one that is served from localhost may link.`,
    );
  }

  private async serve(stream: Duplex, socket: Duplex): Promise<void> {
    const line = new GameLine(stream);
    const isGame = await line.greeted;
    if (isGame && this.lines.size < MOST_GAMES) {
      clearTimeout(this.sockets.get(socket));
      this.lines.set(nextLine, line);
      return this.events.onGame(nextLine++);
    }
    line.end(`The editor takes at most ${MOST_GAMES} games at once.`);
    if (line.fault) this.events.onRefusal(`A game was turned away. ${line.fault}`);
  }
}
