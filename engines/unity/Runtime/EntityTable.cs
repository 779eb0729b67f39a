#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Espalier
{
    /// <summary>
    /// Numbers a world's objects as they are met. No number is given twice, so a key that holds a destroyed object
    /// never comes to mean another.
    /// </summary>
    internal sealed class EntityTable
    {
        private const int FirstSweep = 256;

        private readonly Dictionary<GameObject, int> numbers = new();
        private readonly Dictionary<int, GameObject> objects = new();
        private int count, nextSweep = FirstSweep;

        public static EntityTable From(SavedWorld saved, Func<string, GameObject?> find)
        {
            if (saved.names.Length != saved.entities.Length || saved.entityCount < 0 ||
                saved.entities.Any(it => it < 0 || it >= saved.entityCount))
            {
                throw new ArgumentException("Its entities do not fit its names or its count.", nameof(saved));
            }
            var table = new EntityTable { count = saved.entityCount };
            foreach (var (number, name) in saved.entities.Zip(saved.names, (number, name) => (number, name)))
            {
                var found = find(name);
                if (found == null) continue;
                if (table.numbers.TryAdd(found, number) && table.objects.TryAdd(number, found)) continue;
                throw new ArgumentException($"\"{name}\" shares its object or its number with another.", nameof(saved));
            }
            return table;
        }

        public SavedWorld Save(byte[] bytes, Func<GameObject, string?> nameOf)
        {
            var named = new Dictionary<string, int>();
            foreach (var (number, thing) in objects.ToArray())
            {
                if (thing == null || nameOf(thing) is not { } name || named.TryAdd(name, number)) continue;
                throw new ArgumentException($"It gives two objects the name \"{name}\".", nameof(nameOf));
            }
            return new SavedWorld
            {
                bytes = bytes,
                entityCount = count,
                entities = named.Values.ToArray(),
                names = named.Keys.ToArray(),
            };
        }

        public Entity EntityOf(GameObject? thing)
        {
            if (thing == null) return Entity.None;
            if (numbers.TryGetValue(thing, out int number)) return new Entity(number);
            if (objects.Count >= nextSweep) ForgetDestroyed();
            objects.Add(count, thing);
            numbers.Add(thing, count);
            return new Entity(count++);
        }

        /// <summary>Unity's destroyed objects only compare equal to null. This gives a true null for them.</summary>
        public GameObject? ObjectOf(Entity entity) =>
            objects.TryGetValue(entity.Id, out var thing) && thing != null ? thing : null;

        private void ForgetDestroyed()
        {
            foreach (var (number, thing) in objects.Where(it => it.Value == null).ToArray())
            {
                objects.Remove(number);
                numbers.Remove(thing);
            }
            nextSweep = Math.Max(FirstSweep, objects.Count * 2);
        }
    }
}
