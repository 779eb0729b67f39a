// The part of CBOR that packs, saves and the feed use. In memory an item is a bool, a double, a string, an array of
// bytes, a list or a `Map`. C#'s null is a member that is missing.
#nullable enable
using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Text;

namespace Espalier
{
    /// <summary>Data that is not as it must be. The message is a sentence.</summary>
    internal sealed class DamageException : Exception
    {
        public DamageException(string message, bool isNewer = false) : base(message) => IsNewer = isNewer;

        /// <summary>The data may be sound, but is from a later Espalier.</summary>
        public bool IsNewer { get; }
    }

    /// <summary>
    /// Members by name, in the order in which they were first given. To give null leaves a member out.
    /// </summary>
    internal sealed class Map
    {
        private readonly Dictionary<string, object> members = new();

        public List<string> Names { get; } = new();

        public object? this[string name]
        {
            get => members.TryGetValue(name, out var member) ? member : null;
            set
            {
                if (value == null) return;
                if (!members.ContainsKey(name)) Names.Add(name);
                members[name] = value;
            }
        }

        public Map? OrNull() => Names.Count > 0 ? this : null;
    }

    internal static class Cbor
    {
        /// <summary>CBOR's null, which among the values of keys is no entity.</summary>
        public static readonly object Null = Entity.None;

        private const int False = 0xf4, True = 0xf5, Nothing = 0xf6, Double = 0xfb, MaxNesting = 600;
        private static readonly UTF8Encoding Strict = new(false, true);

        /// <summary>The top three bits of an item's first byte.</summary>
        private enum Major { Whole, Negative, Bytes, Text, List, Map }

        /// <summary>
        /// It also takes other kinds of number and of list. An item of a list that is missing becomes null.
        /// </summary>
        public static byte[] Encode(object? item)
        {
            using var bytes = new MemoryStream();
            Write(item, bytes);
            return bytes.ToArray();
        }

        /// <summary>Reads exactly one item.</summary>
        public static object Decode(byte[] bytes) => new Decoder(bytes).ReadAll();

        private static void Write(object? item, Stream to)
        {
            switch (item)
            {
                case null or Entity: to.WriteByte(Nothing); break;
                case bool flag: to.WriteByte((byte)(flag ? True : False)); break;
                case string text: WriteString(Major.Text, Encoding.UTF8.GetBytes(text), to); break;
                case byte[] bytes: WriteString(Major.Bytes, bytes, to); break;
                case Map map: WriteMap(map, to); break;
                case ICollection list: WriteList(list, to); break;
                default: WriteNumber(Convert.ToDouble(item, CultureInfo.InvariantCulture), to); break;
            }
        }

        private static void WriteMap(Map map, Stream to)
        {
            WriteHead(Major.Map, map.Names.Count, to);
            foreach (string name in map.Names)
            {
                Write(name, to);
                Write(map[name], to);
            }
        }

        private static void WriteList(ICollection list, Stream to)
        {
            WriteHead(Major.List, list.Count, to);
            foreach (object? item in list) Write(item, to);
        }

        private static void WriteString(Major major, byte[] bytes, Stream to)
        {
            WriteHead(major, bytes.Length, to);
            to.Write(bytes, 0, bytes.Length);
        }

        private static void WriteNumber(double number, Stream to)
        {
            // A NaN that was worked out may have any sign.
            long bits = double.IsNaN(number) ? 0x7ff8000000000000 : BitConverter.DoubleToInt64Bits(number);
            bool isMinusZero = bits == long.MinValue;
            if (number == Math.Floor(number) && number >= int.MinValue && number <= uint.MaxValue && !isMinusZero)
            {
                WriteHead(number < 0 ? Major.Negative : Major.Whole, (long)(number < 0 ? -1 - number : number), to);
                return;
            }
            to.WriteByte(Double);
            WriteHighFirst(bits, 8, to);
        }

        private static void WriteHead(Major major, long size, Stream to)
        {
            int width = size < 0x100 ? 0 : size < 0x10000 ? 1 : 2;
            to.WriteByte((byte)((int)major << 5 | (size < 24 ? (int)size : 24 + width)));
            if (size >= 24) WriteHighFirst(size, 1 << width, to);
        }

        private static void WriteHighFirst(long number, int count, Stream to)
        {
            for (int i = count - 1; i >= 0; i--) to.WriteByte((byte)(number >> (8 * i) & 0xff));
        }

        private sealed class Decoder
        {
            private readonly byte[] bytes;
            private int at;

            public Decoder(byte[] bytes) => this.bytes = bytes;

            public object ReadAll()
            {
                object item = Item(0);
                return at == bytes.Length ? item : throw Refusal("the data should have ended");
            }

            private DamageException Refusal(string what) => new($"At byte {at} {what}.");

            /// <summary>Gives where they start.</summary>
            private int Take(long count)
            {
                if (count > bytes.Length - at) throw Refusal("the data ends too soon");
                at += (int)count;
                return at - (int)count;
            }

            private long Whole(int count)
            {
                long number = 0;
                for (int i = Take(count); i < at; i++) number = number << 8 | bytes[i];
                return number;
            }

            private object Item(int depth)
            {
                if (depth > MaxNesting) throw Refusal($"the data nests deeper than the limit of {MaxNesting}");
                int first = (int)Whole(1);
                if (first == Nothing) return Null;
                if (first is False or True) return first == True;
                if (first == Double) return BitConverter.Int64BitsToDouble(Whole(8));
                var major = (Major)(first >> 5);
                long size = first & 31;
                if (major > Major.Map || size > 26) throw Refusal("there is a kind of item that is not in use");
                if (size >= 24) size = Whole(1 << (int)(size - 24));
                return major switch
                {
                    Major.Whole => (double)size,
                    Major.Negative => -1.0 - size,
                    Major.Bytes => bytes.AsSpan(Take(size), (int)size).ToArray(),
                    Major.Text => Text(size),
                    Major.List => Items(size, depth + 1),
                    _ => Members(size, depth + 1),
                };
            }

            private string Text(long size)
            {
                try
                {
                    return Strict.GetString(bytes, Take(size), (int)size);
                }
                catch (DecoderFallbackException)
                {
                    throw Refusal("there is text that is not UTF-8");
                }
            }

            /// <summary>Grown item by item, so that a false length takes no more memory than the data has.</summary>
            private List<object> Items(long size, int depth)
            {
                var items = new List<object>();
                while (items.Count < size) items.Add(Item(depth));
                return items;
            }

            private Map Members(long size, int depth)
            {
                var map = new Map();
                for (long i = 0; i < size; i++)
                {
                    string name = Item(depth) as string ?? throw Refusal("a map has a key that is not text");
                    map[name] = Item(depth);
                }
                return map;
            }
        }
    }
}
