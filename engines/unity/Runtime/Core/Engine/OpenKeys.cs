#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace Espalier
{
    /// <summary>
    /// A key that only some agents have, as one of them has it: one that a dynamic subtree brings, that a tree names
    /// with no type, or that the game has made. It has no type until it is taken up.
    /// </summary>
    internal sealed class OpenKey : Slot
    {
        public Entry Entry;
        /// <summary>No tree of the agent's names it.</summary>
        public bool IsMade;
        /// <summary>Its dynamic subtree has ended. It is kept, so that entering that again need not allocate.</summary>
        public bool IsDropped;

        public OpenKey(KeyName id) : base(id) { }
    }

    /// <summary>Finding keys by name, and the coming and going of open ones.</summary>
    internal static class OpenKeys
    {
        private const int MostCleared = 64;

        /// <summary>The key as this agent has it. Null for an open key that it has not taken up.</summary>
        public static Slot? AsHeld(this Run run, Slot key) => key.IsOpen ? run.TypedOpenKey(key.Id) : key;

        /// <summary>The key of this name on the agent's blackboard, whatever a subtree calls it.</summary>
        public static Slot? HeldKey(this Run run, KeyName id) => run.Tree.Table.FindFixed(id) ?? run.TypedOpenKey(id);

        /// <summary>The key that a name means to the running node, if this agent has one.</summary>
        public static Slot? Find(this Run run, KeyName id) =>
            run.Node?.Scope.Alias(id.Name) is { } alias ? run.AsHeld(alias) : run.HeldKey(id);

        public static bool IsSet(this Run run, KeyName id) => run.Find(id) is { } own && run.EntryOf(own).IsSet;

        /// <summary>
        /// Every key, timestamp, cooldown and tag that the agent has, set or not: the fixed ones, then the others by
        /// name.
        /// </summary>
        public static List<Slot> KeysHeld(this Run run, bool withUntyped = false)
        {
            var keys = new List<Slot>(run.Tree.Table.Fixed);
            if (run.Record.OpenKeys is not { } open) return keys;
            keys.AddRange(open.Values.Where(it => !it.IsDropped && (withUntyped || it.Type.IsTyped()))
                .OrderBy(it => it.Name, StringComparer.Ordinal).ThenBy(it => (int)it.Role));
            return keys;
        }

        /// <summary>As <c>Find</c>, making the key with this type if there is none.</summary>
        public static Slot Declare(this Run run, KeyName id, in Typed type)
        {
            if (run.Find(id) is { } held) return held;
            var named = run.Node?.Scope.Alias(id.Name) ?? run.Tree.Table.Find(id) ?? run.OpenKeyOf(id);
            if (named != null) return run.TakeUp(named, type);
            if (run.Record.OpenKeys?.Count >= KeyTable.MaxKeys)
            {
                throw new EspalierException(
                    "too-large", $"Key \"{id.Name}\" would pass the limit of {KeyTable.MaxKeys} keys.");
            }
            var made = (OpenKey)run.TakeUp(new Slot(id), type);
            made.IsMade = true;
            return made;
        }

        /// <summary>Writes a value by name, and throws if it does not fit.</summary>
        public static void SetValue(this Run run, KeyName id, object value)
        {
            var type = Typed.Of(value);
            var key = type.Type.IsTyped() ? run.Declare(id, type) : run.Find(id);
            if (key == null)
            {
                throw new EspalierException("key-type", $"No key \"{id.Name}\" can be made for that value.");
            }
            if (!key.Typed.Fits(value))
            {
                throw new EspalierException(
                    "key-type", $"Key \"{id.Name}\" is {key.Typed}, and does not take that value.");
            }
            run.Put(key, key.Typed.ToOperand(value));
        }

        /// <summary>Unsets a key by name. A made one is forgotten once 64 others have been cleared after it.</summary>
        public static void Clear(this Run run, KeyName id)
        {
            if (run.Find(id) is not { } key) return;
            run.Unset(key);
            if (key is not OpenKey { IsMade: true } made) return;
            var cleared = run.Record.Cleared ??= new List<OpenKey>();
            cleared.Remove(made);
            cleared.Add(made);
            if (cleared.Count <= MostCleared) return;
            var oldest = cleared[0];
            cleared.RemoveAt(0);
            if (oldest.Entry.IsSet) return;
            run.Record.OpenKeys!.Remove(oldest.Id);
            run.NoteAltered(oldest);
        }

        /// <summary>
        /// Notes that one of the agent's trees names an open key. It takes over a made key of that name.
        /// </summary>
        public static OpenKey Reach(this Run run, Slot key)
        {
            var all = run.Record.OpenKeys ??= new Dictionary<KeyName, OpenKey>();
            if (!all.TryGetValue(key.Id, out var own)) all[key.Id] = own = new OpenKey(key.Id);
            if (own.IsMade)
            {
                run.Record.Cleared?.Remove(own);
                run.NoteAltered(own);
            }
            (own.IsMade, own.IsDropped) = (false, false);
            own.IsPrivate |= key.IsPrivate;
            own.OwnName ??= key.OwnName;
            // The top tree may come to observe or poll it by a tune in place.
            own.IsPolled = run.Tree.Table.Find(key.Id) != null;
            own.IsObserved = own.IsPolled || run.Tree.Table.ObservesAll;
            return own;
        }

        /// <summary>As <c>AsHeld</c>, taken up as <c>type</c> if it had not been.</summary>
        public static Slot TakeUp(this Run run, Slot key, in Typed type)
        {
            if (run.AsHeld(key) is { } held) return held;
            var own = run.Reach(key);
            own.Typed = type;
            if (!type.Type.IsList()) own.Entry.Value = default;
            run.NoteAltered(own);
            return own;
        }

        /// <summary>Undoes <c>TakeUp</c>.</summary>
        public static void Drop(this Run run, Slot key)
        {
            run.Reset(key, null);
            if (run.OpenKeyOf(key.Id) is { } own)
            {
                (own.Typed, own.IsDropped, own.Entry.WasMarked) = (default, true, false);
            }
        }

        private static OpenKey? OpenKeyOf(this Run run, KeyName id) =>
            run.Record.OpenKeys is { } all && all.TryGetValue(id, out var own) && !own.IsDropped ? own : null;

        private static OpenKey? TypedOpenKey(this Run run, KeyName id) =>
            run.OpenKeyOf(id) is { Type: not KeyType.None } own ? own : null;
    }
}
