#nullable enable
using System;

namespace Espalier
{
    /// <summary>
    /// An instance's cells are the top node's flag, all that lasts, and then the nodes' spans. A node's span follows
    /// its parent's, and children that run in turn lie over each other.
    /// </summary>
    internal static class Layout
    {
        public static void LayOut(Template tree)
        {
            if (tree.Top is not { } top) return;
            int end = 1;
            foreach (var node in tree.Nodes)
            {
                if (node.IsCondition) node.StateAt = Claim(ref end, node.Size);
                if (node.RemembersLast) node.LastAt = end++;
                if (node.Nests || node.IsLatent) node.ObjectAt = tree.ObjectCount++;
            }
            ClaimWaits(top, top, ref end);
            tree.CellCount = Place(top, end);
        }

        private static int Claim(ref int end, int count) => (end += count) - count;

        private static void ClaimWaits(Node holder, Node top, ref int end)
        {
            if (!holder.Has(Contains.Holders)) return;
            foreach (var observer in top.Observers) observer.WaitAt = end++;
        }

        private static void ClaimOwn(Node node, ref int end)
        {
            node.StateAt = Claim(ref end, node.Size);
            if (node.Has(Contains.Holders)) node.HeldAt = end++;
            if (node.IsService) node.NextRunAt = end++;
            foreach (var binding in node.Bindings) binding.At = end++;
        }

        private static void ClaimForChildren(Node node, ref int end)
        {
            foreach (var child in node.Children)
            {
                child.FlagAt = node.Runs != Runs.InTurn || child == node.Child ? end++ : node.Child.FlagAt;
            }
            if (node.Kind != NodeKind.Composite || node.Children.Length == 0) return;
            if (node.Runs != Runs.Together) node.CurrentAt = end++;
            foreach (var child in node.Children)
            {
                foreach (var observer in child.Observers)
                {
                    if (observer.AbortsLower) observer.AnswerAt = end++;
                }
                ClaimWaits(node, child, ref end);
            }
        }

        /// <summary>Gives the end of the cells of a node and all under it.</summary>
        private static int Place(Node node, int start)
        {
            int end = start;
            if (node.IsCondition)
            {
                node.Child.FlagAt = node.FlagAt;
                end = Place(node.Child, start);
                node.HeldAt = node.Child.HeldAt;
                return end;
            }
            ClaimOwn(node, ref end);
            foreach (var service in node.Services) ClaimOwn(service, ref end);
            ClaimForChildren(node, ref end);
            (node.SpanAt, node.SpanEnd) = (start, end);
            foreach (var child in node.Children)
            {
                end = Math.Max(end, Place(child, node.Runs == Runs.InTurn ? node.SpanEnd : end));
            }
            return end;
        }
    }
}
