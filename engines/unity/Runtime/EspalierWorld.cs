#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Espalier
{
    /// <summary>When a world steps.</summary>
    public enum StepTime
    {
        /// <summary>In each <c>Update</c>.</summary>
        Update,
        /// <summary>In each <c>FixedUpdate</c>.</summary>
        FixedUpdate,
        /// <summary>Only when the game calls <c>Step</c>.</summary>
        Manual,
    }

    /// <summary>
    /// Steps the agents of a scene. Derive from it to give your nodes their code. It is open just while it is enabled,
    /// and keeps nothing in a static field. So the end of play mode, or a recompile, leaves no task or socket behind.
    /// </summary>
    [AddComponentMenu("Espalier/Espalier World"), DisallowMultipleComponent]
    public partial class EspalierWorld : MonoBehaviour
    {
        [Tooltip("The baked trees.")]
        public EspalierPack? pack;
        [Tooltip("Equal seeds and inputs give equal runs.")]
        public uint seed;
        [Tooltip("When it steps. No step is taken while the time scale is 0.")]
        public StepTime stepTime;
        [Tooltip("Above 0, a step gives so many agents their turn, each by the time since its last."), Min(0)]
        public int budget;

        /// <summary>The enabled agents, in the order in which they are spawned.</summary>
        private readonly List<EspalierAgent> agents = new();
        [NonSerialized] private bool isEnabled, isStepping;

        /// <summary>Null while this is disabled, or if its pack was refused.</summary>
        public World? World { get; private set; }

        /// <summary>Steps every agent. Call it yourself only with <c>StepTime.Manual</c>.</summary>
        public void Step(float seconds)
        {
            if (World == null) return;
            if (isStepping) throw new InvalidOperationException("Step cannot be called from a node or a handler.");
            isStepping = true;
            try
            {
                World.Step(seconds, budget);
            }
            finally
            {
                isStepping = false;
                if (!isEnabled) Close();
            }
        }

        /// <summary>
        /// Takes every agent over to what <c>pack</c> now holds, tuned in place where that can be done. A pack that is
        /// refused is logged, and changes nothing.
        /// </summary>
        public void Reload()
        {
            if (!isEnabled) return;
            try
            {
                if (pack == null) Complain("The world has no pack. Bake one into the assets, and choose it.", this);
                else if (World == null) Open(new Pack(pack.Bytes, MakeCode()));
                else World.Reload(World.Pack.Reopen(pack.Bytes));
                SpawnWaiting();
            }
            catch (EspalierException refusal)
            {
                Complain(refusal.Message, this);
            }
        }

        /// <summary>
        /// Saves every agent. <c>nameOf</c> gives each object that the world has met a name of its own, by which the
        /// game will find it again. One with no name counts as destroyed.
        /// </summary>
        public SavedWorld Save(Func<GameObject, string?> nameOf) => entities.Save(RequireOpen().Save(), nameOf);

        /// <summary>
        /// Call it once the saved objects are back. An agent that the save lacks starts afresh, and a saved one whose
        /// object is gone or disabled is dropped. If it throws, nothing has changed.
        /// </summary>
        public Changes Load(SavedWorld saved, Func<string, GameObject?> find)
        {
            var world = RequireOpen();
            var table = EntityTable.From(saved, find);
            var changes = world.Load(saved.bytes);
            entities = table;
            foreach (var component in agents) component.Agent = default;
            var enabledOnes = new HashSet<EspalierAgent>(agents);
            var dropped = new List<Agent>();
            foreach (var agent in world.Agents())
            {
                var component = ComponentOf(agent);
                if (component != null && enabledOnes.Contains(component)) component.Agent = agent;
                // One that the game has spawned by itself needs only its object.
                else if (component != null || ObjectOf(agent.Entity) == null) dropped.Add(agent);
            }
            foreach (var agent in dropped) agent.Despawn();
            SpawnWaiting();
            return changes;
        }

        /// <summary>Gives the game's node types their code. The editor also calls it outside play mode.</summary>
        protected virtual void AddNodes(Code code) { }

        /// <summary>Opens the world. An override must call this, as it must each of the next three.</summary>
        protected virtual void OnEnable()
        {
            isEnabled = true;
            if (World == null) Reload();
        }

        /// <summary>Closes the world. If one of its nodes is the cause, that waits for the end of the step.</summary>
        protected virtual void OnDisable()
        {
            isEnabled = false;
            if (!isStepping) Close();
        }

        /// <summary>Steps, or else keeps the link going.</summary>
        protected virtual void Update()
        {
            if (stepTime == StepTime.Update && Time.deltaTime > 0) Step(Time.deltaTime);
            else PollLink();
        }

        /// <summary>Steps, if this is the time for it.</summary>
        protected virtual void FixedUpdate()
        {
            if (stepTime == StepTime.FixedUpdate) Step(Time.deltaTime);
        }

        internal Code MakeCode()
        {
            var code = new Code();
            AddNodes(code);
            return code;
        }

        internal void Add(EspalierAgent component)
        {
            agents.Add(component);
            Spawn(component);
        }

        internal void Remove(EspalierAgent component) => agents.Remove(component);

        internal static void Complain(string message, UnityEngine.Object about) =>
            Debug.LogError($"Espalier, on \"{about.name}\": {message}", about);

        private World RequireOpen() =>
            World ?? throw new InvalidOperationException("The world is disabled, or its pack was refused.");

        private void Open(Pack read)
        {
            World = new World(read, seed) { Locate = Locate, Visible = (a, b) => IsClear(ToVector(a), ToVector(b)) };
            World.Signalled += OnSignal;
            World.Logged += OnLog;
            World.Faulted += OnFault;
            OpenLink(World);
        }

        private void Close()
        {
            var closing = World;
            // A task's exit may enable an agent, which must then wait for the next opening.
            World = null;
            closing?.Dispose();
            ForgetLink();
            entities = new EntityTable();
        }

        private void SpawnWaiting()
        {
            foreach (var component in agents) Spawn(component);
        }

        private void Spawn(EspalierAgent component)
        {
            if (World == null || component.Agent.Exists) return;
            try
            {
                var agent = World.Spawn(component.tree, EntityOf(component.gameObject), component.presets);
                component.Agent = agent;
                agent.SetSquad(component.squad);
                agent.SetInterval(component.interval);
            }
            catch (EspalierException refusal)
            {
                Complain(refusal.Message, component);
            }
        }

        private EspalierAgent? ComponentOf(Agent agent) =>
            ObjectOf(agent.Entity) is { } thing && thing.TryGetComponent(out EspalierAgent found) ? found : null;

        private UnityEngine.Object SubjectOf(Agent agent) => ObjectOf(agent.Entity) ?? (UnityEngine.Object)this;

        private void OnSignal(Agent agent, string signal) => ComponentOf(agent)?.signalled.Invoke(signal);

        private void OnFault(Fault fault) => Complain($"{fault}\n{fault.Exception}".TrimEnd(), SubjectOf(fault.Agent));

        private void OnLog(LogEntry entry)
        {
            var about = SubjectOf(entry.Agent);
            string line = $"{about.name}: {entry.Message}";
            if (entry.Level >= LogLevel.Error) Debug.LogError(line, about);
            else if (entry.Level == LogLevel.Warn) Debug.LogWarning(line, about);
            else Debug.Log(line, about);
        }

        partial void OpenLink(World world);
        partial void PollLink();
        partial void ForgetLink();
    }
}
