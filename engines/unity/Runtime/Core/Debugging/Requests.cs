#if ESPALIER_LINK || UNITY_EDITOR || DEVELOPMENT_BUILD
#nullable enable
using System;
using System.Linq;

namespace Espalier
{
    /// <summary>
    /// Obeys the debugger's commands, between steps. One of the wrong form throws a <c>DamageException</c> before it
    /// changes anything. One that cannot be carried out is answered.
    /// </summary>
    internal sealed class Requests
    {
        private const int MostAgents = 10000, MostBreakpoints = 1000, MostBystanders = 100;
        /// <summary>.NET does not say how large an object is. These are about right on a 64-bit machine.</summary>
        private const int NodeBytes = 400, CellBytes = 8, EntryBytes = 40;

        private readonly Engine engine;
        private readonly Feed feed;
        private readonly Teller teller;
        private readonly LinkOptions options;

        public Requests(Engine engine, Feed feed, LinkOptions options) =>
            (this.engine, this.feed, teller, this.options) = (engine, feed, feed.Teller, options);

        public static void TellMemory(Engine engine, Teller teller)
        {
            var trees = engine.Roster.All().GroupBy(it => it.Tree).Select(users => new Map
            {
                ["tree"] = teller.NumberOf(users.Key),
                ["agents"] = users.Count(),
                ["templateBytes"] = users.Key.Nodes.Count * NodeBytes,
                ["instanceBytes"] = (users.Key.CellCount + users.Key.ObjectCount) * CellBytes,
                ["blackboardBytes"] = users.Key.Table.Fixed.Length * EntryBytes,
            });
            teller.Tell(new Map
            {
                ["type"] = "memory",
                ["trees"] = trees.ToArray(),
                ["pools"] = Array.Empty<object>(),
            });
        }

        public void Obey(Data command)
        {
            string type = command["type"].Text();
            if (teller.IsStarted == (type == "start"))
            {
                Refuse("A feed takes one \"start\" command, before any other.");
                return;
            }
            switch (type)
            {
                case "start": Start(command); break;
                case "watch": feed.Watch(AgentsIn(command)); break;
                case "survey": feed.Survey(AgentsIn(command)); break;
                case "pause" or "resume": feed.Hold(type == "pause"); break;
                case "step": feed.OweStep(); break;
                case "breakpoints": SetBreakpoints(command["breakpoints"].List(MostBreakpoints)); break;
                case "ask": Answer(command); break;
                case "load": Load(command["bytes"].Bytes()); break;
                case "set": Edit(command, Setting(command)); break;
                case "send": Edit(command, Sending(command["event"].Text())); break;
                case "force": Edit(command, Forcing(command)); break;
                default: throw command["type"].Refusal("that of a command");
            }
        }

        private static int AgentIn(Data number) => (int)Math.Min(number.Whole(1L << 32), int.MaxValue);

        private static int[] AgentsIn(Data command) => Array.ConvertAll(command["agents"].List(MostAgents), AgentIn);

        private static Action<Run> Sending(string eventName) => run => run.Send(eventName);

        /// <summary>Has a running task give this answer at its next tick.</summary>
        private Action<Run> Forcing(Data command)
        {
            var (task, result) = (teller.NodeAt(command["node"].Whole(1L << 32)), command["result"]);
            result.Must(result.Text() is "success" or "failure", "one of success, failure");
            return run =>
            {
                bool isFound = false;
                run.VisitRunning(node =>
                {
                    if (node.Kind != NodeKind.Task || node.Address != task?.Address) return;
                    run.At(node.FlagAt).Flags &= ~(NodeFlags.MustSucceed | NodeFlags.MustFail);
                    run.At(node.FlagAt).Flags |= result.Text() == "success"
                        ? NodeFlags.MustSucceed
                        : NodeFlags.MustFail;
                    isFound = true;
                });
                if (!isFound) throw new EspalierException("not-running", "That agent is not running that task.");
                run.Wake();
            };
        }

