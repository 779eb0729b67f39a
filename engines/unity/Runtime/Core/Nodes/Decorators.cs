#nullable enable

namespace Espalier
{
    /// <summary>Answers with its branch's result, rewritten.</summary>
    internal sealed class Rewrite : Node
    {
        private readonly Status onSuccess, onFailure;

        public Rewrite(Status onSuccess, Status onFailure) =>
            (this.onSuccess, this.onFailure, IsPassive) = (onSuccess, onFailure, true);

        public override Status Tick(Run run) => Resume(run, run.TickNode(Child));

        public override Status Resume(Run run, Status answer) =>
            answer == Status.Running ? answer : answer == Status.Success ? onSuccess : onFailure;
    }

    /// <summary>A node that counts passes or ticks.</summary>
    internal abstract class Counting : Node
    {
        protected Counting() => Keep("count", Form.Count);

        protected int CountOneMore(Run run)
        {
            ref int count = ref run.State(this).Whole;
            return count == int.MaxValue ? count : ++count;
        }

        /// <summary>
        /// Counts one more, and says whether that reached a limit. It counts with none too, since tuning may give it
        /// one.
        /// </summary>
        protected bool CountTo(Run run, in Number limit) =>
            CountOneMore(run) >= run.Amount(limit) && run.Amount(limit) > 0;
    }

    /// <summary>
    /// Runs its branch pass after pass, until <c>Judge</c> answers other than running. Only a pass that began in an
    /// earlier step is followed by another in the same step, so no tree can spin.
    /// </summary>
    internal abstract class InPasses : Counting
    {
        protected InPasses() => IsPassive = true;

        public sealed override Status Tick(Run run)
        {
            if (!run.IsRunning(Child)) return Pass(run);
            var answer = run.TickNode(Child);
            return answer == Status.Running ? answer : Resume(run, answer);
        }

        public sealed override Status Resume(Run run, Status answer)
        {
            var verdict = Judge(run, answer);
            return verdict == Status.Running ? Pass(run) : verdict;
        }

        protected static bool StopsOnFailure(Site site) => site.Choice("onFailure", "stop", "continue") == 0;

        protected abstract Status Judge(Run run, Status result);

        /// <summary>Called ahead of each pass. With false it succeeds instead.</summary>
        protected virtual bool BeginPass(Run run) => true;

        private Status Pass(Run run)
        {
            if (!BeginPass(run)) return Status.Success;
            var answer = run.TickNode(Child);
            return answer == Status.Running ? answer : Judge(run, answer);
        }
    }

    internal sealed class Loop : InPasses
    {
        private readonly Number passes;
        private readonly bool stops;

        public Loop(Site site) => (passes, stops) = (site.Count("count"), StopsOnFailure(site));

        protected override Status Judge(Run run, Status result) =>
            result == Status.Failure && stops ? result : CountTo(run, passes) ? Status.Success : Status.Running;
    }

    internal sealed class UntilSuccess : InPasses
    {
        private readonly Number attempts;

        public UntilSuccess(Site site) => attempts = site.Count("attempts");

        protected override Status Judge(Run run, Status result) =>
            result == Status.Success || CountTo(run, attempts) ? result : Status.Running;
    }

    internal sealed class UntilFailure : InPasses
    {
        protected override Status Judge(Run run, Status result) =>
            result == Status.Failure ? Status.Success : Status.Running;
    }

    internal sealed class ForEach : InPasses
    {
        private readonly Slot list, into;
        private readonly bool stops;

        public ForEach(Site site)
        {
            list = site.Key("list", KeyTypes.IsList);
            (into, stops) = (site.Into(list), StopsOnFailure(site));
        }

        protected override Status Judge(Run run, Status result) =>
            result == Status.Failure && stops
                ? result
                : CountOneMore(run) < run.Fetch(list).Count ? Status.Running : Status.Success;

        protected override bool BeginPass(Run run)
        {
            var (items, place) = (run.Fetch(list), run.State(this).Whole);
            if (place >= items.Count) return false;
            run.Node = this;
            run.Put(into, items[place]);
            return true;
        }
    }

    internal sealed class Repeater : Counting
    {
        private readonly Number limit;

        public Repeater(Site site)
        {
            limit = site.Count("limit");
            // With a limit it must count every step. With none it is skipped, and so counts no step at all.
            IsPassive = limit is { Binding: null, Constant: 0 };
        }

        public override Status Tick(Run run)
        {
            run.TickNode(Child);
            if (IsPassive || !CountTo(run, limit)) return Status.Running;
            run.Interrupt(Child, this);
            return Status.Success;
        }

        public override Status Resume(Run run, Status answer) => Status.Running;
    }

    internal sealed class TimeLimit : Timed
    {
        public TimeLimit(Site site) => (Duration, IsPassive) = (site.Number("seconds"), true);

        public override Status Tick(Run run)
        {
            if (run.Clock >= DueAt(run))
            {
                run.Interrupt(Child, this);
                return Status.Failure;
            }
            run.WakeAt(DueAt(run));
            return run.TickNode(Child);
        }
    }

    /// <summary>
    /// A hold stands until the next thorough step, so it wakes the agent whenever its decision may change.
    /// </summary>
    internal sealed class Uninterruptible : Node
    {
        private readonly Expression? unless;
        private readonly int holds, putOff;

        public Uninterruptible(Site site)
        {
            (unless, CanHold, Contains) = (site.OptionalCode("unless"), true, Contains.Holders);
            (holds, putOff) = (Keep("holds", Form.Flag), Keep("result", Form.Result));
        }

        public override bool DecideHold(Run run)
        {
            bool isHolding = run.IsRunning(Child) && !(unless != null && run.Holds(unless));
            if (run.IsTraced && isHolding != IsHolding(run))
            {
                run.Trace(new TraceEvent(TraceKind.Hold, this) { Value = isHolding });
            }
            if (unless != null) run.Wake();
            return run.State(this, holds).Flag = isHolding;
        }

        public override Status Tick(Run run)
        {
            ref var kept = ref run.State(this, putOff).Result;
            if (kept != Status.Running) return kept;
            var answer = run.TickNode(Child);
            if (answer != Status.Running && !IsHolding(run)) return answer;
            kept = answer;
            if (answer != Status.Running || !IsHolding(run)) run.Wake();
            return Status.Running;
        }

        public override void Exit(Run run, Ending ending)
        {
            if (IsHolding(run)) run.Wake();
        }

        private bool IsHolding(Run run) => run.State(this, holds).Flag;
    }
}
