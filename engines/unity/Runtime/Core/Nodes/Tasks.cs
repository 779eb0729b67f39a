#nullable enable

namespace Espalier
{
    /// <summary>Finish and Idle.</summary>
    internal sealed class Answer : Node
    {
        private readonly Status answer;

        public Answer(Status answer) => this.answer = answer;

        public override Status Tick(Run run) => answer;
    }

    /// <summary>Check and Wait Until.</summary>
    internal sealed class Check : Node
    {
        private readonly Expression expression;
        private readonly Status otherwise;

        public Check(Site site, Status otherwise) =>
            (expression, this.otherwise) = (site.Code(site["expression"]), otherwise);

        public override Status Tick(Run run) => run.Holds(expression) ? Status.Success : otherwise;
    }

    /// <summary>A node whose state is the clock at which a timer is due. As it is, it waits for that.</summary>
    internal abstract class Timed : Node
    {
        protected Timed() => Keep("due", Form.Number);

        public sealed override double DueAt(Run run) => run.State(this).Number;
        public sealed override void Enter(Run run) => run.State(this).Number = run.DueAfter(Seconds(run));
        public override Status Tick(Run run) => run.Clock >= DueAt(run) ? Status.Success : Status.Running;

        protected virtual double Seconds(Run run) => run.Amount(Duration!.Value);
    }

    internal sealed class Wait : Timed
    {
        public Wait(Site site) => Duration = site.Number("seconds");
    }

    internal sealed class RandomWait : Timed
    {
        private readonly Number min, max;

        public RandomWait(Site site) => (min, max) = (site.Number("min"), site.Number("max"));

        protected override double Seconds(Run run) =>
            run.Amount(min) + run.Random() * (run.Amount(max) - run.Amount(min));
    }

    internal sealed class WaitForEvent : Node
    {
        private readonly string awaited;
        private readonly Status result;

        public WaitForEvent(Site site)
        {
            (awaited, result, Contains) = (site["event"].Text(), site.Result(), Contains.Listeners);
            Keep("heard", Form.Flag);
        }

        public override void Hear(Run run, string eventName) => run.State(this).Flag |= eventName == awaited;

        public override Status Tick(Run run) => run.State(this).Flag ? result : Status.Running;
    }

    internal sealed class SendEvent : Node
    {
        private readonly string eventName;
        private readonly bool stays;

        public SendEvent(Site site) => (eventName, stays) = (site["event"].Text(), site["stay"].Bool());

        public override void Enter(Run run) => run.Send(eventName);

        public override Status Tick(Run run) => stays ? Status.Running : Status.Success;
    }

    internal sealed class EmitSignal : Node
    {
        private readonly string signal;

        public EmitSignal(Site site) => signal = site["signal"].Text();

        public override Status Tick(Run run)
        {
            run.Emit(signal);
            return Status.Success;
        }
    }

    internal sealed class Log : Node
    {
        private readonly string message;

        public Log(Site site) => message = site["message"].Text();

        public override Status Tick(Run run)
        {
            run.Log(message, LogLevel.Info);
            return Status.Success;
        }
    }

    internal sealed class SetKey : Node
    {
        private readonly Slot key;
        private readonly Expression? expression;
        private readonly Operand literal;
        private readonly Slot? source;

        public SetKey(Site site)
        {
            key = site.Key("key");
            expression = site.OptionalCode("expression", Allowed.Draws, key);
            if (expression == null) (literal, source) = site.ValueFor(key);
        }

        public override Status Tick(Run run)
        {
            run.Put(key, expression != null ? run.Evaluate(expression) : source != null ? run.Fetch(source) : literal);
            return Status.Success;
        }
    }

    internal sealed class ClearKey : Node
    {
        private readonly Slot key;

        public ClearKey(Site site) => key = site.Keys.At(site["key"]["key"]);

        public override Status Tick(Run run)
        {
            run.Unset(key);
            return Status.Success;
        }
    }

    internal sealed class AddItem : Node
    {
        private readonly Slot list;
        private readonly Expression item;

        public AddItem(Site site) =>
            (list, item) = (site.Key("list", KeyTypes.IsList), site.Code(site["expression"], Allowed.Draws));

        public override Status Tick(Run run) =>
            run.AddItem(list, run.Evaluate(item)) ? Status.Success : run.Fail("the list has its limit of 256 items");
    }

    internal sealed class RemoveItem : Node
    {
        private readonly Slot list;
        private readonly Expression item;

        public RemoveItem(Site site) =>
            (list, item) = (site.Key("list", KeyTypes.IsList), site.Code(site["expression"]));

        public override Status Tick(Run run)
        {
            if (run.RemoveItem(list, run.Evaluate(item))) return Status.Success;
            return run.IsTraced
                ? run.Fail($"the list has no such item among its {run.Fetch(list).Count}")
                : Status.Failure;
        }
    }

    internal sealed class PickBest : Node
    {
        private readonly Best best;

        public PickBest(Site site) => best = new Best(site);

        public override Status Tick(Run run)
        {
            if (best.Write(run)) return Status.Success;
            if (!run.IsTraced) return Status.Failure;
            int count = best.Count(run);
            if (count == 0) return run.Fail("the list is empty");
            return run.Fail($"no item of the {count} in the list both passed and scored above zero");
        }
    }

    internal sealed class DynamicSubtree : Node
    {
        private readonly Slot key;

        public DynamicSubtree(Site site)
        {
            (key, Nests) = (site.Key("key", KeyTypes.IsText), true);
            Contains =
                Contains.Observers | Contains.Services | Contains.Listeners | Contains.Nesting | Contains.Holders;
        }

        public override Status Tick(Run run)
        {
            string named = run.Fetch(key).Text;
            string? running = run.NestedIn(this)?.Tree.Path;
            if (running != named && Owner.Edition.Normalised(named) is var path && running != path)
            {
                run.CloseNested(this);
                if (named != "") run.OpenNested(this, path);
            }
            if (run.NestedIn(this) is not { } inner)
            {
                return run.Fail(named == "" ? "its key named no tree" : "its tree could not be started");
            }
            using (run.Within(inner)) return run.Advance();
        }

        public override void Exit(Run run, Ending ending) => run.CloseNested(this);
    }
}
