#nullable enable
using System;

namespace Espalier
{
    internal static class Events
    {
        /// <summary>Applies an event at once. The agent's own instance must be in hand.</summary>
        public static void ApplyEvent(this Run run, string name)
        {
            run.Event = name;
            run.SetsApplied.Clear();
            run.InEveryInstance((it, rule) => it.WriteKeys(rule));
            run.InEveryInstance((it, rule) => it.Stamp(rule));
            run.Event = null;
            if (run.RunningTop() is { } top) run.Deliver(top, name);
        }

        private static void WriteKeys(this Run run, EventRule rule)
        {
            // A key set that a tree above has as well counts once.
            int earlier = run.SetsApplied.Count;
            foreach (var (key, expression, set) in rule.Writes)
            {
                if (set != null)
                {
                    int found = run.SetsApplied.IndexOf(set);
                    if (found < 0) run.SetsApplied.Add(set);
                    else if (found < earlier) continue;
                }
                run.Put(key, run.Evaluate(expression));
            }
        }

        private static void Stamp(this Run run, EventRule rule)
        {
            foreach (var (timestamp, clears) in rule.Stamps)
            {
                run.Put(timestamp, new Operand(run.Clock));
                // A cleared one is set but not a number, which keeps it apart from one that was never set.
                if (clears != null && run.IsSet(clears)) run.Put(clears, new Operand(double.NaN));
            }
        }

        private static void InEveryInstance(this Run run, Action<Run, EventRule> use)
        {
            if (run.Tree.Events.TryGetValue(run.Event!, out var rule)) use(run, rule);
            if (run.RunningTop() is { } top) run.InNestedInstances(top, use);
        }

        private static void InNestedInstances(this Run run, Node node, Action<Run, EventRule> use)
        {
            if (run.NestedIn(node) is { } inner)
            {
                using (run.Within(inner)) run.InEveryInstance(use);
            }
            else if (node.Has(Contains.Nesting))
            {
                foreach (var child in run.RunningBelow(node)) run.InNestedInstances(child, use);
            }
        }

        private static void Deliver(this Run run, Node node, string name)
        {
            if (!node.Has(Contains.Listeners)) return;
            node.Hear(run, name);
            foreach (var below in run.RunningBelow(node)) run.Deliver(below, name);
        }
    }
}