        private static Action<Run> Setting(Data command) =>
            Setting(new KeyName(command["key"].Text()), command["value"].Value, command["all"].Flag());

        private static Action<Run> Setting(KeyName id, object? value, bool isForAll) => run =>
        {
            void Write(Run to)
            {
                if (value == null) to.Clear(id);
                else to.SetValue(id, value);
            }

            Write(run);
            if (!isForAll || run.Find(id) is not { } key) return;
            run.Engine.VisitAll(other =>
            {
                if (other.Find(id)?.Typed.IsSameAs(key.Typed) ?? false) Write(other);
            });
        };

        private void Refuse(string reason) => teller.Tell(new Map { ["type"] = "refused", ["reason"] = reason });

        private void Start(Data command)
        {
            long version = command["version"].Whole(1L << 32);
            if (version != 1)
            {
                string older = version > 1 ? "the game's runtime" : "the editor";
                throw new DamageException(
                    $"The game speaks version 1 of the feed, and the editor version {version}. Update {older}.");
            }
            teller.Known.UnionWith(command["has"].List().Select(it => it.Text()));
            feed.Start();
        }

        private void SetBreakpoints(Data[] given) =>
            feed.SetBreakpoints(Array.ConvertAll(given, it => new Breakpoint(teller, it)));

        private void Answer(Data command)
        {
            switch (command["for"].Text())
            {
                case "tasks": TellTasks(AgentsIn(command)); break;
                case "bystanders": TellBystanders(); break;
                case "memory": TellMemory(engine, teller); break;
                default: throw command["for"].Refusal("one of tasks, bystanders, memory");
            }
        }

        private void TellTasks(int[] ids)
        {
            var tasks = ids.Select(id => new Agent(engine, id)).Where(it => it.Exists).Select(agent => new object[] {
                agent.Id,
                agent.Running().Where(it => it.Kind == NodeKind.Task).Select(it => teller.NumberOf(it)).ToArray(),
            });
            teller.Tell(new Map { ["type"] = "tasks", ["tasks"] = tasks.ToArray() });
        }

        private void TellBystanders()
        {
            int[]? entities = teller.Ask(nameof(options.Bystanders), () => options.Bystanders?.Invoke()
                .Where(it => !it.IsNone).Take(MostBystanders).Select(it => it.Id).ToArray());
            entities ??= Array.Empty<int>();
            foreach (double entity in entities) teller.Mention(new Typed(KeyType.Entity), entity);
            teller.Tell(new Map { ["type"] = "bystanders", ["entities"] = entities });
        }

        private void Load(byte[] bytes)
        {
            var loaded = new Map { ["type"] = "loaded", ["tuned"] = 0, ["swapped"] = 0 };
            loaded["refusal"] = ByHand(() =>
            {
                var changes = Reloading.Reload(engine, engine.Pack.Reopen(bytes));
                (loaded["tuned"], loaded["swapped"]) = (changes.Tuned.Count, changes.Swapped.Count);
            });
            teller.Tell(loaded);
        }

        private void Edit(Data command, Action<Run> edit)
        {
            int agent = AgentIn(command["agent"]);
            string? refusal = ByHand(() =>
            {
                using var run = engine.Visit(agent);
                edit(run ?? throw new EspalierException("missing-agent", $"There is no agent {agent} in this world."));
            });
            if (refusal != null) Refuse(refusal);
        }

        /// <summary>
        /// Makes a change whose rows are told apart from the game's own. It gives the reason if that is refused.
        /// </summary>
        private string? ByHand(Action change)
        {
            feed.FlushHostsOwn();
            try
            {
                change();
                return null;
            }
            catch (EspalierException refusal)
            {
                return refusal.Message;
            }
            finally
            {
                feed.Flush("hand");
            }
        }
    }
}
#endif
