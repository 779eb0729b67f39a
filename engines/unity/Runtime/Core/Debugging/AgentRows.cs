#if ESPALIER_LINK || UNITY_EDITOR || DEVELOPMENT_BUILD
#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace Espalier
{
    /// <summary>Turns what one agent does, and what it holds, into rows.</summary>
    internal sealed class AgentRows
    {
        private static readonly string[] Levels = { "trace", "debug", "info", "warn", "error", "critical" };

        private readonly Teller teller;
        private readonly List<object?[]> rows;
        private readonly int agent;
        /// <summary>
        /// What has been told: when each node's timer is due, how far its clock was ahead of the world's time, and that
        /// it has stopped.
        /// </summary>
        private Dictionary<int, double> timers = new();
        private double lead = double.NaN;
        private bool isStopped;

        public AgentRows(Teller teller, List<object?[]> rows, int agent) =>
            (this.teller, this.rows, this.agent) = (teller, rows, agent);

        /// <summary>The keys that have come, gone or taken a value with no write, and are yet to be told.</summary>
        public List<KeyName> Altered { get; } = new();
        /// <summary>Whether it has had an event, or a key altered, since it was last caught up.</summary>
        public bool HasActed { get; private set; }
        public int RowsUntilKeyframe { get; private set; }

        public static string Spelt(LogLevel level) => Levels[(int)level];

        /// <summary>A surveyed agent that is not watched has fewer rows.</summary>
        public void Event(Run run, TraceEvent happening, bool isWatched)
        {
            TellAltered(run, happening);
            HasActed = true;
            RowsUntilKeyframe--;
            if (!isWatched && !IsSurveyed(happening)) return;
            if (isWatched && happening.Kind == TraceKind.Write &&
                run.HeldKey(new KeyName(happening.Name!, happening.Role)) is { } key)
            {
                teller.Mention(key.Typed, happening.Value);
            }
            rows.Add(RowOf(happening));
        }

        public void NoteAltered(Slot key)
        {
            HasActed = true;
            if (!Altered.Contains(key.Id)) Altered.Add(key.Id);
        }

        /// <summary>Tells of its altered keys as they were just before the event <c>next</c>, or are now.</summary>
        public void TellAltered(Run run, TraceEvent? next = null)
        {
            foreach (var id in Altered)
            {
                bool isWritten = next is { Kind: TraceKind.Write } && next.Name == id.Name && next.Role == id.Role;
                rows.Add(run.HeldKey(id) is { } key
                    ? Row("key", KeyState(key, isWritten ? next!.Previous : run.Read(key)))
                    : Row("drop", id.Name, id.Role.Spelt()));
            }
            Altered.Clear();
        }

        /// <summary>This and <c>CatchUp</c> need the agent's own instance in hand.</summary>
        public void Keyframe(Run run, bool isWatched)
        {
            int tree = teller.NumberOf(run.Tree);
            var running = new List<Node>();
            run.VisitRunning(running.Add);
            var (due, keys) = (TimersOf(run), run.KeysHeld());
            rows.Add(Row("keyframe", new Map
            {
                ["for"] = isWatched ? "watch" : "survey",
                ["tree"] = tree,
                ["clock"] = run.Clock,
                ["stopped"] = run.Record.Is(Phase.Stopped),
                ["running"] = running.Where(it => !it.IsService).Select(it => teller.NumberOf(it)).ToArray(),
                ["timers"] = due.Select(it => new[] { it.Key, it.Value }).ToArray(),
                ["keys"] = keys.ConvertAll(it => KeyState(it, run.Read(it))),
            }));
            if (!isWatched) return;
            (timers, isStopped, lead, HasActed) = (due, run.Record.Is(Phase.Stopped), double.NaN, false);
            // So that no moment is far from a keyframe.
            RowsUntilKeyframe = Math.Max(1000, 10 * keys.Count);
        }

        /// <summary>What a watched agent's events leave unsaid: its timers, and that it has stopped.</summary>
        public void CatchUp(Run run)
        {
            var (due, before) = (TimersOf(run), rows.Count);
            foreach (var timer in due)
            {
                if (!timers.Remove(timer.Key, out double told) || told != timer.Value)
                {
                    rows.Add(Row("timer", timer.Key, timer.Value));
                }
            }
            foreach (int gone in timers.Keys) rows.Add(Row("timer", gone, null));
            RowsUntilKeyframe -= rows.Count - before;
            if (run.Record.Is(Phase.Stopped) && !isStopped) rows.Add(Row("stop"));
            (timers, isStopped, HasActed) = (due, run.Record.Is(Phase.Stopped), false);
        }

        /// <summary>Tells its clock, unless that has kept pace with the world's time.</summary>
        public void Clock(Run run)
        {
            if (Math.Abs(run.Clock - run.Engine.Time - lead) <= 1e-9) return;
            lead = run.Clock - run.Engine.Time;
            rows.Add(Row("clock", run.Clock));
        }

        /// <summary>
        /// A survey asks of a vector, a list or a timer only whether it is set, and has no use for what only explains.
        /// </summary>
        private static bool IsSurveyed(TraceEvent it) => it.Kind == TraceKind.Write
            ? (it.Value is not object[] && it.Role == KeyRole.Key) || it.Value == null || it.Previous == null
            : it.Kind is not (TraceKind.Scores or TraceKind.Hold or TraceKind.Wait or TraceKind.Token);

        private static object[] AsHeld(object? value) => value == null ? Array.Empty<object>() : new[] { value };

        private static int? IfAny(int place) => place < 0 ? null : place;

        private object?[] Row(string kind, params object?[] items) => Teller.Row(kind, agent, items);

        private object?[] RowOf(TraceEvent it)
        {
            int? node = teller.NumberOf(it.Node), by = teller.NumberOf(it.By);
            return it.Kind switch
            {
                TraceKind.Enter => Row("enter", node),
                TraceKind.Exit => Row("exit", node, it.Ending.Spelt(), it.Cause),
                TraceKind.Service => Row("service", node),
                TraceKind.Refuse => Row("refuse", node, by),
                TraceKind.Abort => Row("abort", node, it.Reason, by, it.Keys, it.Cause, it.IsTuned ? true : null),
                TraceKind.Transition => Row("transition", node, it.Name, it.Reason, it.Cause),
                TraceKind.Scores =>
                    Row("scores", node, it.Scoring!.Options.ConvertAll(ScoreOf), IfAny(it.Scoring.Running),
                        IfAny(it.Scoring.Best)),
                TraceKind.Hold => Row("hold", node, it.Value),
                TraceKind.Wait => Row("wait", node, it.Keys),
                TraceKind.Token => Row("token", node, it.Name, it.Value),
                TraceKind.Write =>
                    Row("write", it.Name, it.Role.Spelt(), AsHeld(it.Value), AsHeld(it.Previous), it.Cause, by,
                        it.ByAgent),
                TraceKind.Event => Row("event", it.Name, by, it.ByAgent),
                TraceKind.Signal => Row("signal", it.Name, node),
                TraceKind.Log => Row("log", node, Spelt(it.Level), it.Cause),
                _ => Row("error", node, it.Cause),
            };
        }

        private object?[] ScoreOf(Scored it) =>
            new object?[] { it.Score, it.Weight, it.Factors, it.IsOut, teller.NumberOf(it.RefusedBy) };

        private Map KeyState(Slot key, object? value)
        {
            teller.Mention(key.Typed, value);
            return key.Typed.WriteTo(new Map
            {
                ["name"] = key.Name,
                ["role"] = key.Role.Spelt(),
                ["ownName"] = key.OwnName == "" ? null : key.OwnName,
                ["value"] = value,
            });
        }

        /// <summary>By node number: running timers and services, and cooldowns that have not run out.</summary>
        private Dictionary<int, double> TimersOf(Run run)
        {
            var all = new Dictionary<int, double>();
            AddCooldowns();
            run.VisitRunning(node =>
            {
                if (node.Index == 0 && run.Tree.Caller != null) AddCooldowns();
                if (!node.IsCondition) Add(node, node.IsService ? run.At(node.NextRunAt).Number : node.DueAt(run));
            });
            return all;

            void AddCooldowns()
            {
                foreach (var node in run.Tree.Nodes.Where(it => it.Timer != null)) Add(node, node.DueAt(run));
            }

            void Add(Node node, double due)
            {
                if (due > run.Clock) all[teller.NumberOf(node)!.Value] = due;
            }
        }
    }
}
#endif
