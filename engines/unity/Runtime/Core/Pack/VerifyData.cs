#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace Espalier
{
    /// <summary>
    /// Decoded data that is not yet trusted, or a member that is missing there. To ask for what it is not throws a
    /// <c>DamageException</c> that gives its path.
    /// </summary>
    internal sealed class Data
    {
        private readonly Data? parent;
        private readonly string? name;
        private readonly int place;

        public Data(object? value, Data? parent = null, string? name = null, int place = 0) =>
            (Value, this.parent, this.name, this.place) = (value, parent, name, place);

        public object? Value { get; }
        public bool Exists => Value != null;

        private string Path => parent == null ? "" : name == null ? $"{parent.Path}[{place}]" : $"{parent.Path}.{name}";

        public Data this[string member] => new(Map()[member], this, member);

        /// <summary>As the indexer, where the map itself may be missing.</summary>
        public Data Maybe(string member) => Exists ? this[member] : this;

        /// <summary><c>wanted</c> completes "... must be".</summary>
        public DamageException Refusal(string wanted) =>
            new($"{(parent == null ? "It" : Path.TrimStart('.'))} must be {wanted}.");

        public void Must(bool holds, string wanted)
        {
            if (!holds) throw Refusal(wanted);
        }

        /// <summary>Refuses its text as the name of something that this runtime does not have.</summary>
        public DamageException Lack(string noun) =>
            new($"It needs the {noun} \"{Text()}\", which this runtime lacks.", true);

        public Map Map() => Value as Map ?? throw Refusal("a map");
        public string Text() => Value as string ?? throw Refusal("text");
        public string TextOr(string fallback) => Exists ? Text() : fallback;
        public string? TextOrNull() => Exists ? Text() : null;
        public byte[] Bytes() => Value as byte[] ?? throw Refusal("bytes");
        public bool Bool() => Value as bool? ?? throw Refusal("true or false");
        public bool Flag() => Exists && Bool();
        public double AnyNumber() => Value as double? ?? throw Refusal("a number");
        public double Number() => double.IsFinite(AnyNumber()) ? AnyNumber() : throw Refusal("a finite number");
        public double NumberOr(double fallback) => Exists ? Number() : fallback;
        public int Index(int length) => (int)Whole(length);
        public Data[] ListOrNone() => Exists ? List() : Array.Empty<Data>();
        public object ValueOf(in Typed key) => key.Fits(Value) ? Value! : throw Refusal($"a value of the type {key}");

        public long Whole(long below)
        {
            double given = AnyNumber();
            if (given >= 0 && given < below && given == Math.Floor(given)) return (long)given;
            throw Refusal($"a whole number below {below}");
        }

        public Data[] List(int most = int.MaxValue)
        {
            var items = Value as List<object> ?? throw Refusal("a list");
            if (items.Count > most) throw Refusal($"no longer than the limit of {most}");
            return items.Select((item, i) => new Data(item, this, null, i)).ToArray();
        }

        public double[] Axes(int count) =>
            List().Length == count ? Array.ConvertAll(List(), it => it.Number()) : throw Refusal($"{count} numbers");

        /// <summary>The place of its text among some options, to which later versions may add.</summary>
        public int Known(string[] options, string noun)
        {
            int found = Array.IndexOf(options, Text());
            return found >= 0 ? found : throw Lack(noun);
        }

        public KeyType KeyType() => (KeyType)(Known(Names.KeyTypes, "key type") + 1);
        public KeyRole Role() => Exists ? (KeyRole)Known(Names.Roles, "role of key") : KeyRole.Key;
    }
}
