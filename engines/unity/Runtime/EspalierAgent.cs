#nullable enable
using System;
using UnityEngine;
using UnityEngine.Events;

namespace Espalier
{
    /// <summary>
    /// Runs a tree for its object while it is enabled. Each enabling reads its fields and starts afresh, as suits a
    /// pooled object. To keep its keys and its place, use <c>Agent.Pause</c>.
    /// </summary>
    [AddComponentMenu("Espalier/Espalier Agent"), DisallowMultipleComponent]
    public sealed class EspalierAgent : MonoBehaviour
    {
        [Tooltip("Left empty, it is the nearest world above this object, or else any in the loaded scenes.")]
        public EspalierWorld? world;
        [Tooltip("The tree that it runs."), Picked(Choices.Trees)]
        public string tree = "";
        [Tooltip("They apply in order."), Picked(Choices.Presets)]
        public string[] presets = Array.Empty<string>();
        [Tooltip("Agents with the same name here share their squad keys and tokens.")]
        public string squad = "";
        [Tooltip("It has a turn once in so many seconds. 0 is every step."), Min(0)]
        public float interval;
        [Tooltip("Is given the name of each signal that the tree emits.")]
        public UnityEvent<string> signalled = new();

        [NonSerialized] private EspalierWorld? joined;

        /// <summary>
        /// For its keys and events. It exists while this and its world are enabled, so use it from <c>Start</c> on.
        /// Ask for it each time, since a load replaces it.
        /// </summary>
        public Agent Agent { get; internal set; }

        private void OnEnable()
        {
            joined = world != null ? world : GetComponentInParent<EspalierWorld>();
            if (joined == null) joined = FindAnyObjectByType<EspalierWorld>();
            if (joined != null) joined.Add(this);
            else EspalierWorld.Complain("The agent has no world. Add an Espalier World to the scene.", this);
        }

        private void OnDisable()
        {
            var leaving = Agent;
            // The world may have been destroyed first, and its list is still there to leave.
            joined?.Remove(this);
            (joined, Agent) = (null, default);
            leaving.Despawn();
        }
    }

    internal enum Choices { Trees, Presets }

    /// <summary>The inspector offers a pack's names for this field.</summary>
    [AttributeUsage(AttributeTargets.Field)]
    internal sealed class PickedAttribute : PropertyAttribute
    {
        public PickedAttribute(Choices from) => From = from;

        public Choices From { get; }
    }
}
