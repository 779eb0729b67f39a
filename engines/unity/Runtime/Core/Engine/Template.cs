// A linked tree, which all of its agents share, and the nodes that it is made of.
#nullable enable
using System;
using System.Collections.Generic;

namespace Espalier
{
    /// <summary>A parameter that is read from a key, and held to a range.</summary>
    internal sealed class Binding
    {
        public readonly string Name;
        public readonly Slot Key;
        public double Min, Max;
        public bool IsWhole;
        /// <summary>The cell that keeps its value from entry on. A condition has none, and reads anew.</summary>
        public int At = Node.Nowhere;

        public Binding(string name, Slot key) => (Name, Key) = (name, key);
    }

    /// <summary>One use of a tree's file: the top tree, or one call of a subtree.</summary>
    internal sealed class Scope
    {
        public Scope(string tree, NodeInfo? via, Scope? outer) => (Tree, Via, Outer) = (tree, via, outer);

        public string Tree { get; }
        public NodeInfo? Via { get; }
        public Scope? Outer { get; }
        public Dictionary<string, Slot> Aliases { get; } = new();

        /// <summary>
        /// The key that a name means here, if that is not the key of that name: a mapped or private one.
        /// </summary>
        public Slot? Alias(string name)
        {
            for (var scope = this; scope != null; scope = scope.Outer)
            {
                if (scope.Aliases.Count > 0 && scope.Aliases.TryGetValue(name, out var slot)) return slot;
            }
            return null;
        }
    }

    /// <summary>
    /// How a save gives a cell of a node's state. A <c>Child</c> is kept plus one, so that 0 is none.
    /// </summary>
    internal enum Form { Number, Count, Child, Flag, Result }

    /// <summary>What a walk for that purpose will find at a node or under it.</summary>
    [Flags]
    internal enum Contains { None = 0, Observers = 1, Services = 2, Listeners = 4, Nesting = 8, Holders = 16 }

    /// <summary>
    /// How a composite's children run. Those in turn share their cells, so one must exit before the next is entered.
    /// </summary>
    internal enum Runs { InTurn, Overlapping, Together }

    /// <summary>
    /// An operation's constructor says what it needs, and the linker fills in the rest. After that nothing changes a
    /// node. As it is, it fails. Members that end in <c>At</c> are indexes into the cells of the instance in hand.
    /// </summary>
    internal class Node : NodeInfo
    {
        public const int Nowhere = -1;

        public Template Owner = null!;
        public Scope Scope = null!;
        /// <summary>Null for a type that the game supplies.</summary>
        public string? Operation;
        public int Index;
        public Node? Parent;
        /// <summary>A decorator has exactly one child.</summary>
        public Node[] Children = Array.Empty<Node>(), Services = Array.Empty<Node>();
        /// <summary>
        /// For a composite or a task: the composite above it, if that remembers its last child, and its number there.
        /// </summary>
        public Node? Rememberer;
        public int Place;

        public Runs Runs;
        public Contains Contains;
        /// <summary>
        /// While its child runs, a tick would only tick that child. So the step may go straight there, and call
        /// <c>Resume</c> when the child has finished. <c>Run.WakeAt</c> asks for a real tick.
        /// </summary>
        public bool IsPassive;
        public bool PollsChildren;
        /// <summary>It polls, but is as good as passive until a key changes: see <c>Settling</c>.</summary>
        public bool MaySettle;
        /// <summary>It has a <c>DecideHold</c> of its own.</summary>
        public bool CanHold;
        /// <summary>Its object is the instance of a dynamic subtree, or else something that no save can hold.</summary>
        public bool Nests, IsLatent;
        public int ObjectAt = Nowhere;

        /// <summary>
        /// The cells of its state. They are zeroed on each entry, but a condition's last for the instance's life.
        /// </summary>
        public int Size, StateAt;
        /// <summary>What a save holds of its state: first the game's numbers, and then the fields.</summary>
        public (string Name, double Start)[] Variables = Array.Empty<(string, double)>();
        public readonly List<(string Name, Form Form, int PerChild)> Fields = new();
        /// <summary>The length of the timer that its state begins with, so that tuning can move it.</summary>
        public Number? Duration;
        /// <summary>Whether it has a lasting cell for the child that last entered, plus one.</summary>
        public bool RemembersLast;
        public int LastAt = Nowhere;
        /// <summary>
        /// Its <c>NodeFlags</c>, among its parent's cells. Children that run in turn share one, and a condition shares
        /// its child's, so it means something only under a running parent.
        /// </summary>
        public int FlagAt;
        /// <summary>
        /// The cells to zero on entry: its children's flags and answers, and its own and its services' state.
        /// </summary>
        public int SpanAt, SpanEnd;
        /// <summary>
        /// A composite's running child, and whether the node is held. A condition shares its child's <c>HeldAt</c>.
        /// </summary>
        public int CurrentAt = Nowhere, HeldAt = Nowhere;
        public Binding[] Bindings = Array.Empty<Binding>();

        /// <summary>The cooldowns in its stack, which start when it exits.</summary>
        public Slot[] Timers = Array.Empty<Slot>();
        /// <summary>On the top of a stack: the decorators down to the last condition, and those that observe.</summary>
        public Node[] Stack = Array.Empty<Node>(), Observers = Array.Empty<Node>();
        /// <summary>On a composite: the numbers of the children whose stacks have observers.</summary>
        public int[] ObservedChildren = Array.Empty<int>();

