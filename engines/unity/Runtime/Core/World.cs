#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace Espalier
{
    /// <summary>
    /// Agents, and their time. Nodes and handlers may call it, but for <c>Step</c>, <c>Reload</c>, <c>Save</c>,
    /// <c>Load</c> and <c>Dispose</c>. What a handler throws is reported as a fault.
    /// </summary>
    public sealed class World : IDisposable
    {
        /// <summary>Equal seeds and inputs give equal runs, in every runtime.</summary>
        public World(Pack pack, uint seed = 0) =>
            Engine = new Engine(pack ?? throw new ArgumentNullException(nameof(pack))) { Seed = seed };

        /// <summary>An agent has emitted the signal of this name.</summary>
        public event Action<Agent, string>? Signalled
        {
            add => Engine.Listeners.Signalled += value;
            remove => Engine.Listeners.Signalled -= value;
        }

        /// <summary>A node has logged a line.</summary>
        public event Action<LogEntry>? Logged
        {
            add => Engine.Listeners.Logged += value;
            remove => Engine.Listeners.Logged -= value;
        }

        /// <summary>
        /// A node, a handler or the link went wrong. With no handler, each fault goes once to the console's errors.
        /// </summary>
        public event Action<Fault>? Faulted
        {
            add => Engine.Listeners.Faulted += value;
            remove => Engine.Listeners.Faulted -= value;
        }

        /// <summary>A traced agent has done something. A handler must not change the world.</summary>
        public event Action<TraceEvent>? Traced
        {
            add => Engine.Listeners.Traced += value;
            remove => Engine.Listeners.Traced -= value;
        }

        /// <summary>
        /// Gives an entity's position, or null if it is gone, for <c>distance</c>, Is At Location and In Cone.
        /// </summary>
        public Func<Entity, Vec3?>? Locate { get => Engine.Locate; set => Engine.Locate = value; }

        /// <summary>
        /// Says whether the line between two points is clear. Without it, <c>visible</c> is always false.
        /// </summary>
        public Func<Vec3, Vec3, bool>? Visible { get => Engine.Visible; set => Engine.Visible = value; }

        /// <summary>The one that it was made or last reloaded with.</summary>
        public Pack Pack => Engine.Pack;
        /// <summary>How many steps are complete.</summary>
        public long Steps => Engine.Steps;
        /// <summary>The seconds that they have covered.</summary>
        public double Time => Engine.Time;

        internal Engine Engine { get; }

        /// <summary>The agent with this id, which may not exist.</summary>
        public Agent this[int id] => new(Engine, id);

        /// <summary>A new list of all agents, in the order in which they step.</summary>
        public IReadOnlyList<Agent> Agents() => Engine.Roster.All().Select(it => this[it.Id]).ToArray();

        /// <summary>
        /// With no entity, that is the agent's id. Presets apply in order. One spawned in a step starts with the next.
        /// </summary>
        public Agent Spawn(string tree, Entity entity = default, params string[] presets) =>
            this[Engine.Spawn(Pack.OwnTree(tree).OrThrow(), entity, presets).Id];

        /// <summary>
        /// Steps every agent. With a budget above 0, steps that many in turn, each by the time since its last.
        /// </summary>
        public void Step(double dt, int budget = 0)
        {
            Engine.RequireSeconds(dt, nameof(dt));
            if (budget < 0)
            {
                throw new ArgumentOutOfRangeException(nameof(budget), budget, "It must be 0 or more agents.");
            }
            Engine.Step(dt, budget == 0 ? int.MaxValue : budget);
        }

        /// <summary>As <c>Agent.Trace</c>, for all agents and those that come later.</summary>
        public void TraceAll(bool on = true) => Engine.TraceAll(on);

        /// <summary>
        /// Takes every agent over to another pack, tuned in place where that can be done. If it throws, nothing has
        /// changed.
        /// </summary>
        public Changes Reload(Pack pack)
        {
            Engine.RequireIdle(nameof(Reload));
            return Reloading.Reload(Engine, pack ?? throw new ArgumentNullException(nameof(pack)));
        }

        /// <summary>The whole world, as bytes that outlive the process and a patch, and load in any runtime.</summary>
        public byte[] Save()
        {
            Engine.RequireIdle(nameof(Save));
            return SaveWriter.Write(Engine);
        }

        /// <summary>
        /// Replaces the whole world with a saved one, whose agents keep their ids. If it throws, nothing has changed.
        /// </summary>
        public Changes Load(ReadOnlySpan<byte> save)
        {
            Engine.RequireIdle(nameof(Load));
            return SaveReader.Load(Engine, save.ToArray());
        }

        /// <summary>
        /// Ends its links and recordings, and despawns every agent, so that running tasks are exited.
        /// </summary>
        public void Dispose() => Engine.Close();
    }

    /// <summary>The agents whose trees differ after a reload or a load. The others are in no list.</summary>
    public sealed class Changes
    {
        internal Changes(List<Agent> tuned, List<Agent> swapped, List<Agent> missing) =>
            (Tuned, Swapped, Missing) = (tuned, swapped, missing);

        /// <summary>They carry on with the new numbers.</summary>
        public IReadOnlyList<Agent> Tuned { get; }
        /// <summary>They keep their keys, and start from the top.</summary>
        public IReadOnlyList<Agent> Swapped { get; }
        /// <summary>
        /// The pack lacks their tree. After a reload they go on as they were, and after a load do nothing.
        /// </summary>
        public IReadOnlyList<Agent> Missing { get; }
    }
}
