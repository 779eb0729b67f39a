#nullable enable
using System;

namespace Espalier
{
    /// <summary>
    /// A step may skip continuous conditions and Priorities whose tests read keys alone. A change to one of those keys
    /// then has the next step start at the top.
    /// </summary>
    internal static class Settling
    {
        /// <summary>
        /// Finds the polling nodes, from this one down, that a step may skip. It gives whether there is any.
        /// </summary>
        public static bool LetSettle(Node node)
        {
            int count = node.Children.Length;
            if (node.Continuous && node.TestedKeys != null)
            {
                node.MaySettle = true;
                MarkPolled(node);
            }
            else if (node.PollsChildren)
            {
                node.MaySettle = true;
                // A child that cannot refuse steadily is tried on every step in which a later one runs.
                int last = 0;
                for (; last + 1 < count && node.Children[last].TestedKeys != null; last++)
                {
                    for (var it = node.Children[last]; it.TestedKeys != null; it = it.Child)
                    {
                        it.RefusesSteadily = true;
                        MarkPolled(it);
                    }
                }
                count = last + 1;
            }
            else if (!node.IsPassive)
            {
                return false;
            }
            bool any = node.MaySettle;
            for (int i = 0; i < count; i++) any |= LetSettle(node.Children[i]);
            return any;
        }

        private static void MarkPolled(Node condition) =>
            Array.ForEach(condition.TestedKeys!, key => key.IsPolled = true);
    }
}
