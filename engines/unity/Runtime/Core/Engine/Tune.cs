#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace Espalier
{
    /// <summary>
    /// Tuning in place: an agent goes on with another version of its tree, and nothing is aborted. A crowd asks the
    /// same once for each agent, so one tuner serves a whole reload and remembers.
    /// </summary>
    internal sealed class Tuner
    {
        private readonly Dictionary<Template, Template?> successors = new();
        private readonly Dictionary<(Template, string), List<(Slot, object?, object?)>> starts = new();

        /// <summary>False, with nothing changed, if the agent in hand cannot go on with this template.</summary>
        public bool Tune(Run run, Template top)
        {
            var record = run.Record;
            var instances = new List<Instance> { record };
            var running = new List<(Instance Instance, Node Node)>();
            run.VisitRunning(node =>
            {
                running.Add((run.Instance, node));
                if (run.NestedIn(node) is { } inner) instances.Add(inner);
            });
            if (instances.Exists(it => Successor(it.Tree, top) == null)) return false;

            var oldTop = record.Tree;
            // Each table places keys in the order in which it met them.
            record.Board = Array.ConvertAll(top.Table.Fixed, key => record.Board[oldTop.Table.Find(key.Id)!.Index]);
            var retests = new List<Node>();
            foreach (var instance in instances)
            {
                var (from, to) = (instance.Tree, Successor(instance.Tree, top)!);
                instance.PointAt(to);
                retests.AddRange(to.Nodes.Where(it => it.IsObserver && running.Count > 0 &&
                    (from.Nodes[it.Index].TestHash != it.TestHash || run.IsRetested(from.Nodes[it.Index]))));
            }
            record.Retests = retests;
            foreach (var (instance, old) in running)
            {
                using (run.Within(instance)) Retime(run, old, instance.Tree.Nodes[old.Index]);
            }
            // The step walks from the top, since timers have moved and a node may no longer be passive.
            run.Wake();

            var entered = record.Entered?.FindAll(it => Successor(it, top) != null) ?? new List<Template>();
            record.Entered = entered.ConvertAll(it => Successor(it, top)!);
            foreach (var watcher in run.Engine.Watchers) watcher.Swapped(run);
            foreach (var from in entered.Prepend(oldTop)) WriteNewStarts(run, from, Successor(from, top)!);
            return true;
        }

        /// <summary>Moves a running node's timer by as much as its length has changed.</summary>
        private static void Retime(Run run, Node old, Node node)
        {
            node.TakeOver(run);
            // A service with a deviation has drawn the time until its next run.
            if (old.Timing.Length is not { } before || run.Amount(old.Deviation) > 0) return;
            if (node.Timing is ({ Binding: null } after, int dueAt))
            {
                run.At(dueAt).Number += after.Constant - before.Constant;
            }
        }

        /// <summary>A pack's <c>shape</c> does not say how the game plays its own types, and may be forged.</summary>
        private static bool HaveSameShape(Template from, Template to) =>
            (from.Shape, from.CellCount, from.Nodes.Count) == (to.Shape, to.CellCount, to.Nodes.Count) &&
            from.Nodes.Zip(to.Nodes, LieAlike).All(it => it) &&
            from.Table.Fixed.Length == to.Table.Fixed.Length &&
            to.Table.Fixed.All(key => from.Table.FindFixed(key.Id)?.Typed.IsSameAs(key.Typed) ?? false);

        private static bool LieAlike(Node a, Node b) =>
            (a.Operation, a.Kind, a.Parent?.Index, a.Children.Length, a.Variables.Length, a.Size, a.ObjectAt) ==
            (b.Operation, b.Kind, b.Parent?.Index, b.Children.Length, b.Variables.Length, b.Size, b.ObjectAt) &&
            (a.StateAt, a.LastAt, a.FlagAt, a.SpanEnd, a.CurrentAt, a.NextRunAt) ==
            (b.StateAt, b.LastAt, b.FlagAt, b.SpanEnd, b.CurrentAt, b.NextRunAt) &&
            a.Bindings.Select(it => it.At).SequenceEqual(b.Bindings.Select(it => it.At));

        /// <summary>
        /// The version under the new top template that can take a template's instances as they are, if any.
        /// </summary>
        private Template? Successor(Template from, Template top)
        {
            if (successors.TryGetValue(from, out var to)) return to;
            if (from.Caller is not { } caller) to = top;
            else if (Successor(caller.Owner, top) is { } above)
            {
                to = Linker.Nest(above.Nodes[caller.Index], from.Path).Tree;
            }
            return successors[from] = to != null && HaveSameShape(from, to) ? to : null;
        }

        private void WriteNewStarts(Run run, Template from, Template to)
        {
            string[] presets = run.Record.Presets;
            var asked = (from, string.Join("\0", presets));
            if (!starts.TryGetValue(asked, out var changed))
            {
                starts[asked] = changed = Starts.Changed(to, presets, Starts.Of(from, presets));
            }
            run.WriteStarts(changed);
        }
    }
}
