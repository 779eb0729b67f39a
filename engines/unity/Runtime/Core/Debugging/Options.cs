#if ESPALIER_LINK || UNITY_EDITOR || DEVELOPMENT_BUILD
#nullable enable
using System;
using System.Collections.Generic;

namespace Espalier
{
    /// <summary>What a link and a recorder both ask of the game. None of it may change the world.</summary>
    public abstract class DebugOptions
    {
        private protected DebugOptions() { }

        /// <summary>Tells two games apart.</summary>
        public string Name { get; set; } = "Game";

        /// <summary>Names an agent's entity, or one in a key. With no name, an agent goes by its tree and id.</summary>
        public Func<Entity, string?>? NameOf { get; set; }
    }

    /// <summary>The settings of a <c>Link</c>.</summary>
    public sealed class LinkOptions : DebugOptions
    {
        /// <summary>The one on which the editor listens, on this computer.</summary>
        public int Port { get; set; } = 7439;

        /// <summary>
        /// For up to this many seconds the first step waits for an editor, so that a breakpoint can hit on it.
        /// While an editor is linked, so does the first step after a load.
        /// </summary>
        public double Wait { get; set; }

        /// <summary>
        /// A few entities that run no tree, such as the player, which the debugger offers as a key's value.
        /// </summary>
        public Func<IEnumerable<Entity>>? Bystanders { get; set; }

        /// <summary>
        /// Every agent keeps this many of its latest events, editor or none, so that one picked after it misbehaved
        /// has a past. That costs as much as tracing does. Try 200.
        /// </summary>
        public int Past { get; set; }

        /// <summary>Takes the place of TCP.</summary>
        public IConnection? Connection { get; set; }
    }

    /// <summary>The settings of a <c>Recorder</c>.</summary>
    public sealed class RecorderOptions : DebugOptions
    {
        /// <summary>
        /// Chooses, as each is spawned, the agents whose events are recorded. At most 200 are at a time.
        /// </summary>
        public Func<Agent, bool>? Records { get; set; }
    }
}
#endif
