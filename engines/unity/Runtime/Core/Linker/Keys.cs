#nullable enable
using System;
using System.Collections.Generic;

namespace Espalier
{
    /// <summary>Checks a tree's keys, and gives its template a slot for each, not yet placed.</summary>
    internal sealed class LinkedKeys
    {
        private readonly Template tree;
        /// <summary>By number: the key as the pack declares it, and the slot that it means here.</summary>
        private readonly List<(Slot Declared, Slot Meant)> packed = new();
        private readonly Dictionary<KeyName, Slot> shared = new();

        public LinkedKeys(Data keys, Template tree, Scope scope)
        {
            this.tree = tree;
            var names = new HashSet<KeyName>();
            foreach (var given in keys.List(KeyTable.MaxKeys))
            {
                var key = Declared(given);
                given.Must(names.Add(key.Id), "the only key of its name");
                if (given["start"].Exists) key.Start = given["start"].ValueOf(key.Typed);
                string? reach = given["scope"].TextOrNull();
                given["scope"].Must(
                    reach is null or "private" or "local" or "borrowed", "one of private, local, borrowed");
                bool isLocal = reach == "local" && tree.Caller != null;
                var slot = reach == "private" || isLocal
                    ? Own(key, isLocal ? key.Name : given["ownName"].TextOrNull())
                    : Named(key.Id);
                packed.Add((key, Describe(slot, key)));
                if (isLocal && key.Role == KeyRole.Key) scope.Aliases[key.Name] = slot;
            }
        }

        /// <summary>While this is on, numbers mean the agent's own keys, whatever a caller maps them to.</summary>
        public bool IsUnmapped { get; set; }

        /// <summary>A key as a pack or a save declares it. It has no place on any blackboard.</summary>
        public static Slot Declared(Data given)
        {
            var key = new Slot(new KeyName(given["name"].Text(), given["role"].Role()), Typed.Read(given));
            given.Must(key.Role == KeyRole.Key || key.Type == KeyType.Double, "a double, as every key with a role is");
            key.IsSquad = given["squad"].Flag();
            return key;
        }

        /// <summary>
        /// Why this form of a tree cannot run under a Dynamic Subtree, or with no caller as an agent's own, if it
        /// cannot.
        /// </summary>
        public static string? ClashOf(Data form, Node? caller)
        {
            foreach (var given in form["keys"].List())
            {
                string? scope = given["scope"].TextOrNull();
                if (scope is "private" or "local") continue;
                var key = Declared(given);
                var hosted = caller?.Owner.Table.FindFixed(NameAbove(caller, key.Id));
                if (hosted == null ? scope != "borrowed" : !key.Type.IsTyped() || hosted.Typed.IsSameAs(key.Typed))
                {
                    continue;
                }
                return Slot.ClashWords(key.Name, key.Typed, form["path"].Text(), hosted, "in its caller");
            }
            return null;
        }

        public Slot At(Data number, KeyRole role = KeyRole.Key)
        {
            var slot = OfAnyRole(number);
            return slot.Role == role ? slot : throw number.Refusal($"the number of a {role.Spelt()}");
        }

        /// <summary>Only a key with a type has a value to read or write.</summary>
        public Slot OfType(Data number, Func<KeyType, bool>? accepts = null)
        {
            var slot = At(number);
            number.Must(accepts?.Invoke(slot.Type) ?? slot.Type.IsTyped(), "the number of a key whose type fits there");
            return slot;
        }

        /// <summary>The key that an instruction's operand names.</summary>
        public Slot ForCode(Data number, Op use) =>
            use == Op.IsSet ? OfAnyRole(number) : use == Op.Since ? At(number, KeyRole.Timestamp) : OfType(number);

        /// <summary>The shared key that the tree means by a name, added if it has none.</summary>
        public Slot Named(KeyName id) => Shared(NameAbove(tree.Caller, id));

        private static KeyName NameAbove(Node? caller, KeyName id) =>
            id.Role == KeyRole.Key && caller?.Scope.Alias(id.Name) is { } alias ? alias.Id : id;

        private Slot OfAnyRole(Data number)
        {
            var (key, slot) = packed[number.Index(packed.Count)];
            return !IsUnmapped || slot.OwnName != null || slot.Name == key.Name ? slot : Describe(Shared(key.Id), key);
        }

        private Slot Shared(KeyName id)
        {
            if (shared.TryGetValue(id, out var slot)) return slot;
            // Open keys come and go with agents' runs, and must not decide how a tree links.
            var hosted = tree.Table.FindFixed(id);
            tree.Keys.Add(slot = new Slot(id, hosted?.Typed ?? default) { IsSquad = hosted?.IsSquad ?? false });
            return shared[id] = slot;
        }

        /// <summary>Under a Dynamic Subtree, a private key's name starts with that node's address.</summary>
        private Slot Own(Slot key, string? ownName)
        {
            string name = key.Name;
            if (tree.Caller is { } caller)
            {
                name = key.Role == KeyRole.Key ? $"{caller.Address}/{name}" : $"/{caller.Address}{name}";
                while (tree.Table.FindFixed(new KeyName(name, key.Role)) != null) name += "'";
            }
            var slot = new Slot(new KeyName(name, key.Role)) { IsPrivate = true, OwnName = ownName ?? "" };
            tree.Keys.Add(slot);
            return slot;
        }

        /// <summary>The first to give a slot its type, or its starting value, wins.</summary>
        private Slot Describe(Slot slot, Slot key)
        {
            if (!key.Type.IsTyped()) return slot;
            if (!slot.Type.IsTyped()) (slot.Typed, slot.IsSquad) = (key.Typed, key.IsSquad && !slot.IsPrivate);
            if (!slot.Typed.IsLike(key.Typed))
            {
                string where = $"as \"{slot.Name}\" on the blackboard";
                throw new EspalierException("key-type", Slot.ClashWords(key.Name, key.Typed, tree.Path, slot, where));
            }
            if (slot.Start == null && key.Start != null)
            {
                (slot.Start, slot.StartOperand) = (key.Start, slot.Typed.ToOperand(key.Start));
            }
            return slot;
        }
    }
}
