// What a world keeps of each agent.
#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;

namespace Espalier
{
    /// <summary>Eight bytes of a node's state. Whichever node is running there decides what they are.</summary>
    [StructLayout(LayoutKind.Explicit)]
    internal struct Cell
    {
        [FieldOffset(0)] public double Number;
        [FieldOffset(0)] public int Whole;
        [FieldOffset(0)] public Status Result;
        [FieldOffset(0)] public NodeFlags Flags;

        public bool Flag { readonly get => Whole != 0; set => Whole = value ? 1 : 0; }
    }

    /// <summary>
    /// The state of one tree's nodes for one agent: its own tree, or a dynamic subtree that it is running.
    /// </summary>
    internal class Instance
    {
        public Template Tree;
        public Cell[] Cells = Array.Empty<Cell>();
        public object?[] Objects = Array.Empty<object>();
        /// <summary>The node at which the next step resumes. Null is the top.</summary>
        public Node? ResumeAt;
        /// <summary>That node, if a call of its own <c>Tick</c> is all that the next step takes.</summary>
        public Node? Direct;
        /// <summary>See <c>Blackboard.Stir</c>.</summary>
        public bool IsStirred;

        public Instance(Template tree) => Tree = tree;

        /// <summary>Makes it a fresh instance of a tree.</summary>
        public void Reset(Template tree)
        {
            if (Cells.Length == tree.CellCount) Array.Clear(Cells, 0, Cells.Length);
            else Cells = new Cell[tree.CellCount];
            if (Objects.Length != tree.ObjectCount) Objects = new object[tree.ObjectCount];
            PointAt(tree);
        }

        /// <summary>Has it go on from the top of a tree whose cells lie as its own do.</summary>
        public void PointAt(Template tree) => (Tree, ResumeAt, Direct, IsStirred) = (tree, null, null, false);
    }

    /// <summary>An agent with none of these can take the hot loop.</summary>
    [Flags]
    internal enum Phase
    {
        None = 0,
        /// <summary>Spawned during this step, so not part of it.</summary>
        Newborn = 1,
        Stopped = 2,
        Paused = 4,
        /// <summary>It is paused, has an interval, or is owed time from either.</summary>
        Paced = 8,
        /// <summary>Its events go to the game.</summary>
        Traced = 16,
        /// <summary>Its events go to a debugger.</summary>
        Watched = 32,
    }

    internal sealed class Record : Instance
    {
        public readonly int Id;
        public int Entity;
        public Phase Phase;
        /// <summary>The state of its generator.</summary>
        public uint Random;
        public double Clock;
        /// <summary>When something other than the running task next needs a look. Minus infinity is at once.</summary>
        public double Alarm;
        /// <summary>
        /// The world's time at its last turn. Kept only while it is paced, or a budget makes agents lag.
        /// </summary>
        public double LastTurn;
        public double Interval;
        /// <summary>Its fixed keys.</summary>
        public Entry[] Board = Array.Empty<Entry>();
        public string[] Presets = Array.Empty<string>();
        public Squad? Squad;
        public Dictionary<KeyName, OpenKey>? OpenKeys;
        /// <summary>The made keys that have been cleared, oldest first. One may have been set again since.</summary>
        public List<OpenKey>? Cleared;
        /// <summary>The dynamic subtrees that it has entered, whose keys outlast them, earliest first.</summary>
        public List<Template>? Entered;
        /// <summary>Until its next turn: the observers whose tests have been tuned.</summary>
        public List<Node>? Retests;

        public Record(int id, Template tree) : base(tree) => Id = id;

        public int Slot => Roster.SlotOf(Id);

        /// <summary>Whether it has any of these.</summary>
        public bool Is(Phase flags) => (Phase & flags) != 0;

        public void Mark(Phase flag, bool on) => Phase = on ? Phase | flag : Phase & ~flag;

        /// <summary>Adds it to a list that is in the order in which agents step.</summary>
        public void AddInOrder(List<Record> records)
        {
            int place = records.Count;
            while (place > 0 && records[place - 1].Slot > Slot) place--;
            records.Insert(place, this);
        }
    }

    /// <summary>
    /// The agents by slot. An id is a slot and the count of that slot's earlier agents, so that a stale id finds
    /// nobody.
    /// </summary>
    internal sealed class Roster
    {
        public const int MaxSlots = 1 << 20, MaxIds = 1 << 30;

        private Record?[] records;

        /// <summary>So many slots, for a save to fill.</summary>
        public Roster(int slots = 0) => (records, Slots) = (new Record[Math.Max(slots, 16)], slots);

        public int Slots { get; private set; }
        public int Count => Slots - Free.Count;
        /// <summary>The last id of each free slot, in the order in which they will be used again.</summary>
        public Queue<int> Free { get; } = new();
        public Record?[] Records => records;

        public static int SlotOf(int id) => id & (MaxSlots - 1);

        public Record? Find(int id) =>
            SlotOf(id) < Slots && records[SlotOf(id)] is { } found && found.Id == id ? found : null;

        public List<Record> All() => records.Take(Slots).OfType<Record>().ToList();

        public Record Add(Template tree)
        {
            if (Count == MaxSlots)
            {
                throw new EspalierException("too-large", $"The world has its limit of {MaxSlots} agents.");
            }
            int id = Free.Count > 0 ? (Free.Dequeue() + MaxSlots) % MaxIds : Slots++;
            if (Slots > records.Length) Array.Resize(ref records, 2 * records.Length);
            return records[SlotOf(id)] = new Record(id, tree);
        }

        public void Remove(Record record)
        {
            records[record.Slot] = null;
            Free.Enqueue(record.Id);
        }
    }
}
