#nullable enable
using System.Collections.Generic;

namespace Espalier
{
    /// <summary>Finds the agent that controls an entity.</summary>
    internal static class KeyOf
    {
        /// <summary>
        /// What the key of this name and type holds for the first agent that controls an entity, or else its zero.
        /// </summary>
        public static Operand FetchKeyOf(this Engine engine, int entity, Slot key)
        {
            if (engine.Controllers == null)
            {
                engine.Controllers = new Dictionary<int, List<Record>>();
                foreach (var record in engine.Roster.All()) engine.AddController(record);
            }
            if (key.IsPrivate || !engine.Controllers.TryGetValue(entity, out var records))
            {
                return Operand.Zero(key.Type);
            }
            using var other = engine.Visit(records[0]);
            return other.HeldKey(key.Id) is { IsPrivate: false } theirs && theirs.Typed.IsSameAs(key.Typed)
                ? other.Fetch(theirs)
                : Operand.Zero(key.Type);
        }

        public static void AddController(this Engine engine, Record record)
        {
            if (engine.Controllers is not { } all) return;
            if (!all.TryGetValue(record.Entity, out var records)) all[record.Entity] = records = new List<Record>(1);
            record.AddInOrder(records);
        }

        public static void RemoveController(this Engine engine, Record record)
        {
            if (engine.Controllers is not { } all) return;
            all[record.Entity].Remove(record);
            if (all[record.Entity].Count == 0) all.Remove(record.Entity);
        }
    }
}
