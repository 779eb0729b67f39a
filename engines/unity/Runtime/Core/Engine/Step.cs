#nullable enable
using System;

namespace Espalier
{
    /// <summary>Whose turn it is, and what a turn does.</summary>
    internal static class Stepping
    {
        /// <summary>The world's time has been advanced already.</summary>
        public static void StepCrowd(this Run run, int budget)
        {
            if (budget < run.Engine.Roster.Count || run.Engine.IsLagging) run.StepInTurn(budget);
            else run.StepAll();
        }

        /// <summary>One turn of <c>run.Dt</c> seconds.</summary>
        public static void StepAgent(this Run run, Record record)
        {
            run.Earlier = record.Clock;
            record.Clock += run.Dt;
            if (record.Is(Phase.Stopped)) return;
            run.IsThorough = record.Clock >= record.Alarm;
            run.MoveTo(record);
            if (run.IsThorough) run.LookAround();
            run.Conclude(run.Advance());
        }

        /// <summary>The world's time at the agent's last turn.</summary>
        public static double LastTurnOf(this Engine engine, Record record) =>
            !record.Is(Phase.Paused) && (engine.IsLagging || record.Is(Phase.Paced)) ? record.LastTurn : engine.Time;

        /// <summary>The agent stays marked as paced until a turn has given it the time that it is owed.</summary>
        public static void ChangePace(this Run run, bool isPaused, double interval)
        {
            var record = run.Record;
            if (isPaused == record.Is(Phase.Paused) && interval == record.Interval) return;
            (record.LastTurn, record.Interval) = (run.Engine.LastTurnOf(record), interval);
            record.Mark(Phase.Paced, true);
            record.Mark(Phase.Paused, isPaused);
            foreach (var watcher in run.Engine.Watchers) watcher.ChangedPace(record);
        }

        /// <summary>
        /// The hot loop. For a settled agent it does just what <c>StepAgent</c> would, with every call left out.
        /// </summary>
        private static void StepAll(this Run run)
        {
            double dt = run.Dt;
            var pages = run.Engine.Roster.Pages;
            for (int page = 0; page < pages.Count; page++)
            {
                foreach (ref var turn in pages[page].AsSpan())
                {
                    double clock = turn.Clock + dt;
                    if (turn.Phase != Phase.None || clock >= turn.Alarm || turn.Direct is not { } node)
                    {
                        if (turn.Record != null) run.StepUnsettled(turn.Record);
                        continue;
                    }
                    turn.Clock = clock;
                    run.MoveToResumed(turn.Record!);
                    var status = node.Tick(run);
                    if (status != Status.Running) run.Conclude(run.Finish(node, status));
                }
            }
        }

        /// <summary>The turn of an agent that the hot loop cannot take.</summary>
        private static void StepUnsettled(this Run run, Record record)
        {
            if (!record.Is(Phase.Paced | Phase.Newborn)) run.StepAgent(record);
            else if (run.Engine.HasTurn(record)) run.CatchUp(record);
            run.IsThorough = run.IsTraced = false;
        }

        /// <summary>Gives <c>budget</c> agents their turns, going on from where the last such step left off.</summary>
        private static void StepInTurn(this Run run, int budget)
        {
            var engine = run.Engine;
            var (records, slots) = (engine.Roster, engine.Roster.Slots);
            for (int i = 0; i < slots && !engine.IsLagging; i++)
            {
                if (records[i] is { } record && !record.Is(Phase.Paced)) record.LastTurn = engine.Before;
            }
            engine.IsLagging = budget < engine.Roster.Count;
            int slot = engine.IsLagging ? engine.FirstSlot : 0;
            for (int seen = 0; seen < slots && budget > 0; seen++, slot++)
            {
                if (slot >= slots) slot = 0;
                if (records[slot] is not { } record || !engine.HasTurn(record)) continue;
                run.CatchUp(record);
                budget--;
            }
            if (engine.IsLagging) engine.FirstSlot = slot;
        }

        /// <summary>Whether an agent has a turn at the world's time.</summary>
        private static bool HasTurn(this Engine engine, Record record)
        {
            if (record.Is(Phase.Newborn | Phase.Paused)) return false;
            if (record.Interval == 0)
            {
                record.Mark(Phase.Paced, false);
                return true;
            }
            // Multiples of the golden ratio spread any run of slots evenly over the interval.
            double offset = unchecked((uint)record.Slot * SplitMix.Step) / 4294967296.0;
            double Beat(double time) => Math.Floor((time + Run.TimerSlack) / record.Interval + offset);
            return Beat(engine.Time) > Beat(record.LastTurn);
        }

        /// <summary>A turn that covers all the time since the agent's last.</summary>
        private static void CatchUp(this Run run, Record record)
        {
            var engine = run.Engine;
            run.Dt = record.LastTurn == engine.Before ? engine.Dt : engine.Time - record.LastTurn;
            record.LastTurn = engine.Time;
            run.StepAgent(record);
            run.Dt = engine.Dt;
        }

        /// <summary>Holds, observers, and then services. They and the walk that follows set the alarm anew.</summary>
        private static void LookAround(this Run run)
        {
            var top = run.Tree.Top!;
            run.Record.Alarm = double.PositiveInfinity;
            run.TakeChanges();
            if (run.IsRunning(top))
            {
                if (run.Tree.Family.HasHolders) run.MarkHolds(top);
                run.ObserveTop(top);
            }
            run.Record.Retests = null;
            if (run.IsRunning(top)) run.ServeDue(top);
        }

        private static void Conclude(this Run run, Status status)
        {
            if (status != Status.Running && !run.Tree.Restarts) run.Record.Mark(Phase.Stopped, true);
        }
    }
}
