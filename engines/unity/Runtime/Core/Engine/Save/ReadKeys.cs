#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace Espalier
{
    /// <summary>A save's declarations of keys, and its agents' values for them.</summary>
    internal sealed class SavedKeys
    {
        private readonly (Slot Key, bool IsMade)[] declared;

        public SavedKeys(Data saved) => declared = Array.ConvertAll(saved.List(), given =>
        {
            var (key, isMade) = (LinkedKeys.Declared(given), given["made"].Flag());
            key.IsPrivate = given["private"].Flag();
            given.Must(!isMade || (key.Type.IsTyped() && key.Role == KeyRole.Key),
                "of some type and no role, as every made key is");
            return (key, isMade);
        });

        /// <summary>Each of an agent's keys, with a value that fits or is missing.</summary>
        public (Slot Key, object? Value, int Place)[] ValuesOf(Data agent) =>
            Array.ConvertAll(agent["keys"].List(2 * KeyTable.MaxKeys), entry =>
            {
                var parts = entry.List(2);
                entry.Must(parts.Length > 0, "a key's number, and any value");
                int place = parts[0].Index(declared.Length);
                var key = declared[place].Key;
                return (key, parts.Length == 2 ? parts[1].ValueOf(key.Typed) : null, place);
            });

        /// <summary>For an agent that starts over. Its Tokens are not running, so their counts go.</summary>
        public void Carry(Run run, Data agent) =>
            run.KeepKeys(ValuesOf(agent)
                .Where(it => it.Key.Type.IsTyped() && it.Key.Role != KeyRole.Token)
                .Select(it => (it.Key, it.Value)));

        /// <summary>For an agent that carries on: gives it its keys just as they were.</summary>
        public void Restore(Run run, Data agent)
        {
            var held = new Dictionary<int, Slot>();
            foreach (var (old, value, place) in ValuesOf(agent))
            {
                var key = held[place] = run.Tree.Table.FindFixed(old.Id)
                    ?? run.Reach(run.Tree.Table.Find(old.Id) ?? old);
                if (!old.Type.IsTyped()) continue;
                if (!run.TakeUp(key, old.Typed).Typed.IsSameAs(old.Typed))
                {
                    throw agent.Refusal($"with \"{old.Name}\" of the type that its tree gives it");
                }
                if (key is OpenKey own)
                {
                    (own.IsSquad, own.IsMade) = (old.IsSquad, declared[place].IsMade && !own.IsPolled);
                }
                run.Reset(key, null);
                if (value == null) continue;
                // A write of -0 over 0 is not stored, so NaN is written first.
                run.Reset(key, key.Typed.ToOperand(WithoutZeros(value)));
                run.Reset(key, key.Typed.ToOperand(value));
            }
            Slot KeyAt(Data place) =>
                held.TryGetValue(place.Index(declared.Length), out var key)
                    ? key
                    : throw place.Refusal("one of the agent's keys");

            foreach (var place in agent["changed"].ListOrNone()) run.Touch(KeyAt(place));
            run.Record.Cleared = agent["cleared"].ListOrNone()
                .Select(
                    place => KeyAt(place) is OpenKey { IsMade: true } made ? made : throw place.Refusal("a made key"))
                .Distinct().ToList();
        }

        private static object WithoutZeros(object value) => value switch
        {
            IReadOnlyList<object> items => items.Select(WithoutZeros).ToArray(),
            double number when number == 0 && double.IsNegative(number) => double.NaN,
            _ => value,
        };
    }
}
