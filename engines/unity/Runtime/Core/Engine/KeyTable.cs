// Keys, and their places on a blackboard.
#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace Espalier
{
    /// <summary>A key's name and role, hashed once.</summary>
    internal readonly struct KeyName : IEquatable<KeyName>
    {
        public readonly string Name;
        public readonly KeyRole Role;
        private readonly int hash;

        public KeyName(string name, KeyRole role = KeyRole.Key) =>
            (Name, Role, hash) = (name, role, name.GetHashCode(StringComparison.Ordinal) ^ (int)role);

        public bool Equals(KeyName other) => Role == other.Role && Name == other.Name;
        public override bool Equals(object? obj) => obj is KeyName other && Equals(other);
        public override int GetHashCode() => hash;
    }

    /// <summary>What an agent has of one key. An unset key's value is zero, though a list keeps its room.</summary>
    internal struct Entry
    {
        public Operand Value;
        public bool IsSet;
        /// <summary>It has changed since the observers last looked, and it had when they did.</summary>
        public bool IsMarked, WasMarked;
    }

    /// <summary>
    /// A key as a tree names it. The typed keys of a top tree are fixed: each of its agents has them, at an index.
    /// Any other is open, and an agent that has it has an <c>OpenKey</c> of that name.
    /// </summary>
    internal class Slot
    {
        public readonly KeyName Id;
        public Typed Typed;
        public int Index = -1;
        /// <summary>
        /// Whether a change must wake the observers, and whether it must end the skipping of pollers.
        /// </summary>
        public bool IsObserved, IsPolled;
        /// <summary>A write to it is a write for the agent's whole squad.</summary>
        public bool IsSquad;
        /// <summary>
        /// It belongs to one call of a subtree or to one node, and is called <c>OwnName</c> in its own tree.
        /// </summary>
        public bool IsPrivate;
        public string? OwnName;
        public object? Start;
        /// <summary><c>Start</c> as an operand, so that entering a dynamic subtree need not allocate.</summary>
        public Operand? StartOperand;

        public Slot(KeyName id, Typed typed = default) => (Id, Typed) = (id, typed);

        public string Name => Id.Name;
        public KeyRole Role => Id.Role;
        public KeyType Type => Typed.Type;
        public bool IsOpen => Index < 0;

        /// <summary>Says that a tree has a key with one type, and something else with another or not at all.</summary>
        public static string ClashWords(string name, Typed ours, string path, Slot? theirs, string where)
        {
            string other = theirs?.Typed.ToString() ?? "missing";
            if (other == ours.ToString()) other += " with other options";
            return $"Key \"{name}\" is {ours} in {path}, but {other} {where}. Give it one type, or another name.";
        }
    }

    /// <summary>The keys of a top tree.</summary>
    internal sealed class KeyTable
    {
        public const int MaxKeys = 1 << 18;

        private readonly Dictionary<KeyName, Slot> byName = new();

        /// <summary>By index.</summary>
        public Slot[] Fixed { get; private set; } = Array.Empty<Slot>();
        /// <summary>The indexes of those that are observed.</summary>
        public int[] Observed { get; private set; } = Array.Empty<int>();
        /// <summary>A dynamic subtree may observe any key, and is not known until it runs.</summary>
        public bool ObservesAll { get; private set; }

        public Slot? Find(KeyName id) => byName.TryGetValue(id, out var slot) ? slot : null;

        public Slot? FindFixed(KeyName id) => Find(id) is { IsOpen: false } slot ? slot : null;

        /// <summary>Places the top tree's keys, once.</summary>
        public void Fix(List<Slot> keys, bool observesAll)
        {
            foreach (var key in keys)
            {
                byName.TryAdd(key.Id, key);
                key.IsObserved |= observesAll;
            }
            Fixed = keys.Where(it => it.Type.IsTyped()).ToArray();
            for (int i = 0; i < Fixed.Length; i++) Fixed[i].Index = i;
            Observed = Fixed.Where(it => it.IsObserved).Select(it => it.Index).ToArray();
            ObservesAll = observesAll;
        }

        /// <summary>Gives a dynamic subtree's key the place of the fixed key of that name, if there is one.</summary>
        public void Adopt(Slot key)
        {
            if (FindFixed(key.Id) is { } held)
            {
                (key.Index, key.IsObserved, key.IsPolled) = (held.Index, held.IsObserved, held.IsPolled);
            }
        }
    }
}
