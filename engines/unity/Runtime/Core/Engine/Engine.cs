#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading;

namespace Espalier
{
    /// <summary>
    /// A change to an agent that waits until no node is being called. The change captures nothing, so that to ask for
    /// one allocates nothing.
    /// </summary>
    internal readonly struct Deferred
    {
        public readonly int Agent;
        public readonly Action<Run, Deferred> Change;
        public readonly object? Subject;
        public readonly double Number;

        public Deferred(int agent, Action<Run, Deferred> change, object? subject = null, double number = 0) =>
            (Agent, Change, Subject, Number) = (agent, change, subject, number);
    }

    /// <summary>The insides of a world.</summary>
    internal sealed class Engine
    {
        public readonly Listeners Listeners = new();
        /// <summary>Where the code of an async task goes on once that task has ended.</summary>
        public readonly Continuations Orphans = new();
        public Pack Pack;
        public Func<Entity, Vec3?>? Locate;
        public Func<Vec3, Vec3, bool>? Visible;
        /// <summary>These are replaced and never changed, so that one may leave while they are being told.</summary>
        public IWatcher[] Watchers = Array.Empty<IWatcher>();
        public IStepHook[] Hooks = Array.Empty<IStepHook>();
        public Run? Innermost;
        /// <summary>During a step: the cursor that goes from agent to agent.</summary>
        public Run? Stepper;
        /// <summary>The latest step's seconds, and the time before it.</summary>
        public double Dt, Before;

        // What a load replaces.
        public Roster Roster = new();
        public Dictionary<string, Squad> Squads = new();
        /// <summary>
        /// The agents of each entity, in order. It is filled at the first <c>keyOf</c>, so most worlds never pay for
        /// it.
        /// </summary>
        public Dictionary<int, List<Record>>? Controllers;
        public uint Seed;
        public long Steps;
        public double Time;
        /// <summary>The slot with which a budgeted step begins.</summary>
        public int FirstSlot;
        /// <summary>Whether a budget has left some agents behind the world's time.</summary>
        public bool IsLagging;

        private readonly Run outermost;
        private readonly Queue<Deferred> deferred = new();
        private bool tracesAll, isClosed;

        public Engine(Pack pack) => (Pack, outermost) = (pack, new Run(this, null));

        public static void RequireSeconds(double seconds, string name)
        {
            if (seconds is >= 0 and < double.PositiveInfinity) return;
            throw new ArgumentOutOfRangeException(name, seconds, "It must be 0 or more seconds.");
        }

        public void RequireIdle(string what)
        {
            if (isClosed) throw new ObjectDisposedException(nameof(World));
            if (Innermost != null)
            {
                throw new InvalidOperationException($"{what} cannot be called from a node or a handler.");
            }
        }

        /// <summary>A cursor, which the caller must dispose.</summary>
        public Run Visit(Record record)
        {
            var run = Open();
            run.MoveTo(record);
            return run;
        }

        /// <summary>Null if there is no such agent.</summary>
        public Run? Visit(int agent) => Roster.Find(agent) is { } record ? Visit(record) : null;

        /// <summary>Visits each agent that is there now, and has not gone by its turn.</summary>
        public void VisitAll(Action<Run> visit)
        {
            foreach (var record in Roster.All())
            {
                using var run = Visit(record.Id);
                if (run != null) visit(run);
            }
        }

        public void Defer(Deferred change) => deferred.Enqueue(change);

        public void DoDeferred()
        {
            while (deferred.Count > 0)
            {
                var next = deferred.Dequeue();
                using var run = Visit(next.Agent);
                if (run != null) next.Change(run, next);
            }
        }

        public Record Spawn(Template tree, Entity entity, string[] presets)
        {
            if (isClosed) throw new ObjectDisposedException(nameof(World));
            foreach (string name in presets)
            {
                if (tree.Presets.ContainsKey(name)) continue;
                throw new EspalierException("missing-preset", $"{tree.Path} has no preset \"{name}\".");
            }
            var record = Roster.Add(tree);
            record.Entity = entity.IsNone ? record.Id : entity.Id;
            record.Random = SplitMix.SeedFor(Seed, record.Id);
            record.LastTurn = Time;
            if (presets.Length > 0) record.Presets = presets.ToArray();
            this.AddController(record);
            using var run = Visit(record);
            run.Equip(tree);
            record.Mark(Phase.Traced, tracesAll);
            record.Mark(Phase.Newborn, true);
            Defer(new Deferred(record.Id, (it, _) => it.Record.Mark(Phase.Newborn, false)));
            foreach (var watcher in Watchers) watcher.Spawned(run);
            return record;
        }

        public void Step(double dt, int budget)
        {
            RequireIdle(nameof(Step));
            bool mayStep = true;
            foreach (var hook in Hooks) mayStep &= hook.MayStep(dt);
            if (!mayStep) return;
            using (var run = Open())
            {
                Orphans.RunWaiting(Listeners);
                (Stepper, Before, Dt, run.Dt) = (run, Time, dt, dt);
                Time += dt;
                run.StepCrowd(budget);
                Stepper = null;
                Steps++;
            }
            foreach (var hook in Hooks) hook.Stepped();
        }

        public void StepAlone(Record record, double dt)
        {
            RequireIdle(nameof(Step));
            if (Array.Exists(Hooks, it => it.IsHeld)) return;
            using var run = Visit(record);
            (Stepper, Dt, run.Dt) = (run, dt, dt);
            run.StepAgent(record);
            Stepper = null;
        }

        public void TraceAll(bool on)
        {
            tracesAll = on;
            foreach (var record in Roster.All()) record.Mark(Phase.Traced, on);
        }

        /// <summary>Takes over the agents of a world that a save has filled.</summary>
        public void Replace(Engine draft)
        {
            using (Open())
            {
                VisitAll(run => run.VisitRunning(node => node.Drop(run)));
                // What a cancelled task has asked for was meant for the old agents.
                deferred.Clear();
            }
            (Roster, Squads, Controllers) = (draft.Roster, draft.Squads, null);
            (Seed, Steps, Time, FirstSlot, IsLagging) = (draft.Seed, draft.Steps, draft.Time, draft.FirstSlot, false);
            TraceAll(tracesAll);
            foreach (var hook in Hooks) hook.Restored();
        }

        public void Close()
        {
            if (isClosed) return;
            RequireIdle(nameof(World.Dispose));
            foreach (var hook in Hooks) hook.Dispose();
            isClosed = true;
            // An exit may use other agents' blackboards, so all of them come before any agent is gone.
            VisitAll(run => run.AbortAgent("despawn"));
            VisitAll(run => run.DespawnAgent());
            Orphans.HandOver(SynchronizationContext.Current ?? new SynchronizationContext());
        }

        private Run Open() => Innermost = Innermost?.Inner ?? outermost;
    }
}
