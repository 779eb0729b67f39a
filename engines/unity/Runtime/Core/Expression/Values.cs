// The types of keys, and values as the engine passes them about.
#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace Espalier
{
    internal enum KeyType { None, Bool, Int, Float, Double, String, Vec2, Vec3, Entity, Enum, List, Tree }

    internal static class KeyTypes
    {
        public static bool IsTyped(this KeyType type) => type != KeyType.None;
        public static bool IsNumber(this KeyType type) => type is KeyType.Int or KeyType.Float or KeyType.Double;
        public static bool IsText(this KeyType type) => type is KeyType.String or KeyType.Tree;
        public static bool IsVector(this KeyType type) => type is KeyType.Vec2 or KeyType.Vec3;
        public static bool IsPlace(this KeyType type) => type.IsVector() || type == KeyType.Entity;
        public static bool IsList(this KeyType type) => type == KeyType.List;

        /// <summary>A tree's path is held as a string is.</summary>
        public static KeyType HeldAs(this KeyType type) => type == KeyType.Tree ? KeyType.String : type;

        /// <summary>What a key of this type reads as, once it has been given a number.</summary>
        public static double Convert(this KeyType type, double number) =>
            type == KeyType.Float ? (float)number : type == KeyType.Int ? (double)Numbers.ToInt(number) : number;
    }

    internal sealed class EnumType
    {
        public EnumType(string name, string[] options) => (Name, Options) = (name, options);

        public string Name { get; }
        public string[] Options { get; }

        public int PlaceOf(string option) => Array.IndexOf(Options, option);

        public bool IsSameAs(EnumType other)
        {
            bool isSame = Name == other.Name && Options.Length == other.Options.Length;
            for (int i = 0; isSame && i < Options.Length; i++) isSame = Options[i] == other.Options[i];
            return isSame;
        }
    }

    /// <summary>A key's type in full. A "value" is in the form that a pack gives: see <c>Agent.Keys</c>.</summary>
    internal readonly struct Typed
    {
        public readonly KeyType Type;
        /// <summary>For a list: the type of its items.</summary>
        public readonly KeyType Item;
        /// <summary>For an enum, or a list of its options.</summary>
        public readonly EnumType? Enum;

        public Typed(KeyType type, KeyType item = KeyType.None, EnumType? options = null) =>
            (Type, Item, Enum) = (type, item, options);

        public Typed ItemType => new(Item, KeyType.None, Enum);

        /// <summary>Reads a map's <c>type</c>, if it has one, with its <c>item</c> and <c>enum</c>.</summary>
        public static Typed Read(Data key)
        {
            if (!key["type"].Exists) return default;
            var type = key["type"].KeyType();
            var item = key["item"].Exists ? key["item"].KeyType() : KeyType.None;
            key.Must(type.IsList() == item.IsTyped() && !item.IsList(), "with an item just if it is a list");
            var given = key["enum"];
            key.Must((type == KeyType.Enum || item == KeyType.Enum) == given.Exists,
                "with an enum just if it holds options");
            if (!given.Exists) return new Typed(type, item);
            string[] options = Array.ConvertAll(given["options"].List(), it => it.Text());
            given["options"].Must(options.Length > 0, "at least one option");
            return new Typed(type, item, new EnumType(given["name"].Text(), options));
        }

        /// <summary>The type of a missing key that is first given this value, if any.</summary>
        public static Typed Of(object? value) => new(value switch
        {
            bool => KeyType.Bool,
            double => KeyType.Double,
            string => KeyType.String,
            _ => IsAxes(value, 2) ? KeyType.Vec2 : IsAxes(value, 3) ? KeyType.Vec3 : KeyType.None,
        });

        /// <summary>Whether two values are equal, or both missing.</summary>
        public static bool AreEqual(object? a, object? b) =>
            a is IReadOnlyList<object> left && b is IReadOnlyList<object> right
                ? left.Count == right.Count && left.Zip(right, AreEqual).All(it => it)
                : a is double x && b is double y ? x == y : Equals(a, b);

        /// <summary>Adds the members that <c>Read</c> reads to a map.</summary>
        public Map WriteTo(Map key)
        {
            if (Type.IsTyped()) key["type"] = Type.Spelt();
            if (Item.IsTyped()) key["item"] = Item.Spelt();
            if (Enum != null) key["enum"] = new Map { ["name"] = Enum.Name, ["options"] = Enum.Options };
            return key;
        }

        /// <summary>Whether one key can stand for the other.</summary>
        public bool IsSameAs(in Typed other) =>
            Type.HeldAs() == other.Type.HeldAs() && Item.HeldAs() == other.Item.HeldAs() &&
            (Enum == other.Enum || Enum!.IsSameAs(other.Enum!));

        /// <summary>As <c>IsSameAs</c>, but any two numbers are alike.</summary>
        public bool IsLike(in Typed other) => IsSameAs(other) || (Type.IsNumber() && other.Type.IsNumber());

        public bool Fits(object? value) => Type switch
        {
            KeyType.Bool => value is bool,
            KeyType.Int or KeyType.Float or KeyType.Double => value is double,
            KeyType.String or KeyType.Tree => value is string,
            KeyType.Vec2 => IsAxes(value, 2),
            KeyType.Vec3 => IsAxes(value, 3),
            KeyType.Entity => value is Entity || (value is double id && id >= 0 && Numbers.ToInt(id) == id),
            KeyType.Enum => value is string option && Enum!.PlaceOf(option) >= 0,
            KeyType.List =>
                value is IReadOnlyList<object> { Count: <= Lists.MaxItems } items && items.All(ItemType.Fits),
            _ => false,
        };

        /// <summary>For a value that fits.</summary>
        public Operand ToOperand(object value) => value switch
        {
            bool flag => Operand.Of(flag),
            double number => new Operand(number),
            Entity entity => new Operand(entity.Id),
            string text => Enum == null ? Operand.Of(text) : new Operand(Enum.PlaceOf(text)),
            IReadOnlyList<object> items when Type.IsList() => Operand.Of(items.Select(ItemType.ToOperand).ToList()),
            IReadOnlyList<object> axes =>
                new Operand((double)axes[0], (double)axes[1], axes.Count > 2 ? (double)axes[2] : 0),
            _ => default,
        };

        public object ToValue(Operand held) => Type switch
        {
            KeyType.Bool => held.IsTrue,
            KeyType.String or KeyType.Tree => held.Text,
            KeyType.Vec2 => new object[] { held.X, held.Y },
            KeyType.Vec3 => new object[] { held.X, held.Y, held.Z },
            KeyType.Entity when held.X < 0 => Cbor.Null,
            KeyType.Enum => Enum!.Options[(int)held.X],
            KeyType.List => held.Items?.Select(ItemType.ToValue).ToArray() ?? Array.Empty<object>(),
            _ => held.X,
        };

        /// <summary>What a key of this type, which is no list, holds once it has been given an operand.</summary>
        public Operand Stored(in Operand given) => Type switch
        {
            KeyType.Bool => Operand.Of(given.IsTrue),
            KeyType.String or KeyType.Tree => Operand.Of(given.Text),
            KeyType.Vec2 => new Operand(given.X, given.Y),
            KeyType.Vec3 => new Operand(given.X, given.Y, given.Z),
            KeyType.Entity => new Operand(given.X >= 0 ? Numbers.ToInt(given.X) : -1),
            KeyType.Enum => new Operand(Math.Clamp(Numbers.ToInt(given.X), 0, Enum!.Options.Length - 1)),
            _ => new Operand(Type.Convert(given.X)),
        };

        /// <summary>As messages name it: <c>float</c>, <c>Alert</c>, <c>list of vec2</c>.</summary>
        public override string ToString() => Type.IsList() ? $"list of {ItemType}" : Enum?.Name ?? Type.Spelt();

        private static bool IsAxes(object? value, int count) =>
            value is IReadOnlyList<object> axes && axes.Count == count && axes.All(it => it is double);
    }

    /// <summary>A value of any type. Bools are 0 and 1, no entity is -1, and an option is its place.</summary>
    internal readonly struct Operand
    {
        public readonly double X, Y, Z;
        /// <summary>A string, or a list's items, which belong to their key. Null is empty.</summary>
        public readonly object? Reference;

        public Operand(double x, double y = 0, double z = 0) => (X, Y, Z, Reference) = (x, y, z, null);

        private Operand(object? reference) => (X, Y, Z, Reference) = (0, 0, 0, reference);

        public bool IsTrue => X != 0;
        public string Text => Reference as string ?? "";
        public List<Operand>? Items => Reference as List<Operand>;
        public int Count => Items?.Count ?? 0;
        public Operand this[int place] => Items![place];

        public static Operand Of(bool flag) => new(flag ? 1 : 0);
        public static Operand Of(string text) => new(text);
        public static Operand Of(List<Operand> items) => new(items);
        public static Operand Zero(KeyType type) => new(type == KeyType.Entity ? -1 : 0);
        public static Operand operator -(in Operand a, in Operand b) => new(a.X - b.X, a.Y - b.Y, a.Z - b.Z);

        public double Axis(int axis) => axis == 0 ? X : axis == 1 ? Y : Z;
        public double Dot(in Operand other) => X * other.X + Y * other.Y + Z * other.Z;

        /// <summary>For two of one type, which is no list. What a type does not use is zero in both.</summary>
        public bool IsEqualTo(in Operand other) => X == other.X && Y == other.Y && Z == other.Z && Text == other.Text;
    }
}
