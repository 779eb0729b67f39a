import { Queue } from '../files/queue';
import type { Listener, ListenerEvents } from './listener';

/** A window's listener, while its user wants one. */
export class LinkSwitch {
  listener: Listener | undefined;
  private readonly changes = new Queue();

  constructor(private readonly events: ListenerEvents) {}

  /** With no port, it stops listening. Games that were linked are cut off either way. */
  set(port: number | undefined): Promise<void> {
    return this.changes.add(async () => {
      await this.listener?.close();
      this.listener = undefined;
      if (port === undefined) return;
      const listener = new (await import('./listener')).Listener(this.events);
      await listener.listen(port);
      this.listener = listener;
    });
  }
}
