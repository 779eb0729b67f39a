#nullable enable
using System.Collections.Generic;
using System.Linq;

namespace Espalier
{
    /// <summary>Starting values, and what a new version of a tree does to keys that still hold theirs.</summary>
    internal static class Starts
    {
        /// <summary>By name: what a new agent has in each key that is set.</summary>
        public static Map Of(Template tree, string[] presets)
        {
            var starts = new Map();
            foreach (var key in tree.Keys)
            {
                if (key.Start != null) starts[key.Name] = AsStored(key.Typed, key.Start);
            }
            foreach (string name in presets)
            {
                // A dynamic subtree has no presets.
                if (tree.Caller != null || !tree.Presets.TryGetValue(name, out var writes)) continue;
                foreach (var (key, value, times) in writes)
                {
                    if (value != null) starts[key.Name] = AsStored(key.Typed, value);
                    else if (starts[key.Name] is double held) starts[key.Name] = key.Type.Convert(held * times);
                }
            }
            return starts;
        }

        /// <summary>
        /// The keys that start otherwise in this version of their tree. A dynamic subtree has no say over its caller's.
        /// </summary>
        public static List<(Slot Key, object? Before, object? Now)> Changed(Template tree, string[] presets, Map before)
        {
            var now = Of(tree, presets);
            return tree.Keys
                .Where(it => it.Role == KeyRole.Key && (tree.Caller == null || it.IsOpen))
                .Where(it => !Typed.AreEqual(before[it.Name], now[it.Name]))
                .Select(it => (it, before[it.Name], now[it.Name])).ToList();
        }

        /// <summary>Writes its new starting value to each key that still holds its old one.</summary>
        public static void WriteStarts(this Run run, List<(Slot Key, object? Before, object? Now)> starts)
        {
            foreach (var (slot, before, now) in starts)
            {
                if (run.AsHeld(slot) is not { } key || !Typed.AreEqual(run.Read(key), before)) continue;
                if (now == null) run.Unset(key);
                else if (key.Typed.Fits(now)) run.Put(key, key.Typed.ToOperand(now));
            }
        }

        private static object AsStored(Typed key, object value) => value switch
        {
            double number => key.Type.Convert(number),
            IReadOnlyList<object> items when key.Item.IsNumber() =>
                items.Select(it => AsStored(key.ItemType, it)).ToArray(),
            _ => value,
        };
    }
}
