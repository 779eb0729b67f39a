#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace Espalier
{
    internal sealed class StateMachine : Node
    {
        private readonly string[] states;
        private readonly List<Transition> ons = new(), whens = new(), afters = new();

        public StateMachine(Site site)
        {
            states = Array.ConvertAll(site.Children, it => it["state"].TextOr(it["id"].Text()));
            foreach (var given in site["transitions"].ListOrNone())
            {
                (given["on"].Exists ? ons : given["when"].Exists ? whens : afters).Add(new Transition(site, given));
            }
            (IsPassive, Contains) = (whens.Count == 0, Contains.Listeners);
            Keep("pending", Form.Child);
        }

        public override Status Tick(Run run)
        {
            if (!run.IsHeld(this))
            {
                if (Pending(run) == 0) FollowWhen(run);
                if (Pending(run) != 0)
                {
                    run.Interrupt(Children[run.Current(this)], this);
                    run.Current(this) = Pending(run) - 1;
                    Pending(run) = 0;
                }
            }
            return Resume(run, run.TickNode(Children[run.Current(this)]));
        }

        public override Status Resume(Run run, Status answer)
        {
            if (answer == Status.Running) return answer;
            foreach (var it in afters)
            {
                bool fits = it.Cause == "any" || it.Cause == answer.Spelt();
                if (Pending(run) == 0 && fits && it.Leaves(run.Current(this))) Take(run, it, "after");
            }
            return Pending(run) == 0 ? answer : Status.Running;
        }

        /// <summary>An aborted state stays the current one.</summary>
        public override void Restart(Run run) { }

        public override void Hear(Run run, string eventName)
        {
            int state = Pending(run) == 0 ? run.Current(this) : Pending(run) - 1;
            foreach (var it in ons)
            {
                if (it.Cause != eventName || !it.Leaves(state)) continue;
                run.Wake();
                Take(run, it, "on");
                return;
            }
        }

        /// <summary>The pending state's number plus one.</summary>
        private ref int Pending(Run run) => ref run.State(this).Whole;

        private void FollowWhen(Run run)
        {
            foreach (var it in whens)
            {
                if (!it.Leaves(run.Current(this)) || !run.Holds(it.When!)) continue;
                if (it.To != run.Current(this)) Take(run, it, "when");
                return;
            }
        }

        private void Take(Run run, Transition it, string trigger)
        {
            Pending(run) = it.To + 1;
            if (!run.IsTraced) return;
            run.Trace(new TraceEvent(TraceKind.Transition, this)
            {
                Name = states[it.To],
                Reason = trigger,
                Cause = it.Cause,
            });
        }

        private sealed class Transition
        {
            private readonly int? from;

            public Transition(Site site, Data given)
            {
                Data on = given["on"], when = given["when"], after = given["after"];
                given.Must(new[] { on, when, after }.Count(it => it.Exists) == 1, "a transition with one trigger");
                from = given["from"].Exists ? given["from"].Index(site.Children.Length) : null;
                To = given["to"].Index(site.Children.Length);
                When = when.Exists ? site.Code(when) : null;
                Cause = When?.Source ?? (on.Exists ? on : after).Text();
                after.Must(!after.Exists || Cause is "success" or "failure" or "any", "one of success, failure, any");
            }

            public int To { get; }
            public Expression? When { get; }
            /// <summary>The event, the result, or the expression's source.</summary>
            public string Cause { get; }

            public bool Leaves(int state) => from == null || from == state;
        }
    }
}
