#nullable enable
using System;
using System.Collections.Generic;

namespace Espalier
{
    /// <summary>
    /// Names a key of the blackboard. Make a handle once and keep it: it serves every agent, tree and world.
    /// </summary>
    public class Key
    {
        internal Key(string name, KeyType type)
        {
            Id = new KeyName(name ?? throw new ArgumentNullException(nameof(name)));
            Type = type;
        }

        /// <summary>In a node's code, it means what it means in that node's own tree.</summary>
        public string Name => Id.Name;

        internal KeyName Id { get; }
        internal KeyType Type { get; }

        /// <summary>A key of any type, to clear or to ask whether it is set.</summary>
        public static Key Named(string name) => new(name, KeyType.None);

        /// <summary>A <c>bool</c> key.</summary>
        public static Key<bool> Bool(string name) => new(name, KeyType.Bool, it => it.IsTrue, Operand.Of);

        /// <summary>An <c>int</c> key. It also reads and writes other numbers, without their fractions.</summary>
        public static Key<int> Int(string name) =>
            new(name, KeyType.Int, it => Numbers.ToInt(it.X), it => new Operand(it));

        /// <summary>A <c>float</c> key, or any other number.</summary>
        public static Key<float> Float(string name) =>
            new(name, KeyType.Float, it => (float)it.X, it => new Operand(it));

        /// <summary>A <c>double</c> key, or any other number.</summary>
        public static Key<double> Double(string name) => new(name, KeyType.Double, it => it.X, it => new Operand(it));

        /// <summary>A <c>string</c> or <c>tree</c> key, or an <c>enum</c> key by its options' names.</summary>
        public static Key<string> Text(string name) => new(name, KeyType.String, it => it.Text, Operand.Of);

        /// <summary>A <c>vec2</c> key.</summary>
        public static Key<Vec2> Vec2(string name) =>
            new(name, KeyType.Vec2, it => new Vec2(it.X, it.Y), it => new Operand(it.X, it.Y));

        /// <summary>A <c>vec3</c> key.</summary>
        public static Key<Vec3> Vec3(string name) =>
            new(name, KeyType.Vec3, it => new Vec3(it.X, it.Y, it.Z), it => new Operand(it.X, it.Y, it.Z));

        /// <summary>An <c>entity</c> key.</summary>
        public static Key<Entity> Entity(string name) =>
            new(name, KeyType.Entity, it => new Entity(it.X >= 0 ? Numbers.ToInt(it.X) : -1), it => new Operand(it.Id));

        /// <summary>
        /// An <c>enum</c> key, as the game's own enum. Options go by name, so a designer may reorder them.
        /// </summary>
        public static Key<T> Option<T>(string name, params (string Name, T Value)[] options)
        {
            T Read(Operand held)
            {
                foreach (var option in options)
                {
                    if (held.Reference == null || option.Name == held.Text) return option.Value;
                }
                throw new EspalierException(
                    "key-type", $"Key \"{name}\" holds \"{held.Text}\", which the game's enum lacks.");
            }

            Operand Write(T value)
            {
                foreach (var option in options)
                {
                    if (EqualityComparer<T>.Default.Equals(option.Value, value)) return Operand.Of(option.Name);
                }
                throw new EspalierException("key-type", $"Key \"{name}\" has no option for {value}.");
            }

            return new Key<T>(name, KeyType.Enum, Read, Write);
        }

        /// <inheritdoc/>
        public override string ToString() => Name;

        internal virtual bool Suits(in Typed key) => Type == KeyType.None || Suits(key.Type);

        internal bool Suits(KeyType held) =>
            held == Type || (held.IsNumber() && Type.IsNumber()) ||
            (Type == KeyType.String && held is KeyType.Tree or KeyType.Enum);

        internal bool IsHeld(Run? run) => run?.Find(Id) is { } slot && Suits(slot.Typed);

        internal void Require(Slot slot)
        {
            if (Suits(slot.Typed)) return;
            throw new EspalierException(
                "key-type", $"Key \"{Name}\" is {slot.Typed}, but the game's code uses it as {Label}.");
        }

        private protected EspalierException Undeclared() =>
            new("key-type", $"The agent has no key \"{Name}\", and only a tree can declare an enum or a list.");

        private protected virtual string Label => Type.Spelt();
    }

    /// <summary>A key whose value the game sees as a <c>T</c>.</summary>
    public sealed class Key<T> : Key
    {
        private readonly Func<Operand, T> read;
        private readonly Func<T, Operand> write;

        internal Key(string name, KeyType type, Func<Operand, T> read, Func<T, Operand> write) : base(name, type)
        {
            this.read = read;
            this.write = write;
        }

        /// <summary>The same key as a type of the game's own, such as its engine's vector.</summary>
        public Key<TOther> As<TOther>(Func<T, TOther> fromKey, Func<TOther, T> toKey) =>
            new(Name, Type, it => fromKey(read(it)), it => write(toKey(it)));

        /// <summary>The <c>list</c> key of this name, whose items are of this type.</summary>
        public ListKey<T> AsList() => new(this);

        /// <summary>With no cursor, the agent is gone.</summary>
        internal T Get(Run? run)
        {
            var slot = run?.Find(Id);
            if (slot == null) return read(Operand.Zero(Type));
            Require(slot);
            return FromHeld(run!.Fetch(slot), slot);
        }

        internal void Set(Run? run, T value)
        {
            if (run == null) return;
            var slot = run.Find(Id) ?? (Type == KeyType.Enum ? throw Undeclared() : run.Declare(Id, new Typed(Type)));
            Require(slot);
            run.Put(slot, ToHeld(value, slot));
        }

        internal T FromHeld(in Operand held, Slot slot) =>
            read(slot.Typed.Enum is { } options ? Operand.Of(options.Options[(int)held.X]) : held);

        internal Operand ToHeld(T value, Slot slot)
        {
            var given = write(value);
            if (slot.Typed.Enum is not { } options) return given;
            int place = options.PlaceOf(given.Text);
            if (place >= 0) return new Operand(place);
            throw new EspalierException(
                "key-type", $"Key \"{Name}\" is {slot.Typed}, which has no option \"{given.Text}\".");
        }
    }

    /// <summary>A <c>list</c> key whose items the game sees as <c>T</c>. <c>AsList</c> makes one.</summary>
    public sealed class ListKey<T> : Key
    {
        private readonly Key<T> item;

        internal ListKey(Key<T> item) : base(item.Name, KeyType.List) => this.item = item;

        private protected override string Label => $"list of {item.Type.Spelt()}";

        internal override bool Suits(in Typed key) => key.Type == KeyType.List && item.Suits(key.Item);

        internal List<T> Get(Run? run, List<T>? into)
        {
            into ??= new List<T>();
            into.Clear();
            if (run?.Find(Id) is not { } slot) return into;
            Require(slot);
            var list = run.Fetch(slot);
            for (int i = 0; i < list.Count; i++) into.Add(item.FromHeld(list[i], slot));
            return into;
        }

        internal void Set(Run? run, IReadOnlyList<T> items)
        {
            if (items == null) throw new ArgumentNullException(nameof(items));
            if (run == null) return;
            var slot = run.Find(Id) ?? throw Undeclared();
            Require(slot);
            if (items.Count > Lists.MaxItems)
            {
                throw new EspalierException(
                    "key-type", $"Key \"{Name}\" holds {Lists.MaxItems} items, not {items.Count}.");
            }
            run.Items.Clear();
            for (int i = 0; i < items.Count; i++) run.Items.Add(item.ToHeld(items[i], slot));
            run.Put(slot, Operand.Of(run.Items));
        }
    }
}
