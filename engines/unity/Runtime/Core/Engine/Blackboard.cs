#nullable enable

namespace Espalier
{
    /// <summary>
    /// Reading and writing keys. An open key that the agent does not have as the slot's type reads as zero, and takes
    /// no write.
    /// </summary>
    internal static class Blackboard
    {
        public static bool IsSet(this Run run, Slot key) => run.AsHeld(key) is { } own && run.EntryOf(own).IsSet;

        /// <summary>Whether it had changed when the observers began this look.</summary>
        public static bool WasMarked(this Run run, Slot key) =>
            run.AsHeld(key) is { } own && run.EntryOf(own).WasMarked;

        /// <summary>For a key that <c>AsHeld</c> has given.</summary>
        public static ref Entry EntryOf(this Run run, Slot own) =>
            ref own.IsOpen ? ref ((OpenKey)own).Entry : ref run.Record.Board[own.Index];

        public static Operand Fetch(this Run run, Slot key)
        {
            if (run.Agreeing(key) is not { } own) return Operand.Zero(key.Type);
            ref var entry = ref run.EntryOf(own);
            return entry.IsSet ? entry.Value : Operand.Zero(key.Type);
        }

        public static double NumberIn(this Run run, Slot key) => run.Fetch(key).X;

        /// <summary>Its value, or null if it is unset.</summary>
        public static object? Read(this Run run, Slot key) =>
            run.AsHeld(key) is { } own && run.EntryOf(own).IsSet ? own.Typed.ToValue(run.EntryOf(own).Value) : null;

        public static void Put(this Run run, Slot key, in Operand value)
        {
            if (run.Agreeing(key) is not { } own) return;
            object? previous = run.IsTraced ? run.Read(own) : null;
            ref var entry = ref run.EntryOf(own);
            bool differs = own.Type.IsList()
                ? Lists.Store(ref entry.Value, own.Typed.ItemType, value)
                : Store(ref entry.Value, own.Typed.Stored(value));
            if (!differs && entry.IsSet) return;
            entry.IsSet = true;
            run.Changed(own, previous);
        }

        /// <summary>Whether that changed anything. NaN over NaN is no change, and -0 over 0 is not stored.</summary>
        public static bool Store(ref Operand held, in Operand value)
        {
            if (value.Reference != null)
            {
                if (held.Text == value.Text) return false;
                held = value;
                return true;
            }
            bool x = Differs(held.X, value.X), y = Differs(held.Y, value.Y), z = Differs(held.Z, value.Z);
            if (x || y || z) held = new Operand(x ? value.X : held.X, y ? value.Y : held.Y, z ? value.Z : held.Z);
            return x || y || z;
        }

        public static void Unset(this Run run, Slot key)
        {
            if (run.AsHeld(key) is not { } own || !run.EntryOf(own).IsSet) return;
            object? previous = run.IsTraced ? run.Read(own) : null;
            ref var entry = ref run.EntryOf(own);
            if (entry.Value.Items is { } items) items.Clear();
            else entry.Value = default;
            entry.IsSet = false;
            run.Changed(own, previous);
        }

        /// <summary>Sets a key, or with null unsets it, as if it had always been so: nobody hears of it.</summary>
        public static void Reset(this Run run, Slot key, Operand? value)
        {
            bool wasTraced = run.IsTraced;
            (run.IsTraced, run.IsAlone) = (false, true);
            if (value is { } given) run.Put(key, given);
            else run.Unset(key);
            if (run.AsHeld(key) is { } own) run.EntryOf(own).IsMarked = false;
            (run.IsTraced, run.IsAlone) = (wasTraced, false);
            run.NoteAltered(key);
        }

        /// <summary>Counts the key as changed.</summary>
        public static void Touch(this Run run, Slot key)
        {
            if (run.AsHeld(key) is not { } own) return;
            if (own.IsPolled) run.Stir();
            if (!own.IsObserved) return;
            run.EntryOf(own).IsMarked = true;
            run.Wake();
        }

        /// <summary>
        /// Has the agent's next step start at the top, and find anew what the steps after it may skip.
        /// </summary>
        public static void Stir(this Run run) => (run.Record.IsStirred, run.Record.Turn.Direct) = (true, null);

        private static bool Differs(double a, double b) => a != b && !(double.IsNaN(a) && double.IsNaN(b));

        private static Slot? Agreeing(this Run run, Slot key) =>
            !key.IsOpen ? key : run.AsHeld(key) is { } own && own.Typed.IsSameAs(key.Typed) ? own : null;

        private static void Changed(this Run run, Slot own, object? previous)
        {
            if (run.IsTraced) run.TraceWrite(own, previous);
            run.Touch(own);
            if (own.IsSquad && !run.IsAlone) run.ShareKey(own);
        }
    }
}
