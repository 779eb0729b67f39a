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
        public void PointAt(Template tree) => (Tree, ResumeAt, IsStirred) = (tree, null, false);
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

    /// <summary>
    /// All that the hot loop reads of an agent. These lie side by side in one array, so that a step does not wait for
    /// memory that the agents' objects spread over the heap.
    /// </summary>
    internal struct Turn
    {
        /// <summary>Null for a free slot.</summary>
        public Record? Record;
        /// <summary>The node to resume at, if a call of its own <c>Tick</c> is all that the next step takes.</summary>
        public Node? Direct;
        public double Clock;
        /// <summary>When something other than the running task next needs a look. Minus infinity is at once.</summary>
        public double Alarm;
        public Phase Phase;
    }

    internal sealed class Record : Instance
    {
        private readonly Turn[] page;
        public readonly int Id;
        public int Entity;
        /// <summary>The state of its generator.</summary>
        public uint Random;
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

        public Record(int id, Template tree, Turn[] page) : base(tree) => (Id, this.page) = (id, page);

        public int Slot => Roster.SlotOf(Id);
        public ref Turn Turn => ref page[Id & (Roster.PageSlots - 1)];
        public ref double Clock => ref Turn.Clock;
        public ref double Alarm => ref Turn.Alarm;

        /// <summary>Whether it has any of these.</summary>
        public bool Is(Phase flags) => (Turn.Phase & flags) != 0;

        public void Mark(Phase flag, bool on) => Turn.Phase = on ? Turn.Phase | flag : Turn.Phase & ~flag;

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
        public const int MaxSlots = 1 << 20, MaxIds = 1 << 30, PageSlots = 256;

        /// <summary>So many slots, for a save to fill.</summary>
        public Roster(int slots = 0)
        {
            while (Slots < slots) AddSlot();
        }

        /// <summary>In pages, so that none moves when a node spawns an agent.</summary>
        public List<Turn[]> Pages { get; } = new();
        public int Slots { get; private set; }
        public int Count => Slots - Free.Count;
        /// <summary>The last id of each free slot, in the order in which they will be used again.</summary>
        public Queue<int> Free { get; } = new();

        public Record? this[int slot] => Pages[slot / PageSlots][slot % PageSlots].Record;

        public static int SlotOf(int id) => id & (MaxSlots - 1);

        public Record? Find(int id) =>
            SlotOf(id) < Slots && this[SlotOf(id)] is { } found && found.Id == id ? found : null;

        public List<Record> All() => Enumerable.Range(0, Slots).Select(slot => this[slot]).OfType<Record>().ToList();

        public Record Add(Template tree)
        {
            if (Count < MaxSlots) return Put(Free.Count > 0 ? (Free.Dequeue() + MaxSlots) % MaxIds : AddSlot(), tree);
            throw new EspalierException("too-large", $"The world has its limit of {MaxSlots} agents.");
        }

        /// <summary>Fills the slot of this id.</summary>
        public Record Put(int id, Template tree)
        {
            var record = new Record(id, tree, Pages[SlotOf(id) / PageSlots]);
            return record.Turn.Record = record;
        }

        public void Remove(Record record)
        {
            record.Turn = default;
            Free.Enqueue(record.Id);
        }

        private int AddSlot()
        {
            if (Slots % PageSlots == 0) Pages.Add(new Turn[PageSlots]);
            return Slots++;
        }
    }
}
