#nullable enable
using System.Collections.Generic;

namespace Espalier
{
    /// <summary>Giving an agent its tree, and taking it away.</summary>
    internal static class Agents
    {
        /// <summary>Gives an agent in which nothing runs a template, and a blackboard at its starting values.</summary>
        public static void Equip(this Run run, Template tree)
        {
            var record = run.Record;
            record.Reset(tree);
            record.Mark(Phase.Stopped, tree.Top == null);
            record.Board = new Entry[tree.Table.Fixed.Length];
            (record.OpenKeys, record.Cleared, record.Entered, record.Retests) = (null, null, null, null);
            run.MoveTo(record);
            foreach (var key in tree.Keys)
            {
                if (key.StartOperand != null) run.Reset(key, key.StartOperand);
            }
            foreach (string name in record.Presets)
            {
                // After a swap the tree may lack it.
                if (!tree.Presets.TryGetValue(name, out var writes)) continue;
                foreach (var (key, value, times) in writes)
                {
                    if (value != null) run.Reset(key, key.Typed.ToOperand(value));
                    else if (run.IsSet(key)) run.Reset(key, new Operand(run.NumberIn(key) * times));
                }
            }
            run.Wake();
        }

        /// <summary>
        /// Carries an earlier template's keys over. One whose type no longer fits keeps its starting value.
        /// </summary>
        public static void KeepKeys(this Run run, IEnumerable<(Slot Key, object? Value)> kept)
        {
            foreach (var (old, value) in kept)
            {
                var named = run.Tree.Table.Find(old.Id);
                if (named == null && (old.IsPrivate || value == null)) continue;
                var key = old.Role == KeyRole.Key
                    ? run.Declare(old.Id, old.Typed)
                    : run.TakeUp(named ?? old, old.Typed);
                // Options go by name, so an enum may have changed.
                if (MeaningOf(key.Type) != MeaningOf(old.Type) ||
                    MeaningOf(key.Typed.Item) != MeaningOf(old.Typed.Item))
                {
                    continue;
                }
                if (value == null) run.Reset(key, null);
                else if (key.Typed.Fits(value)) run.Reset(key, key.Typed.ToOperand(value));
            }
        }

        /// <summary><c>reason</c> is for the debugger: abort, despawn, swap or reload.</summary>
        public static void AbortAgent(this Run run, string reason)
        {
            if (run.Tree.Top is { } top) run.Interrupt(top, null, "host", reason);
            run.Wake();
        }

        public static void SwapTree(this Run run, Template tree)
        {
            run.AbortAgent(tree.Path == run.Tree.Path ? "reload" : "swap");
            var kept = run.KeysHeld().ConvertAll(key => (key, run.Read(key)));
            run.Equip(tree);
            run.KeepKeys(kept);
            foreach (var watcher in run.Engine.Watchers) watcher.Swapped(run);
            run.AdoptKeys();
        }

        public static void DespawnAgent(this Run run)
        {
            run.AbortAgent("despawn");
            foreach (var watcher in run.Engine.Watchers) watcher.Despawned(run.Record);
            run.LeaveSquad();
            run.Engine.RemoveController(run.Record);
            run.Engine.Roster.Remove(run.Record);
        }

        private static KeyType MeaningOf(KeyType type) => type.IsNumber() ? KeyType.Double : type.HeldAs();
    }
}
