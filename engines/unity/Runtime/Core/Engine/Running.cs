#nullable enable
using System;

namespace Espalier
{
    /// <summary>A node's flag is none of these while it is idle.</summary>
    [Flags]
    internal enum NodeFlags
    {
        None = 0,
        IsRunning = 1,
        /// <summary>A debugger has decided the task's next answer.</summary>
        MustSucceed = 2,
        MustFail = 4,
        /// <summary>A load has dropped what the task held, so its own code is to be entered again.</summary>
        EntersAgain = 8,
    }

    /// <summary>Which nodes are running.</summary>
    internal static class Running
    {
        /// <summary>
        /// Holds for a child of a running node, and among children that run in turn for the current one.
        /// </summary>
        public static bool IsRunning(this Run run, Node node) => run.At(node.FlagAt).Flag;

        /// <summary>Asked of a running node.</summary>
        public static bool IsHeld(this Run run, Node node) => node.HeldAt != Node.Nowhere && run.At(node.HeldAt).Flag;

        /// <summary>The top node of the instance in hand, if it is running.</summary>
        public static Node? RunningTop(this Run run) => run.Tree.Top is { } top && run.IsRunning(top) ? top : null;

        /// <summary>The one running child of a node whose children run in turn, if any.</summary>
        public static Node? OnlyRunning(this Run run, Node node)
        {
            if (node.Children.Length == 0) return null;
            var child = node.Children[node.CurrentAt == Node.Nowhere ? 0 : run.Current(node)];
            return run.IsRunning(child) ? child : null;
        }

        /// <summary>The instance that a running node holds, if any.</summary>
        public static Instance? NestedIn(this Run run, Node node) => node.Nests ? (Instance?)run.ObjectOf(node) : null;

        /// <summary>Puts another instance in hand, until the answer is disposed.</summary>
        public static InHand Within(this Run run, Instance instance) => new(run, instance);

        /// <summary>
        /// A node's running children, or the running top of its dynamic subtree with that instance in hand.
        /// </summary>
        public static Below RunningBelow(this Run run, Node node) => new(run, node);

        /// <summary>Calls <c>visit</c> for each running node and its services, in pre-order.</summary>
        public static void VisitRunning(this Run run, Action<Node> visit)
        {
            if (run.RunningTop() is { } top) run.VisitFrom(top, visit);
        }

        private static void VisitFrom(this Run run, Node node, Action<Node> visit)
        {
            visit(node);
            foreach (var service in node.Services) visit(service);
            foreach (var below in run.RunningBelow(node)) run.VisitFrom(below, visit);
        }

        internal readonly ref struct InHand
        {
            private readonly Run run;
            private readonly Instance outer;

            public InHand(Run run, Instance instance) =>
                (this.run, outer, run.Instance) = (run, run.Instance, instance);

            public void Dispose() => run.Instance = outer;
        }

        /// <summary>An enumerator that allocates nothing. It looks at each child only as it comes to it.</summary>
        internal ref struct Below
        {
            private readonly Run run;
            private readonly Node node;
            private Instance? outer;
            private Node? current;
            private int next;

            public Below(Run run, Node node) =>
                (this.run, this.node, outer, current, next) = (run, node, null, null, 0);

            public readonly Node Current => current!;

            public readonly Below GetEnumerator() => this;

            public bool MoveNext()
            {
                if (node.Runs != Runs.InTurn)
                {
                    while (next < node.Children.Length)
                    {
                        if (run.IsRunning(current = node.Children[next++])) return true;
                    }
                    return false;
                }
                if (next++ > 0) return false;
                if (run.NestedIn(node) is not { } inner) return (current = run.OnlyRunning(node)) != null;
                (outer, run.Instance) = (run.Instance, inner);
                return (current = run.RunningTop()) != null;
            }

            public readonly void Dispose()
            {
                if (outer != null) run.Instance = outer;
            }
        }
    }
}
