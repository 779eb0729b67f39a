#nullable enable
using System.Linq;

namespace Espalier
{
    /// <summary>The observers' look, and the holds that make them wait.</summary>
    internal static class Observers
    {
        /// <summary>Takes the marks of change, so that a write from here on counts for the next step.</summary>
        public static void TakeChanges(this Run run)
        {
            var record = run.Record;
            foreach (int index in record.Tree.Table.Observed) Take(ref record.Board[index]);
            if (record.OpenKeys == null) return;
            foreach (var pair in record.OpenKeys) Take(ref pair.Value.Entry);

            static void Take(ref Entry entry) => (entry.WasMarked, entry.IsMarked) = (entry.IsMarked, false);
        }

        /// <summary>Looks at an instance whose top node is running.</summary>
        public static void ObserveTop(this Run run, Node top)
        {
            if (!run.FiresOnItself(top)) run.Observe(top);
        }

        /// <summary>
        /// Decides what is held in this step, from a running node down, and says whether that node is.
        /// </summary>
        public static bool MarkHolds(this Run run, Node node)
        {
            if (!node.Has(Contains.Holders)) return false;
            run.Node = node;
            bool isHeld = node.DecideHold(run);
            foreach (var below in run.RunningBelow(node)) isHeld |= run.MarkHolds(below);
            return run.At(node.HeldAt).Flag = isHeld;
        }

        /// <summary>For a stack that is being entered.</summary>
        public static void ForgetAnswers(this Run run, Node top)
        {
            foreach (var observer in top.Observers)
            {
                if (observer.AnswerAt != Node.Nowhere) run.At(observer.AnswerAt).Flag = false;
                if (observer.WaitAt != Node.Nowhere) run.At(observer.WaitAt).Flag = false;
                if (observer.Timer != null) run.CameDue(observer);
            }
        }

        /// <summary>The names of the keys that an observer saw change.</summary>
        public static string[] ChangedNames(this Run run, Node observer) =>
            observer.Reads.Where(run.WasMarked).Select(it => it.Name).ToArray();

        public static bool IsRetested(this Run run, Node observer) => run.Record.Retests?.Contains(observer) ?? false;

        /// <summary>
        /// Whether this step's clock made an observing cooldown due. If that is yet to come, asks to be woken.
        /// </summary>
        private static bool CameDue(this Run run, Node cooldown)
        {
            double due = cooldown.DueAt(run);
            if (due > run.Clock) run.WakeAt(due);
            return due > run.Earlier && due <= run.Clock;
        }

        private static bool TimerStarted(this Run run, Node observer) =>
            observer.Timer != null && run.WasMarked(observer.Timer);

        private static bool SawChange(this Run run, Node observer)
        {
            if (observer.Timer != null && (run.CameDue(observer) || run.TimerStarted(observer))) return true;
            foreach (var key in observer.Reads)
            {
                if (run.WasMarked(key)) return true;
            }
            return run.IsRetested(observer);
        }

        /// <summary>Whether an observer saw a change, in this step or while it waited. It waits no longer.</summary>
        private static bool MustLook(this Run run, Node observer)
        {
            bool hasWaited = observer.WaitAt != Node.Nowhere && run.At(observer.WaitAt).Flag;
            if (hasWaited) run.At(observer.WaitAt).Flag = false;
            return run.SawChange(observer) || hasWaited;
        }

        /// <summary>
        /// The observers of this stack could abort a held node, so they only remember that they saw a change.
        /// </summary>
        private static void MakeWait(this Run run, Node top, bool isEarlier)
        {
            foreach (var node in top.Observers)
            {
                if ((isEarlier && !node.AbortsLower) || !run.SawChange(node)) continue;
                run.At(node.WaitAt).Flag = true;
                if (run.TimerStarted(node) && node.AnswerAt != Node.Nowhere) run.At(node.AnswerAt).Flag = false;
                if (run.IsTraced) run.Trace(new TraceEvent(TraceKind.Wait, node) { Keys = run.ChangedNames(node) });
            }
        }

        /// <summary>Aborts the running child if an observer in its own stack fires, and says whether one did.</summary>
        private static bool FiresOnItself(this Run run, Node top)
        {
            if (top.Observers.Length == 0) return false;
            if (run.IsHeld(top))
            {
                run.MakeWait(top, false);
                return false;
            }
            bool isRunning = true;
            foreach (var node in top.Stack)
            {
                isRunning = isRunning && run.IsRunning(node);
                if (!node.IsObserver || !run.MustLook(node)) continue;
                bool isPassing = run.Ask(node);
                if (!node.AbortsSelf || !isRunning || (isPassing && !node.Retrigger)) continue;
                run.Interrupt(top, node, "self");
                return true;
            }
            return false;
        }

        /// <summary>Gives the observer in an earlier child's stack that takes over, if any.</summary>
        private static Node? LookAtEarlier(this Run run, Node top)
        {
            foreach (var node in top.Observers)
            {
                if (!node.AbortsLower || !run.MustLook(node)) continue;
                // Starting a cooldown's timer made its remembered answer a refusal.
                bool hadPassed = !run.TimerStarted(node) && run.At(node.AnswerAt).Flag;
                if (!run.Ask(node) || (hadPassed && !node.Retrigger)) continue;
                if (run.RefusalIn(top, false, node) is not { } refusal) return node;
                if (run.IsTraced) run.Trace(new TraceEvent(TraceKind.Refuse, refusal) { By = node });
            }
            return null;
        }

        /// <summary>Whether an observer has aborted the running child.</summary>
        private static bool IsDisplaced(this Run run, Node composite, Node running)
        {
            bool isHeld = run.IsHeld(running);
            foreach (int place in composite.ObservedChildren)
            {
                if (place >= run.Current(composite)) break;
                if (isHeld)
                {
                    run.MakeWait(composite.Children[place], true);
                }
                else if (run.LookAtEarlier(composite.Children[place]) is { } fired)
                {
                    run.Interrupt(running, fired, "lowerPriority");
                    return true;
                }
            }
            return run.FiresOnItself(running);
        }

        private static void Observe(this Run run, Node node)
        {
            if (!node.Has(Contains.Observers)) return;
            if (node.Nests)
            {
                foreach (var top in run.RunningBelow(node)) run.ObserveTop(top);
            }
            else if (node.Runs == Runs.Together)
            {
                // A composite looks at all its stacks before anything under it does.
                foreach (var child in run.RunningBelow(node)) run.FiresOnItself(child);
                foreach (var child in run.RunningBelow(node)) run.Observe(child);
            }
            else if (run.OnlyRunning(node) is { } running)
            {
                if (run.IsDisplaced(node, running)) node.Restart(run);
                else run.Observe(running);
            }
        }
    }
}
