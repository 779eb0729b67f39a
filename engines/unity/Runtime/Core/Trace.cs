// What a world tells its game.
#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace Espalier
{
    /// <summary>How much a line of the log matters.</summary>
    public enum LogLevel
    {
        /// <summary>The least.</summary>
        Trace,
        /// <summary>For whoever is looking for a bug.</summary>
        Debug,
        /// <summary>The usual.</summary>
        Info,
        /// <summary>Something may be wrong.</summary>
        Warn,
        /// <summary>Something is wrong.</summary>
        Error,
        /// <summary>The game cannot go on.</summary>
        Critical,
    }

    /// <summary>A line that a node has logged.</summary>
    public readonly struct LogEntry
    {
        internal LogEntry(Agent agent, NodeInfo? node, LogLevel level, string message) =>
            (Agent, Node, Level, Message) = (agent, node, level, message);

        /// <summary>For whom the node ran.</summary>
        public Agent Agent { get; }
        /// <summary>The node.</summary>
        public NodeInfo? Node { get; }
        /// <summary>How much it matters.</summary>
        public LogLevel Level { get; }
        /// <summary>The line.</summary>
        public string Message { get; }
    }

    /// <summary>Something that went wrong, and that the world has carried on from.</summary>
    public sealed class Fault
    {
        internal Fault(string message, Exception? exception = null, Agent agent = default, NodeInfo? node = null) =>
            (Message, Exception, Agent, Node) = (message, exception, agent, node);

        /// <summary>The cause.</summary>
        public string Message { get; }
        /// <summary>What the game's code threw, if anything.</summary>
        public Exception? Exception { get; }
        /// <summary>Whose turn it was. For a fault of the link, it is an agent that does not exist.</summary>
        public Agent Agent { get; }
        /// <summary>The node that was running, if any.</summary>
        public NodeInfo? Node { get; }

        /// <summary>The cause and the place.</summary>
        public override string ToString() => Node == null ? Message : $"{Message} ({Node}, {Agent})";
    }

    /// <summary>The kinds of <c>TraceEvent</c>, each with the members that it fills in.</summary>
    public enum TraceKind
    {
        /// <summary><c>Node</c> entered, or let its branch in.</summary>
        Enter,
        /// <summary><c>Node</c> exited with an <c>Ending</c>. <c>Cause</c> is a failed task's own reason.</summary>
        Exit,
        /// <summary>The service <c>Node</c> is about to run.</summary>
        Service,
        /// <summary><c>Node</c> did not pass, and so kept the observer <c>By</c>, if any, from taking over.</summary>
        Refuse,
        /// <summary>
        /// The branch <c>Node</c> is about to be aborted <c>By</c> a node, for the <c>Reason</c> self, lowerPriority,
        /// continuous or rule, or else by the host. <c>Keys</c> are those that an observer saw change.
        /// </summary>
        Abort,
        /// <summary>
        /// <c>Node</c> made the state <c>Name</c> pending, for the <c>Reason</c> on, when or after, with a
        /// <c>Cause</c>.
        /// </summary>
        Transition,
        /// <summary><c>Node</c> gave its children or items these <c>Scores</c>.</summary>
        Scores,
        /// <summary>The Uninterruptible <c>Node</c> began to hold, or with a <c>Value</c> of false stopped.</summary>
        Hold,
        /// <summary>The observer <c>Node</c> saw <c>Keys</c> change, and waits for a hold to end.</summary>
        Wait,
        /// <summary>
        /// <c>Node</c> did not pass, since the agents whose ids are in <c>Value</c> hold the tag <c>Name</c>.
        /// </summary>
        Token,
        /// <summary>
        /// The key <c>Name</c> with a <c>Role</c> went from <c>Previous</c> to <c>Value</c>, <c>By</c> a node.
        /// <c>Cause</c> is an event that wrote it.
        /// </summary>
        Write,
        /// <summary>The event <c>Name</c> was sent, <c>By</c> a node.</summary>
        Event,
        /// <summary><c>Node</c> emitted the signal <c>Name</c>.</summary>
        Signal,
        /// <summary><c>Node</c> logged the line <c>Cause</c>.</summary>
        Log,
        /// <summary><c>Node</c> had the fault <c>Cause</c>.</summary>
        Error,
        /// <summary>The generator was drawn from. <c>Value</c> is the draw times 2^30.</summary>
        Draw,
    }

    /// <summary>What an entry of the blackboard is for. Each role has names of its own.</summary>
    public enum KeyRole
    {
        /// <summary>An ordinary key.</summary>
        Key,
        /// <summary>When an event came.</summary>
        Timestamp,
        /// <summary>When a cooldown started.</summary>
        Cooldown,
        /// <summary>How many of the agent's Tokens hold a tag.</summary>
        Token,
    }

    /// <summary>Something that a traced agent did. Its <c>Kind</c> says what the other members mean.</summary>
    public sealed class TraceEvent
    {
        internal TraceEvent(TraceKind kind, NodeInfo? node = null) => (Kind, Node) = (kind, node);

        /// <summary>What happened.</summary>
        public TraceKind Kind { get; }
        /// <summary>To whom.</summary>
        public Agent Agent { get; internal set; }
        /// <summary>At which node.</summary>
        public NodeInfo? Node { get; }
        /// <summary>Which node brought it about.</summary>
        public NodeInfo? By { get; internal set; }
        /// <summary>How a node exited.</summary>
        public Ending Ending { get; internal set; }
        /// <summary>Of the key that was written.</summary>
        public KeyRole Role { get; internal set; }
        /// <summary>Of a key, an event, a signal, a state or a tag.</summary>
        public string? Name { get; internal set; }
        /// <summary>Which kind of rule was followed.</summary>
        public string? Reason { get; internal set; }
        /// <summary>Words that say more.</summary>
        public string? Cause { get; internal set; }
        /// <summary>In the form that <c>Agent.Keys</c> gives, and so null for a key that is unset.</summary>
        public object? Value { get; internal set; }
        /// <summary>What a key held before.</summary>
        public object? Previous { get; internal set; }
        /// <summary>The keys that an observer saw change.</summary>
        public IReadOnlyList<string> Keys { get; internal set; } = Array.Empty<string>();
        /// <summary>One for each child or item.</summary>
        public IReadOnlyList<double> Scores =>
            Scoring?.Options.Select(it => it.Score).ToArray() ?? Array.Empty<double>();

        // Only the debugger is told these.
        internal int? ByAgent { get; set; }
        internal bool IsTuned { get; set; }
        internal LogLevel Level { get; set; }
        internal Scoring? Scoring { get; set; }
    }
}
