import type { LogEntry } from '../../engine/trace';
import { refOf, type NodeIndex } from './node-index';
import type { LogLine } from '../protocol';

export const MAX_LOG_LINES = 1000;
/** A fault that came among this many latest lines is counted there, whoever had it. */
const FAULT_MEMORY = 20;

/** The latest messages and faults of every agent. */
export class Log {
  /** Goes up with every change. */
  version = 0;
  private all: LogLine[] = [];

  constructor(private readonly nodes: NodeIndex) {}

  get lines(): readonly LogLine[] {
    return this.all.slice(-MAX_LOG_LINES);
  }

  add(entry: LogEntry, origin: Pick<LogLine, 'at' | 'time' | 'agent'>): void {
    const { message, node, file, line, level: given } = entry;
    const level =
      given === 'error' || given === 'critical' ? 'error' : given === 'warn' ? given : 'info';
    const source =
      file === undefined
        ? node && { text: this.nodes.titleOf(node), node: refOf(node) }
        : { text: line === undefined ? file : `${file}:${line}`, script: file, line };
    this.version++;

    const first = Math.max(0, this.all.length - (level === 'error' ? FAULT_MEMORY : 1));
    for (let index = first; index < this.all.length; index++) {
      const old = this.all[index]!;
      if (old.message !== message || old.source?.text !== source?.text) continue;
      if (level !== 'error' && old.agent?.id !== origin.agent?.id) continue;
      this.all[index] = { ...old, count: old.count + 1 };
      return;
    }
    this.all.push({ ...origin, level, message, count: 1, source });
    if (this.all.length === 2 * MAX_LOG_LINES) this.all = this.all.slice(MAX_LOG_LINES);
  }

  dropAfter(at: number): void {
    this.all = this.all.filter((line) => line.at <= at);
    this.version++;
  }
}
