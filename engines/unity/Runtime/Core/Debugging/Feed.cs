#if ESPALIER_LINK || UNITY_EDITOR || DEVELOPMENT_BUILD
#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace Espalier
{
    /// <summary>
    /// A world's half of the debugger: it tells what happens. docs/feed.md is the specification. The host makes one for
    /// each connection, perhaps long before that opens, and for each step calls <c>MayStep</c> and <c>Flush</c>.
    /// </summary>
    internal sealed class Feed : IWatcher
    {
        private const int MostRecorded = 200;
        /// <summary>An agent that a breakpoint could stop keeps this many events, to explain the stop.</summary>
        private const int PastForBreakpoints = 50;

        private static readonly string[] Abilities = { "pause", "edit", "load" };

        private readonly Engine engine;
        private readonly DebugOptions options;
        private readonly List<object?[]> rows = new(), hits = new();
        /// <summary>
        /// A game learns of an agent only when <c>Spawn</c> has returned, so it is asked for the name later.
        /// </summary>
        private readonly List<(object?[] Row, Record Record)> unnamed = new();
        private readonly SortedDictionary<int, Followed> followed = new();
        private readonly Dictionary<int, Past> pasts = new();
        /// <summary>While there are breakpoints: each agent's events since the last message.</summary>
        private readonly Dictionary<int, int> counts = new();
        /// <summary>
        /// While steps are dropped: the agents that have come, gone or changed, and whether the debugger knows each.
        /// </summary>
        private readonly SortedDictionary<int, bool> missed = new();
        private Breakpoint[] breakpoints = Array.Empty<Breakpoint>();
        /// <summary>Above 0, every agent has a past of this size.</summary>
        private readonly int pastSize;
        private int stepsOwed;

        public Feed(Engine engine, DebugOptions options)
        {
            (this.engine, this.options, Teller) = (engine, options, new Teller(engine, options));
            pastSize = (options as LinkOptions)?.Past ?? 0;
            engine.Watchers = engine.Watchers.Append(this).ToArray();
            if (pastSize > 0) ChoosePasts();
        }

        public Teller Teller { get; }
        public bool IsHeld { get; private set; }
        public bool IsDropping { get; private set; }

        private bool IsTelling => Teller.IsStarted && !IsDropping;

        public void SayHello(double dt)
        {
            var inUse = engine.Roster.All()
                .Select(it => it.Tree).Distinct().SelectMany(it => it.Family.Nested.Prepend(it));
            Teller.Tell(new Map
            {
                ["type"] = "hello",
                ["format"] = "espalier-feed",
                ["version"] = 1,
                ["host"] = "game",
                ["name"] = options.Name ?? "",
                ["can"] = options is LinkOptions ? Abilities : Array.Empty<string>(),
                ["trees"] = inUse.Select(it => it.Hash).ToArray(),
                ["dt"] = dt > 0 ? dt : 1.0 / 60,
            });
        }

        public void Start()
        {
            ClosePasts("host");
            Teller.Start();
            engine.VisitAll(Spawned);
            Flush("host");
        }

        /// <summary>Leaves the world as if it had never been watched.</summary>
        public void Close()
        {
            engine.Watchers = Array.FindAll(engine.Watchers, it => it != this);
            ChooseAgents();
        }

        public bool MayStep()
        {
            if (!IsHeld || stepsOwed == 0) return !IsHeld;
            stepsOwed--;
            return true;
        }

        public void Hold(bool isHeld)
        {
            (IsHeld, stepsOwed) = (isHeld, 0);
            Teller.Tell(new Map { ["type"] = "held", ["held"] = isHeld });
        }

        public void OweStep()
        {
            if (!IsHeld) Hold(true);
            stepsOwed++;
        }

        /// <summary>
        /// For a debugger that has fallen behind: tells nothing and holds nothing until <c>Recover</c>.
        /// </summary>
        public void Drop()
        {
            FlushHostsOwn();
            if (IsHeld) Hold(false);
            IsDropping = true;
            foreach (var it in followed.Values) it.IsTold = it.IsSurveyed = false;
            ChooseAgents();
        }

        public void Recover()
        {
            IsDropping = false;
            Teller.Tell(new Map { ["type"] = "dropped" });
            foreach (var agent in missed)
            {
                if (engine.Roster.Find(agent.Key) is not { } record) rows.Add(Teller.Row("despawn", agent.Key));
                else if (agent.Value) TellChanged(record);
                else TellSpawn(record);
            }
            missed.Clear();
            Flush("host");
            Watch(followed.Where(it => it.Value.IsWatched).Select(it => it.Key).ToArray());
        }

        public bool Wants(Record record) => WithRows(record.Id) != null || pasts.ContainsKey(record.Id);

        public void Happened(Run run, TraceEvent happening)
        {
            int agent = run.Record.Id;
            if (happening.Kind == TraceKind.Draw) return;
            if (WithRows(agent) is { } it) it.Out.Event(run, happening, it.IsTold);
            if (!pasts.TryGetValue(agent, out var past)) return;
            past.Out.Event(run, happening, true);
            if (!IsTelling || breakpoints.Length == 0) return;
            counts.TryGetValue(agent, out int before);
            counts[agent] = before + 1;
            if (Array.Find(breakpoints, each => each.IsHitBy(run, happening)) is { } hit)
            {
                hits.Add(Teller.Row("hit", agent, hit.Id, before, null));
            }
        }

        public void KeyAltered(Run run, Slot key)
        {
            WithRows(run.Record.Id)?.Out.NoteAltered(key);
            if (pasts.TryGetValue(run.Record.Id, out var past)) past.Out.NoteAltered(key);
        }

        public void Output(Run run, LogLevel level, string message)
        {
            if (IsTelling)
            {
                rows.Add(
                    Teller.Row("output", run.Record.Id, Teller.NumberOf(run.Node), AgentRows.Spelt(level), message));
            }
        }

        public void Spawned(Run run)
        {
            int agent = run.Record.Id;
            KeepPast(run);
            MarkWatched(run.Record);
            if (IsDropping) missed[agent] = false;
            if (!IsTelling) return;
            TellSpawn(run.Record);
            // A recording has nobody to choose agents for it.
            if (options is RecorderOptions recorder && followed.Count < MostRecorded &&
                Teller.Ask(nameof(recorder.Records), () => recorder.Records?.Invoke(run.Agent) ?? true))
            {
                Follow(agent).IsWatched = Follow(agent).IsSurveyed = true;
            }
            Begin(run);
        }

        public void Swapped(Run run)
        {
            if (pasts.TryGetValue(run.Record.Id, out var past))
            {
                past.Out.Altered.Clear();
                past.Out.Keyframe(run, true);
            }
            KeepPast(run);
            MarkWatched(run.Record);
            if (Misses(run.Record)) return;
            rows.Add(Teller.Row("swap", run.Record.Id, Teller.NumberOf(run.Tree)));
            Begin(run);
        }

        public void ChangedSquad(Record record)
        {
            if (!Misses(record)) rows.Add(Teller.Row("squad", record.Id, record.Squad?.Name));
        }

        public void ChangedPace(Record record)
        {
            if (!Misses(record)) rows.Add(Teller.Row("pace", record.Id, record.Is(Phase.Paused), record.Interval));
        }

        public void Despawned(Record record)
        {
            object?[] clock = Teller.Row("clock", record.Id, record.Clock), despawn = Teller.Row("despawn", record.Id);
            if (pasts.TryGetValue(record.Id, out var past))
            {
                past.Rows.AddRange(new[] { clock, despawn });
                past.GoneAt = engine.Steps;
            }
            if (followed.Remove(record.Id, out var it) && it.IsTold) rows.Add(clock);
            if (!Misses(record)) rows.Add(despawn);
            // One that came and went while steps were dropped is never told.
            else if (IsDropping && !missed[record.Id]) missed.Remove(record.Id);
        }

        public void Watch(int[] agents)
        {
            FlushHostsOwn();
            foreach (int agent in followed.Keys.Except(agents))
            {
                if (followed[agent].IsTold) rows.Add(Teller.Row("unwatch", agent));
                followed[agent].IsWatched = followed[agent].IsTold = false;
            }
            foreach (int agent in agents)
            {
                var it = Follow(agent);
                it.IsWatched = true;
                if (it.IsTold) continue;
                if (pasts.TryGetValue(agent, out var past))
                {
                    Teller.Tell(new Map { ["type"] = "past", ["agent"] = agent, ["steps"] = past.Steps });
                }
                using var run = engine.Visit(agent);
                it.IsTold = run != null;
                if (run != null) it.Out.Keyframe(run, true);
            }
            ChooseAgents();
            if (rows.Count > 0) Send("host");
        }

        public void Survey(int[] agents)
        {
            FlushHostsOwn();
            foreach (int agent in followed.Keys.Except(agents)) followed[agent].IsSurveyed = false;
            foreach (int agent in agents)
            {
                using var run = engine.Visit(agent);
                if (run == null || Follow(agent).IsSurveyed) continue;
                Follow(agent).IsSurveyed = true;
                Follow(agent).Out.Keyframe(run, false);
            }
            ChooseAgents();
            if (rows.Count > 0) Send("host");
        }

        public void SetBreakpoints(Breakpoint[] all)
        {
            // Hits count an agent's events from the last message on, as its past does.
            FlushHostsOwn();
            breakpoints = all;
            ChoosePasts();
        }

        /// <summary>
        /// Tells of what the game has done since the last message, which must not be taken for what a command does
        /// next.
        /// </summary>
        public void FlushHostsOwn()
        {
            ClosePasts("host");
            if (!IsTelling) return;
            if (rows.Count > 0 || counts.Count > 0 || followed.Values.Any(it => it.Out.Altered.Count > 0))
            {
                Flush("host");
            }
        }

        /// <summary><c>between</c> is null for a step's own rows.</summary>
        public void Flush(string? between)
        {
            ClosePasts(between);
            if (!IsTelling) return;
            foreach (var (agent, it) in followed.Where(it => it.Value.HasRows))
            {
                using var run = engine.Visit(agent)!;
                it.Out.TellAltered(run);
                if (!it.IsTold) continue;
                if (it.Out.HasActed) it.Out.CatchUp(run);
                it.Out.Clock(run);
                if (it.Out.RowsUntilKeyframe <= 0) it.Out.Keyframe(run, true);
            }
            foreach (var hit in hits) hit[4] = counts[(int)hit[1]!] - (int)hit[3]! - 1;
            rows.AddRange(hits);
            Send(between);
            if (hits.Count > 0) Hold(true);
            hits.Clear();
            counts.Clear();
        }

        private void Send(string? between)
        {
            foreach (var (row, record) in unnamed) row[3] = Teller.AgentName(record);
            unnamed.Clear();
            var parts = Teller.Parts(rows).ToList();
            rows.Clear();
            foreach (var part in parts)
            {
                Teller.Tell(new Map
                {
                    ["type"] = "step",
                    ["step"] = engine.Steps,
                    ["time"] = engine.Time,
                    ["between"] = between,
                    ["more"] = part != parts[^1] ? true : null,
                    ["rows"] = part,
                });
            }
        }

        private bool Misses(Record record)
        {
            if (IsDropping) missed.TryAdd(record.Id, true);
            return !IsTelling;
        }

        private Followed Follow(int agent) =>
            followed.TryGetValue(agent, out var it)
                ? it
                : followed[agent] = new Followed(new AgentRows(Teller, rows, agent));

        private Followed? WithRows(int agent) => followed.TryGetValue(agent, out var it) && it.HasRows ? it : null;

        private void MarkWatched(Record record) =>
            record.Mark(Phase.Watched, Array.Exists(engine.Watchers, it => it.Wants(record)));

        private void ChooseAgents()
        {
            foreach (var idle in followed.Where(it => !it.Value.IsWatched && !it.Value.IsSurveyed).ToArray())
            {
                followed.Remove(idle.Key);
            }
            engine.Roster.All().ForEach(MarkWatched);
        }

        private void TellSpawn(Record record)
        {
            string[]? presets = record.Presets.Length > 0 ? record.Presets : null;
            rows.Add(Teller.Row("spawn", record.Id, record.Entity, "", Teller.NumberOf(record.Tree),
                record.Squad?.Name, presets));
            unnamed.Add((rows[^1], record));
            if (record.Is(Phase.Paused) || record.Interval > 0) ChangedPace(record);
            // The row names the entity, perhaps otherwise than it was named before.
            Teller.Names.Remove(record.Entity);
        }

        private void TellChanged(Record record)
        {
            rows.Add(Teller.Row("swap", record.Id, Teller.NumberOf(record.Tree)));
            ChangedSquad(record);
            ChangedPace(record);
        }

        /// <summary>The agent in hand has a fresh template.</summary>
        private void Begin(Run run)
        {
            if (!followed.TryGetValue(run.Record.Id, out var it)) return;
            it.Out.Altered.Clear();
            it.IsTold = it.IsWatched;
            if (it.IsWatched) it.Out.Keyframe(run, true);
            if (it.IsSurveyed) it.Out.Keyframe(run, false);
            MarkWatched(run.Record);
        }

        /// <summary>
        /// The events of an agent with no past need not even be made.
        /// </summary>
        private void KeepPast(Run run)
        {
            int agent = run.Record.Id, size = pastSize > 0 ? pastSize : PastForBreakpoints;
            if (pastSize <= 0 && !Array.Exists(breakpoints, it => it.Concerns(run.Record))) pasts.Remove(agent);
            else if (!pasts.ContainsKey(agent)) (pasts[agent] = new Past(Teller, agent, size)).Out.Keyframe(run, true);
        }

        private void ChoosePasts()
        {
            engine.VisitAll(KeepPast);
            // The new keyframes are of now, and not of the coming step.
            ClosePasts("host");
            ChooseAgents();
        }

        private void ClosePasts(string? between)
        {
            if (pasts.Count == 0) return;
            foreach (var (agent, past) in pasts.ToArray())
            {
                past.Close(engine, between);
                // A breakpoint may have stopped at an agent's end, so its past outlasts it by a step.
                if (engine.Steps - 1 > past.GoneAt) pasts.Remove(agent);
            }
        }

        /// <summary>
        /// An agent that is watched or surveyed. One that is watched may not exist, or not have been told yet.
        /// </summary>
        private sealed class Followed
        {
            public Followed(AgentRows rows) => Out = rows;

            public AgentRows Out { get; }
            public bool IsWatched { get; set; }
            public bool IsTold { get; set; }
            public bool IsSurveyed { get; set; }
            public bool HasRows => IsTold || IsSurveyed;
        }
    }
}
#endif
