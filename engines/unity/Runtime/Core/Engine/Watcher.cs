// The seam for a debugger. Without the link nothing implements these.
#nullable enable
using System;

namespace Espalier
{
    /// <summary>What a debugger's feed hears of a world. None of these may change it.</summary>
    internal interface IWatcher
    {
        // Of the agents that are marked as watched.
        void Happened(Run run, TraceEvent happening);
        /// <summary>The key is coming or going, or takes a value, with no write.</summary>
        void KeyAltered(Run run, Slot key);

        // Of every agent.
        void Output(Run run, LogLevel level, string message);
        void Spawned(Run run);
        /// <summary>It has another template. After a tune in place, what was running still is.</summary>
        void Swapped(Run run);
        void ChangedSquad(Record record);
        void ChangedPace(Record record);
        void Despawned(Record record);

        /// <summary>Whether it needs this agent's events.</summary>
        bool Wants(Record record);
    }

    /// <summary>How a link or a recorder takes part in a game's own calls. All of these come between steps.</summary>
    internal interface IStepHook : IDisposable
    {
        bool IsHeld { get; }
        /// <summary>With false from any hook, the step does nothing.</summary>
        bool MayStep(double dt);
        void Stepped();
        /// <summary>A save has replaced the whole world.</summary>
        void Restored();
    }
}
