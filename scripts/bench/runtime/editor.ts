// The editor's side of `linked.ts`, in a process of its own: the app's listener and session, with no window.
// It sends its port, and answers each message with what the debugger would show.
import { Listener } from '../../../main/link/listener';
import { catalogueOf } from '../../../runtime/catalogue';
import { Games } from '../../../runtime/debug/games/games';
import type { Reports } from '../../../runtime/debug/protocol';
import { LiveTrees } from '../../../runtime/project/bake/live-trees';

export interface Shown {
  readonly agents: number;
  readonly isWatching: boolean;
  readonly droppedSteps: number;
  readonly feeds: number;
}

const games = new Games({ project: new LiveTrees(catalogueOf), now: () => performance.now() });
const seen: Partial<Reports> = {};
let [feeds, droppedSteps] = [0, 0];

async function serve(line: number): Promise<void> {
  feeds++;
  const id = games.link({
    send: (bytes) => listener.send(line, bytes),
    hangUp: () => listener.hangUp(line),
  });
  for (let heard; (heard = await listener.read(line)).bytes;) games.hear(id, heard.bytes);
}

function collect(): void {
  const { view, reports } = games.collect();
  droppedSteps = view?.shown?.droppedSteps ?? droppedSteps;
  for (const { type, body } of reports) Object.assign(seen, { [type]: body });
}

const listener = new Listener({ onGame: (line) => void serve(line), onRefusal: console.error });
await listener.listen(0);
const agents = Array.from({ length: 60 }, (_, id) => id);
games.command({ type: 'attend', interest: { agents, span: 30 } });
setInterval(collect, 30);

process.on('disconnect', () => process.exit());
process.on('message', () => {
  collect();
  const agents = seen.roster?.length ?? 0;
  process.send!({ agents, isWatching: Boolean(seen.agent), droppedSteps, feeds } satisfies Shown);
});
process.send!(listener.address.port);
