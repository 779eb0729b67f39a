#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace Espalier
{
    /// <summary>
    /// Names an agent of a world. Copy it freely. Once the agent is gone, reads give zero and changes do nothing.
    /// Changes to what it runs, its squad and its pace wait for the end of a step that is under way.
    /// </summary>
    public readonly struct Agent : IEquatable<Agent>
    {
        private readonly Engine? engine;
        private readonly int idPlusOne;

        internal Agent(Engine engine, int id) => (this.engine, idPlusOne) = (engine, id + 1);

        /// <summary>The same in a save. It finds nobody else until its slot has been reused 1,024 times.</summary>
        public int Id => idPlusOne - 1;
        /// <summary>Whether it is still in its world.</summary>
        public bool Exists => Record != null;
        /// <summary>What it controls.</summary>
        public Entity Entity => new(Record?.Entity ?? -1);
        /// <summary>The seconds that it has been stepped by.</summary>
        public double Clock => Record?.Clock ?? 0;
        /// <summary>The path of its tree.</summary>
        public string? Tree => Record?.Tree.Path;
        /// <summary>Its squad's name, if it is in one.</summary>
        public string? Squad => Record?.Squad?.Name;
        /// <summary>See <c>Pause</c>.</summary>
        public bool IsPaused => Record?.Is(Phase.Paused) ?? false;
        /// <summary>See <c>SetInterval</c>.</summary>
        public double Interval => Record?.Interval ?? 0;

        private Record? Record => engine?.Roster.Find(Id);

        /// <summary>A key that is unset or missing reads as zero. One of another type throws.</summary>
        public T Get<T>(Key<T> key)
        {
            using var run = Visit();
            return key.Get(run);
        }

        /// <summary>A list's items. Give a list to fill, and nothing is allocated.</summary>
        public List<T> Get<T>(ListKey<T> key, List<T>? into = null)
        {
            using var run = Visit();
            return key.Get(run, into);
        }

        /// <summary>Makes the key if it is missing. One of another type throws.</summary>
        public void Set<T>(Key<T> key, T value)
        {
            using var run = Visit();
            key.Set(run, value);
        }

        /// <summary>Copies up to 256 items to a list.</summary>
        public void Set<T>(ListKey<T> key, IReadOnlyList<T> items)
        {
            using var run = Visit();
            key.Set(run, items);
        }

        /// <summary>For tools: writes a value in the form that <c>Keys</c> gives.</summary>
        public void SetValue(string key, object value)
        {
            using var run = Visit();
            run?.SetValue(new KeyName(key), value ?? throw new ArgumentNullException(nameof(value)));
        }

        /// <summary>
        /// Whether it has the key, set or not, with a type that this handle reads. That tells apart the types of a
        /// parameter that accepts several.
        /// </summary>
        public bool Has(Key key)
        {
            using var run = Visit();
            return key.IsHeld(run);
        }

        /// <summary>Whether the key has a value.</summary>
        public bool IsSet(Key key)
        {
            using var run = Visit();
            return run != null && run.IsSet(key.Id);
        }

        /// <summary>Unsets a key.</summary>
        public void Clear(Key key)
        {
            using var run = Visit();
            run?.Clear(key.Id);
        }

        /// <summary>Sends an event, which takes effect at once.</summary>
        public void Send(string eventName)
        {
            using var run = Visit();
            run?.Send(eventName);
        }

        /// <summary>
        /// For tools: each key that is not private to a subtree, with null while it is unset. A number or an entity
        /// is a double, an option is its name, a vector or a list is a list, and no entity is <c>Entity.None</c>.
        /// </summary>
        public IReadOnlyDictionary<string, object?> Keys()
        {
            using var run = Visit();
            if (run == null) return new Dictionary<string, object?>();
            return run.KeysHeld()
                .Where(it => it.Role == KeyRole.Key && !it.IsPrivate).ToDictionary(it => it.Name, run.Read);
        }

        /// <summary>Its running nodes from the top down, with their decorators and services.</summary>
        public IReadOnlyList<NodeInfo> Running()
        {
            var nodes = new List<NodeInfo>();
            using var run = Visit();
            run?.VisitRunning(nodes.Add);
            return nodes;
        }

        /// <summary>Turns <c>World.Traced</c> on or off for it. Tracing never changes a run.</summary>
        public void Trace(bool on = true) => Record?.Mark(Phase.Traced, on);

        /// <summary>Aborts what is running. The tree starts from the top at its next turn.</summary>
        public void Abort() => Defer((run, _) => run.AbortAgent("abort"));

        /// <summary>Aborts, and goes on with another tree. Keys keep their values if their types still fit.</summary>
        public void Swap(string tree) =>
            Defer((run, it) => run.SwapTree((Template)it.Subject!), engine?.Pack.OwnTree(tree).OrThrow());

        /// <summary>Moves it to the squad of this name, or with null out of its own.</summary>
        public void SetSquad(string? name) =>
            Defer((run, it) => run.ChangeSquad((string?)it.Subject), name == "" ? null : name);

        /// <summary>Gives it no turns, or with false resumes it. Nothing is aborted, and its clock stands.</summary>
        public void Pause(bool on = true) =>
            Defer((run, it) => run.ChangePace(it.Number != 0, run.Record.Interval), number: on ? 1 : 0);

        /// <summary>Gives it a turn once in so many seconds. 0 is every step.</summary>
        public void SetInterval(double seconds)
        {
            Engine.RequireSeconds(seconds, nameof(seconds));
            Defer((run, it) => run.ChangePace(run.Record.Is(Phase.Paused), it.Number), number: seconds);
        }

        /// <summary>Aborts it, and takes it out of the world.</summary>
        public void Despawn() => Defer((run, _) => run.DespawnAgent());

        /// <summary>Gives it one turn at once, even if it is paused. Only between steps.</summary>
        public void Step(double dt)
        {
            Engine.RequireSeconds(dt, nameof(dt));
            if (Record is { } record) engine!.StepAlone(record, dt);
        }

        /// <inheritdoc/>
        public static bool operator ==(Agent left, Agent right) => left.Equals(right);
        /// <inheritdoc/>
        public static bool operator !=(Agent left, Agent right) => !left.Equals(right);
        /// <inheritdoc/>
        public bool Equals(Agent other) => engine == other.engine && idPlusOne == other.idPlusOne;
        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Agent other && Equals(other);
        /// <inheritdoc/>
        public override int GetHashCode() => idPlusOne;
        /// <inheritdoc/>
        public override string ToString() => $"agent {Id}";

        private Run? Visit() => engine?.Visit(Id);

        private void Defer(Action<Run, Deferred> change, object? subject = null, double number = 0)
        {
            using var run = Visit();
            run?.Engine.Defer(new Deferred(Id, change, subject, number));
        }
    }
}
