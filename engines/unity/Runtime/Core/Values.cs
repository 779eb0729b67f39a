// The plain data that passes between a game and the library.
#nullable enable
using System;

namespace Espalier
{
    /// <summary>What a task answers when it is ticked.</summary>
    public enum Status
    {
        /// <summary>It wants another tick at its agent's next turn.</summary>
        Running,
        /// <summary>It is done.</summary>
        Success,
        /// <summary>It cannot be done.</summary>
        Failure,
    }

    /// <summary>How a node's entry ended.</summary>
    public enum Ending
    {
        /// <summary>The tree or the game cut it short.</summary>
        Aborted,
        /// <summary>It answered success.</summary>
        Success,
        /// <summary>It answered failure.</summary>
        Failure,
    }

    /// <summary>The game's own number for a thing in its world. The default is no entity.</summary>
    public readonly struct Entity : IEquatable<Entity>
    {
        private readonly int idPlusOne;

        /// <summary>The entity with this number, which is 0 or more. -1 is no entity.</summary>
        public Entity(int id)
        {
            if (id < -1) throw new ArgumentOutOfRangeException(nameof(id), id, "An entity's number is 0 or more.");
            idPlusOne = unchecked(id + 1);
        }

        /// <summary>No entity.</summary>
        public static Entity None => default;

        /// <summary>Its number, or -1 for no entity.</summary>
        public int Id => unchecked(idPlusOne - 1);

        /// <summary>Whether this is no entity.</summary>
        public bool IsNone => idPlusOne == 0;

        /// <inheritdoc/>
        public static bool operator ==(Entity left, Entity right) => left.Equals(right);
        /// <inheritdoc/>
        public static bool operator !=(Entity left, Entity right) => !left.Equals(right);
        /// <inheritdoc/>
        public bool Equals(Entity other) => idPlusOne == other.idPlusOne;
        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Entity other && Equals(other);
        /// <inheritdoc/>
        public override int GetHashCode() => idPlusOne;
        /// <inheritdoc/>
        public override string ToString() => IsNone ? "no entity" : $"entity {Id}";
    }

    /// <summary>A point or a direction in the plane.</summary>
    public readonly struct Vec2
    {
        /// <summary>Makes one from its axes.</summary>
        public Vec2(double x, double y) => (X, Y) = (x, y);

        /// <summary>The first axis.</summary>
        public double X { get; }
        /// <summary>The second axis.</summary>
        public double Y { get; }

        /// <inheritdoc/>
        public override string ToString() => FormattableString.Invariant($"({X}, {Y})");
    }

    /// <summary>A point or a direction in space. Beside a <c>vec2</c>, its Z is the height.</summary>
    public readonly struct Vec3
    {
        /// <summary>Makes one from its axes.</summary>
        public Vec3(double x, double y, double z) => (X, Y, Z) = (x, y, z);

        /// <summary>The first axis.</summary>
        public double X { get; }
        /// <summary>The second axis.</summary>
        public double Y { get; }
        /// <summary>The third axis.</summary>
        public double Z { get; }

        /// <inheritdoc/>
        public override string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");
    }

    /// <summary>What part a node plays in its tree.</summary>
    public enum NodeKind
    {
        /// <summary>It chooses among children.</summary>
        Composite,
        /// <summary>It does something, and has no children.</summary>
        Task,
        /// <summary>It changes how one branch runs.</summary>
        Decorator,
        /// <summary>It lets one branch in, or refuses.</summary>
        Condition,
        /// <summary>It runs now and then while its node does.</summary>
        Service,
    }

    /// <summary>Where a node came from.</summary>
    public class NodeInfo
    {
        internal NodeInfo() { }

        /// <summary>The path of its own file.</summary>
        public string Tree { get; internal set; } = "";
        /// <summary>Its id in that file.</summary>
        public string Id { get; internal set; } = "";
        /// <summary>Its type, as that file names it.</summary>
        public string Type { get; internal set; } = "";
        /// <summary>What the designer called it, if anything.</summary>
        public string? Name { get; internal set; }
        /// <summary>What part it plays.</summary>
        public NodeKind Kind { get; internal set; }
        /// <summary>The Subtree or Dynamic Subtree that called its tree, if any.</summary>
        public NodeInfo? Via { get; internal set; }

        /// <summary>The ids of the calls that lead to it, and then its own, joined by slashes.</summary>
        public string Address => Via == null ? Id : $"{Via.Address}/{Id}";

        /// <inheritdoc/>
        public override string ToString() => $"{Type} \"{Name ?? Id}\" in {Tree}";
    }

    /// <summary>A pack, a save, a tree or a value was refused. The message names the place and the cause.</summary>
    public sealed class EspalierException : Exception
    {
        internal EspalierException(string code, string message, Exception? cause = null) : base(message, cause) =>
            Code = code;

        /// <summary>
        /// The kind of problem, such as <c>damaged-pack</c>, <c>newer-save</c>, <c>no-code</c>, <c>missing-tree</c> or
        /// <c>key-type</c>.
        /// </summary>
        public string Code { get; }
    }
}
