#nullable enable
using System;

namespace Espalier
{
    /// <summary>Ticks children in order while they answer <c>goOn</c>, resuming the one that is running.</summary>
    internal sealed class InOrder : Node
    {
        private readonly Status goOn;

        public InOrder(Status goOn) => (this.goOn, IsPassive) = (goOn, true);

        public override Status Tick(Run run) => Resume(run, run.TickNode(Children[run.Current(this)]));

        public override Status Resume(Run run, Status answer)
        {
            for (int i = run.Current(this) + 1; answer == goOn && i < Children.Length; i++)
            {
                answer = run.TickChild(this, i);
            }
            return answer;
        }
    }

    /// <summary>
    /// As <c>InOrder</c>, but from child zero on every step in which it is not held. Its cell says that every child
    /// before the running one gave a refusal that is steady.
    /// </summary>
    internal sealed class FromTheStart : Node
    {
        private readonly Status goOn;

        public FromTheStart(Status goOn) => (this.goOn, Runs, PollsChildren, Size) = (goOn, Runs.Overlapping, true, 1);

        public override Status Tick(Run run) => TickFrom(run, run.IsHeld(this) ? run.Current(this) : 0, true);

        public override Status Resume(Run run, Status answer)
        {
            int next = run.Current(this) + 1;
            return answer == goOn && next < Children.Length ? TickFrom(run, next, false) : answer;
        }

        public override bool IsSettled(Run run) => run.State(this).Flag;

        private Status TickFrom(Run run, int i, bool isSteady)
        {
            var answer = run.TickNode(Children[i]);
            while (answer == goOn && i + 1 < Children.Length)
            {
                // After a refusal, the node that was called last is the condition.
                isSteady = isSteady && run.Node!.RefusesSteadily;
                answer = run.TickNode(Children[++i]);
            }
            if (run.Current(this) > i) run.Interrupt(Children[run.Current(this)], this);
            run.Current(this) = i;
            // A step that resumes at this very node would not notice that it can now be skipped.
            if (isSteady && MaySettle && !IsSettled(run)) run.Stir();
            run.State(this).Flag = isSteady;
            return answer;
        }
    }

    /// <summary>Ticks children in the order of a weighted draw while they answer <c>goOn</c>.</summary>
    internal sealed class InRandomOrder : Node
    {
        private readonly Status goOn;
        private readonly Weight[] weights;

        public InRandomOrder(Site site, Status goOn)
        {
            (this.goOn, IsPassive, RemembersLast) = (goOn, true, site["noRepeat"].Bool());
            weights = Array.ConvertAll(site.Children, it => new Weight(site, it));
            Keep("tried", Form.Flag, weights.Length);
        }

        public override Status Tick(Run run)
        {
            if (run.OnlyRunning(this) is { } running) return Resume(run, run.TickNode(running));
            int first = RemembersLast ? Draw(run, run.At(LastAt).Whole - 1) : Nowhere;
            return Resume(run, first == Nowhere ? goOn : Try(run, first));
        }

        public override Status Resume(Run run, Status answer)
        {
            while (answer == goOn && Draw(run, Nowhere) is int drawn and not Nowhere) answer = Try(run, drawn);
            return answer;
        }

        public override void Restart(Run run) => Array.Clear(run.Instance.Cells, StateAt, Size);

        /// <summary>Draws among the untried children other than <c>barred</c>, if any of them has weight.</summary>
        private int Draw(Run run, int barred)
        {
            double WeightOf(int i) => run.State(this, i).Flag || i == barred ? 0 : weights[i].Now(run);

            double total = 0;
            for (int i = 0; i < weights.Length; i++) total += WeightOf(i);
            if (total == 0) return Nowhere;
            double left = run.Random() * total;
            int drawn = Nowhere;
            for (int i = 0; i < weights.Length; i++)
            {
                if (WeightOf(i) == 0) continue;
                (left, drawn) = (left - WeightOf(i), i);
                if (!(left >= 0)) break;
            }
            return drawn;
        }

        private Status Try(Run run, int drawn)
        {
            run.State(this, drawn).Flag = true;
            return run.TickChild(this, drawn);
        }
    }

    internal sealed class Parallel : Node
    {
        private readonly Number succeedOn, failOn;
        private readonly bool restartsFinished;

        public Parallel(Site site)
        {
            (succeedOn, failOn) = (Quota(site, "succeedOn"), Quota(site, "failOn"));
            (restartsFinished, Runs) = (site["restartFinished"].Bool(), Runs.Together);
            Keep("results", Form.Result, site.Children.Length);
        }

        public override Status Tick(Run run)
        {
            int successes = 0, failures = 0, count = Children.Length;
            for (int i = 0; i < count; i++)
            {
                ref var result = ref run.State(this, i).Result;
                if (restartsFinished || result == Status.Running) result = run.TickNode(Children[i]);
                if (result == Status.Success) successes++;
                if (result == Status.Failure) failures++;
            }
            bool hasSucceeded = successes >= Math.Min(run.Amount(succeedOn), count);
            bool isExhausted = !restartsFinished && successes + failures == count;
            if (!hasSucceeded && !isExhausted && failures < Math.Min(run.Amount(failOn), count)) return Status.Running;
            foreach (var child in Children) run.Interrupt(child, this);
            return SucceedsIf(hasSucceeded);
        }

        private static Number Quota(Site site, string name) => site[name].Value is string
            ? new Number(site.Choice(name, "all", "any") == 0 ? site.Children.Length : 1)
            : site.Number(name, 1, site.Children.Length, isWhole: true);
    }

    /// <summary>It keeps the main task's result while a delayed background runs on.</summary>
    internal sealed class SimpleParallel : Node
    {
        private readonly bool isImmediate;

        public SimpleParallel(Site site)
        {
            site.Packed["children"].Must(site.Children.Length == 2, "a main task and a background branch");
            (isImmediate, Runs) = (site.Choice("finish", "immediate", "delayed") == 0, Runs.Together);
            Keep("result", Form.Result);
        }

        public override Status Tick(Run run)
        {
            var background = Children[1];
            ref var result = ref run.State(this).Result;
            if (result == Status.Running)
            {
                result = run.TickNode(Children[0]);
                if (result == Status.Running)
                {
                    run.TickNode(background);
                    return Status.Running;
                }
                if (isImmediate) run.Interrupt(background, this);
            }
            return run.IsRunning(background) && run.TickNode(background) == Status.Running ? Status.Running : result;
        }
    }

    internal sealed class Switch : Node
    {
        public override Status Tick(Run run)
        {
            int old = run.Current(this), pick = 0;
            if (run.IsHeld(this)) return run.TickNode(Children[old]);
            for (; pick < Children.Length && run.RefusalIn(Children[pick], pick == old) is { } refusal; pick++)
            {
                if (run.IsTraced) run.Trace(TraceKind.Refuse, refusal);
            }
            if (pick != old) run.Interrupt(Children[old], this);
            return pick == Children.Length ? Status.Failure : run.TickChild(this, pick);
        }
    }
}
