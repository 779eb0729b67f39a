#nullable enable
using System.Collections.Generic;

namespace Espalier
{
    /// <summary>
    /// The items of list keys. Each key keeps one list for life, so that only growing past its longest allocates.
    /// </summary>
    internal static class Lists
    {
        public const int MaxItems = 256;

        /// <summary>Copies a list's items, and says whether that changed anything.</summary>
        public static bool Store(ref Operand held, in Typed itemType, in Operand list)
        {
            if (held.Items is not { } items) held = Operand.Of(items = new List<Operand>());
            int count = list.Count;
            bool differs = items.Count != count;
            if (items.Count > count) items.RemoveRange(count, items.Count - count);
            for (int i = 0; i < count; i++)
            {
                if (i == items.Count) items.Add(default);
                var item = items[i];
                differs |= Blackboard.Store(ref item, itemType.Stored(list[i]));
                items[i] = item;
            }
            return differs;
        }

        /// <summary>
        /// The place of the first item that equals a value, once that is converted to the items' type, or -1.
        /// </summary>
        public static int Find(KeyType item, in Operand list, in Operand value)
        {
            var wanted = item.IsText()
                ? Operand.Of(value.Text)
                : new Operand(item.Convert(value.X), item.IsVector() ? value.Y : 0, item == KeyType.Vec3 ? value.Z : 0);
            for (int i = 0; i < list.Count; i++)
            {
                if (list[i].IsEqualTo(wanted)) return i;
            }
            return -1;
        }

        /// <summary>False if the list is full.</summary>
        public static bool AddItem(this Run run, Slot list, in Operand value)
        {
            if (run.CopyOf(list).Count == MaxItems) return false;
            run.Items.Add(value);
            run.Put(list, Operand.Of(run.Items));
            return true;
        }

        /// <summary>Removes the first equal item. False if there is none.</summary>
        public static bool RemoveItem(this Run run, Slot list, in Operand value)
        {
            int found = Find(list.Typed.Item, run.Fetch(list), value);
            if (found < 0) return false;
            run.CopyOf(list).RemoveAt(found);
            run.Put(list, Operand.Of(run.Items));
            return true;
        }

        private static List<Operand> CopyOf(this Run run, Slot list)
        {
            var held = run.Fetch(list);
            run.Items.Clear();
            for (int i = 0; i < held.Count; i++) run.Items.Add(held[i]);
            return run.Items;
        }
    }
}
