#nullable enable
using System;

namespace Espalier
{
    /// <summary>The walk over an instance: docs/pack.md gives it in plain form, under "The step".</summary>
    internal static class Walk
    {
        /// <summary>Ticks the instance in hand.</summary>
        public static Status Advance(this Run run)
        {
            var instance = run.Instance;
            // A trace has a row for each refusal, so a traced agent polls on every step.
            if (run.IsThorough || instance.IsStirred || (run.IsTraced && instance.Tree.Polls))
            {
                (instance.ResumeAt, instance.IsStirred) = (null, false);
            }
            var node = instance.ResumeAt ?? instance.Tree.Top!;
            return run.CarryOn(node, run.TickNode(node));
        }

        /// <summary>
        /// The rest of <c>Advance</c>, for a caller that has called the <c>Tick</c> of the node to resume at by itself.
        /// </summary>
        public static Status Finish(this Run run, Node node, Status result)
        {
            run.ExitNode(node, (Ending)result);
            return run.CarryOn(node, result);
        }

        public static Status TickNode(this Run run, Node node)
        {
            if (node.IsCondition) return run.TickCondition(node);
            var flags = run.At(node.FlagAt).Flags;
            Status status;
            if ((flags & (NodeFlags.MustSucceed | NodeFlags.MustFail)) != 0)
            {
                run.AbortBelow(node);
                status = (flags & NodeFlags.MustFail) != 0 ? Status.Failure : Status.Success;
            }
            else
            {
                if (flags == NodeFlags.None) run.EnterNode(node);
                else if (flags != NodeFlags.IsRunning) run.EnterAgain(node);
                run.Node = node;
                status = node.Tick(run);
            }
            if (status != Status.Running) run.ExitNode(node, (Ending)status);
            return status;
        }

        /// <summary>Makes a child the composite's current one, and ticks it.</summary>
        public static Status TickChild(this Run run, Node composite, int place)
        {
            run.Current(composite) = place;
            return run.TickNode(composite.Children[place]);
        }

        /// <summary>Tests a condition, and remembers the answer.</summary>
        public static bool Ask(this Run run, Node condition)
        {
            bool answer = run.Passes(condition);
            if (condition.AnswerAt != Node.Nowhere) run.At(condition.AnswerAt).Flag = answer;
            return answer;
        }

        /// <summary>Tests a child's stack without entering it, and gives the first condition that refuses.</summary>
        public static Node? RefusalIn(this Run run, Node top, bool isRunning, Node? skip = null)
        {
            foreach (var node in top.Stack)
            {
                isRunning = isRunning && run.IsRunning(node);
                if (!node.IsCondition || node == skip || node.IsEntryOnly) continue;
                if (!(isRunning && node.Timer != null) && !run.Passes(node)) return node;
            }
            return null;
        }

        /// <summary>Reads the bound parameters of a node or a service, and enters it.</summary>
        public static void Begin(this Run run, Node node)
        {
            foreach (var binding in node.Bindings) run.At(binding.At).Number = run.BoundNow(binding);
            run.Node = node;
            node.Enter(run);
        }

        /// <summary>Aborts a branch if it is running. <c>by</c> is the node that decided so.</summary>
        public static void Interrupt(this Run run, Node branch, Node? by, string reason = "rule", string? cause = null)
        {
            if (!run.IsRunning(branch)) return;
            if (run.IsTraced)
            {
                var happening = new TraceEvent(TraceKind.Abort, branch) { Reason = reason, By = by, Cause = cause };
                if (by != null && reason is "self" or "lowerPriority")
                {
                    (happening.Keys, happening.IsTuned) = (run.ChangedNames(by), run.IsRetested(by));
                }
                run.Trace(happening);
            }
            run.AbortNode(branch);
        }

        private static bool Passes(this Run run, Node condition)
        {
            run.Node = condition;
            return condition.Test(run) != condition.Invert;
        }

        private static Status TickCondition(this Run run, Node node)
        {
            if (!run.IsRunning(node))
            {
                run.ForgetAnswers(node);
                bool isLetIn = run.Ask(node);
                if (run.IsTraced) run.Trace(isLetIn ? TraceKind.Enter : TraceKind.Refuse, node);
                if (!isLetIn) return Status.Failure;
                node.Enter(run);
            }
            else if (node.Continuous && !run.IsHeld(node) && !run.Ask(node))
            {
                if (run.IsTraced) run.Trace(TraceKind.Refuse, node);
                run.Interrupt(node.Child, node, "continuous");
                return run.ResumeNode(node, Status.Failure);
            }
            var status = run.TickNode(node.Child);
            return status == Status.Running ? status : run.ResumeNode(node, status);
        }

        private static void EnterNode(this Run run, Node node)
        {
            if (node.SpanEnd > node.SpanAt) Array.Clear(run.Instance.Cells, node.SpanAt, node.SpanEnd - node.SpanAt);
            run.ForgetAnswers(node);
            run.StartServices(node);
            run.At(node.FlagAt).Flags = NodeFlags.IsRunning;
            if (run.IsTraced) run.Trace(TraceKind.Enter, node);
            if (node.Rememberer is { } composite) run.At(composite.LastAt).Whole = node.Place + 1;
            run.Begin(node);
        }

        /// <summary>Only the task's own code hears of it: its services and its bound numbers stand.</summary>
        private static void EnterAgain(this Run run, Node node)
        {
            run.At(node.FlagAt).Flags = NodeFlags.IsRunning;
            run.Node = node;
            node.Enter(run);
        }

        private static void ExitNode(this Run run, Node node, Ending ending)
        {
            bool hasEntered = true;
            if (!node.IsCondition)
            {
                hasEntered = (run.At(node.FlagAt).Flags & NodeFlags.EntersAgain) == 0;
                run.At(node.FlagAt).Flags = NodeFlags.None;
                run.Node = node;
            }
            if (hasEntered) node.Exit(run, ending);
            if (run.IsTraced)
            {
                string? because = ending == Ending.Failure ? run.Because : null;
                run.Because = null;
                run.Trace(new TraceEvent(TraceKind.Exit, node) { Ending = ending, Cause = because });
            }
            if (node.Services.Length > 0) run.StopServices(node, ending);
            foreach (var timer in node.Timers)
            {
                run.Put(timer, new Operand(run.Clock));
                run.Touch(timer);
            }
        }

        private static void AbortBelow(this Run run, Node node)
        {
            foreach (var below in run.RunningBelow(node)) run.AbortNode(below);
        }

        private static void AbortNode(this Run run, Node node)
        {
            run.AbortBelow(node);
            run.ExitNode(node, Ending.Aborted);
        }

        private static Status ResumeNode(this Run run, Node node, Status result)
        {
            var status = node.Resume(run, result);
            if (status != Status.Running) run.ExitNode(node, (Ending)status);
            return status;
        }

        /// <summary>Hands a node's answer up to those above it, and notes where the next step resumes.</summary>
        private static Status CarryOn(this Run run, Node node, Status status)
        {
            while (status != Status.Running && node.Parent != null) status = run.ResumeNode(node = node.Parent, status);
            var instance = run.Instance;
            if (instance.IsStirred) return status;
            while (status == Status.Running &&
                (node.IsPassive || (node.MaySettle && !run.IsHeld(node) && node.IsSettled(run))))
            {
                if (run.OnlyRunning(node) is not { } child) break;
                node = child;
            }
            instance.ResumeAt = node;
            bool isDirect = status == Status.Running && !node.IsPassive && !node.IsCondition;
            if (instance == run.Record) run.Record.Turn.Direct = isDirect ? node : null;
            return status;
        }
    }
}