        // A condition's settings.
        public bool Invert, Continuous, AbortsSelf, AbortsLower, Retrigger;
        /// <summary>It counts as passing wherever a stack is tested without being entered.</summary>
        public bool IsEntryOnly;
        /// <summary>
        /// The keys from which alone its answer follows. Null if time, chance or the world has a part in it.
        /// </summary>
        public Slot[]? TestedKeys;
        /// <summary>If it refuses, its stack will refuse in just the same way until a polled key changes.</summary>
        public bool RefusesSteadily;
        public Slot[] Reads = Array.Empty<Slot>();
        /// <summary>A cooldown's start time.</summary>
        public Slot? Timer;
        /// <summary>The pack's hash of an observer's arguments.</summary>
        public string? TestHash;
        /// <summary>
        /// An observer's cells among its composite's: its latest answer, and that it waits for a hold to end.
        /// </summary>
        public int AnswerAt = Nowhere, WaitAt = Nowhere;

        // A service's settings.
        public Number Interval, Deviation;
        public int NextRunAt;

        public bool IsCondition => Kind == NodeKind.Condition;
        public bool IsService => Kind == NodeKind.Service;
        public bool IsObserver => AbortsSelf || AbortsLower;
        public Node Child => Children[0];

        /// <summary>
        /// The length of the timer that tuning would move, if it has one, and the cell that says when that is due.
        /// </summary>
        public (Number? Length, int DueAt) Timing => IsService ? (Interval, NextRunAt) : (Duration, StateAt);

        public bool Has(Contains what) => (Contains & what) != 0;

        /// <summary>Of a task, a composite or a decorator.</summary>
        public virtual Status Tick(Run run) => Status.Failure;
        /// <summary>Of a condition.</summary>
        public virtual bool Test(Run run) => false;
        /// <summary>Of a service.</summary>
        public virtual void Serve(Run run) { }
        public virtual void Enter(Run run) { }
        public virtual void Exit(Run run, Ending ending) { }
        /// <summary>Of a node that the step has skipped: its child has finished.</summary>
        public virtual Status Resume(Run run, Status answer) => answer;
        /// <summary>
        /// Of one that polls its children: whether its next tick would have the same refusals, if no key has changed.
        /// </summary>
        public virtual bool IsSettled(Run run) => true;
        /// <summary>An observer has aborted the running child.</summary>
        public virtual void Restart(Run run) => run.Current(this) = 0;
        /// <summary>Just after the clock advances: whether it holds itself and all above it.</summary>
        public virtual bool DecideHold(Run run) => false;
        /// <summary>Of one of the listeners.</summary>
        public virtual void Hear(Run run, string eventName) { }
        /// <summary>The clock at which its timer is due, if it has one.</summary>
        public virtual double DueAt(Run run) => double.NegativeInfinity;
        /// <summary>In place of <c>Exit</c>: a load is about to replace its world.</summary>
        public virtual void Drop(Run run) { }
        /// <summary>It has taken a running node's place, in a tune in place.</summary>
        public virtual void TakeOver(Run run) { }

        protected static Status SucceedsIf(bool isSo) => isSo ? Status.Success : Status.Failure;

        /// <summary>
        /// Adds a cell to its state, or one for each of so many children, under the name that docs/saves.md gives.
        /// It gives the offset for <c>Run.State</c>.
        /// </summary>
        protected int Keep(string name, Form form, int perChild = 0)
        {
            Fields.Add((name, form, perChild));
            int offset = Size;
            Size += Math.Max(perChild, 1);
            return offset;
        }
    }

    internal sealed class EventRule
    {
        /// <summary><c>Set</c> is the key set that a write comes from, if any.</summary>
        public readonly List<(Slot Key, Expression Expression, string? Set)> Writes = new();
        public readonly List<(Slot Timestamp, Slot? Clears)> Stamps = new();
    }

    /// <summary>What a top tree shares with all the dynamic subtrees under it. It only grows.</summary>
    internal sealed class Family
    {
        public readonly KeyTable Table = new();
        public readonly List<Template> Nested = new();
        /// <summary>What has been linked under each Dynamic Subtree, or why that cannot run.</summary>
        public readonly Dictionary<Node, Dictionary<string, Linked>> Calls = new();
        public bool HasHolders;
    }

    internal sealed class Template
    {
        public readonly Edition Edition;
        public readonly string Path;
        /// <summary>For a dynamic subtree: the node that runs it.</summary>
        public readonly Node? Caller;
        public readonly Family Family;
        public readonly KeyTable Table;
        /// <summary>
        /// In pre-order: each stack of decorators, its node, that node's services, and then its children.
        /// </summary>
        public readonly List<Node> Nodes = new();
        /// <summary>The keys that it declares or names, timestamps and cooldowns among them.</summary>
        public readonly List<Slot> Keys = new();
        /// <summary>A write with no value multiplies.</summary>
        public readonly Dictionary<string, List<(Slot Key, object? Value, double Times)>> Presets = new();
        public readonly Dictionary<string, EventRule> Events = new();
        /// <summary>Instances of a dynamic subtree that agents have left, to be used again.</summary>
        public readonly Stack<Instance> Spares = new();
        /// <summary>Both are empty for what stands in for a tree that is gone.</summary>
        public string Hash = "", Shape = "";
        /// <summary>Null if the tree is empty.</summary>
        public Node? Top;
        /// <summary>The size of an instance.</summary>
        public int CellCount, ObjectCount;
        public bool Restarts;
        /// <summary>Whether any of its nodes may settle.</summary>
        public bool Polls;
        /// <summary>The nodes on its longest path, and the dynamic subtrees, counted from the top tree.</summary>
        public int Depth, Nesting;

        public Template(Edition edition, string path, Node? caller = null)
        {
            (Edition, Path, Caller) = (edition, path, caller);
            Family = caller?.Owner.Family ?? new Family();
            Table = Family.Table;
            if (caller != null) (Depth, Nesting) = (caller.Owner.Depth, caller.Owner.Nesting + 1);
        }
    }
}
