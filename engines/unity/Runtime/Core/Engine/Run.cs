#nullable enable
using System;
using System.Collections.Generic;

namespace Espalier
{
    /// <summary>
    /// A cursor on one agent, as nodes see it. A node may call the world in turn, so cursors form a stack, which the
    /// engine keeps for reuse. As the outermost is disposed, it does what was put off until then.
    /// </summary>
    internal sealed class Run : IDisposable
    {
        /// <summary>A timer is due this much early, so that summed steps of 0.1 reach 0.3.</summary>
        public const double TimerSlack = 1e-6;

        public readonly Engine Engine;
        public readonly Run? Outer;
        public Record Record = null!;
        /// <summary>The time that this turn covers, and the clock before it if it is a thorough one.</summary>
        public double Dt, Earlier;
        /// <summary>This turn walks from the top, instead of resuming at the running task.</summary>
        public bool IsThorough;
        public bool IsTraced;
        /// <summary>True while changes to squad keys are not to reach the other members.</summary>
        public bool IsAlone;
        /// <summary>The game's code threw as its task was entered, so the tick that follows fails.</summary>
        public bool HasFailedEntry;
        /// <summary>While a service evaluates: the clock at which it last ran.</summary>
        public double? LastRun;
        /// <summary>What the instruction <c>item</c> gives.</summary>
        public Operand Item;
        /// <summary>The event whose writes are being made, if any.</summary>
        public string? Event;
        /// <summary>What a traced task gave to <c>Fail</c>, until its exit is traced.</summary>
        public string? Because;

        // Kept from one use to the next, so that a step need not allocate.
        public Operand[] Stack = new Operand[16];
        public readonly List<Operand> Items = new();
        /// <summary>The key sets whose writes the event in hand has made already.</summary>
        public readonly List<string> SetsApplied = new();
        private Run? inner;

        // To store a reference costs the collector's write barrier, which took a third of a settled agent's turn.
        // So the hot loop stores only the record, and the instance and the node follow from that.
        private Instance? nested;
        private Node? called;
        private bool isAtResumed;

        public Run(Engine engine, Run? outer) => (Engine, Outer) = (engine, outer);

        /// <summary>The instance in hand: the agent's own, or a dynamic subtree's.</summary>
        public Instance Instance { get => nested ?? Record; set => nested = value == Record ? null : value; }

        /// <summary>The node that was called last.</summary>
        public Node? Node
        {
            get => isAtResumed ? Record.ResumeAt : called;
            set => (called, isAtResumed) = (value, false);
        }

        public Run Inner => inner ??= new Run(Engine, this);
        public Agent Agent => new(Engine, Record.Id);
        public Template Tree => Instance.Tree;
        public double Clock => Record.Clock;

        public void MoveTo(Record record)
        {
            (Record, nested, Node) = (record, null, null);
            IsTraced = record.Is(Phase.Traced | Phase.Watched);
        }

        /// <summary>For the hot loop, with no dynamic subtree in hand: moves to where an agent resumes.</summary>
        public void MoveToResumed(Record record) => (Record, isAtResumed) = (record, true);

        public void Dispose()
        {
            (nested, Node, Because, Dt, IsThorough, IsTraced) = (null, null, null, 0, false, false);
            // The outermost stays open while it does what was put off, so that those may put off more.
            if (Outer == null) Engine.DoDeferred();
            Engine.Innermost = Outer;
        }

        public ref Cell At(int index) => ref Instance.Cells[index];
        public ref Cell State(Node node, int offset = 0) => ref Instance.Cells[node.StateAt + offset];
        public ref object? ObjectOf(Node node) => ref Instance.Objects[node.ObjectAt];

        /// <summary>The number of a composite's running child.</summary>
        public ref int Current(Node composite) => ref Instance.Cells[composite.CurrentAt].Whole;

        public double DueAfter(double seconds) => Clock + (seconds - TimerSlack);

        /// <summary>
        /// Makes the first step that reaches this clock a thorough one. A thorough step clears the alarm.
        /// </summary>
        public void WakeAt(double due)
        {
            if (due < Record.Alarm) Record.Alarm = due;
        }

        public void Wake() => Record.Alarm = double.NegativeInfinity;

        /// <summary>
        /// What the instruction <c>dt</c> gives. An event has a cursor of its own, and may be for an agent whose turn
        /// it is not.
        /// </summary>
        public double Elapsed()
        {
            if (LastRun is { } last) return Clock - last;
            if (Engine.Stepper is not { } stepper) return 0;
            return stepper.Record == Record ? stepper.Dt : Engine.Dt;
        }

        public double Random()
        {
            uint draw = SplitMix.Draw(ref Record.Random);
            if (IsTraced) Trace(new TraceEvent(TraceKind.Draw) { Value = (double)draw });
            return draw / 1073741824.0;
        }

        public double Amount(in Number number)
        {
            if (number.Binding is not { } binding) return number.Constant;
            return binding.At == Node.Nowhere ? BoundNow(binding) : At(binding.At).Number;
        }

        public double BoundNow(Binding binding)
        {
            double value = this.NumberIn(binding.Key);
            if (double.IsNaN(value) || value == 0) value = 0;
            return Numbers.Max(binding.Min, Numbers.Min(binding.Max, binding.IsWhole ? Math.Truncate(value) : value));
        }

        public Operand Locate(int entity)
        {
            try
            {
                if (entity >= 0 && Engine.Locate?.Invoke(new Entity(entity)) is { } at)
                {
                    return new Operand(at.X, at.Y, at.Z);
                }
            }
            catch (Exception thrown)
            {
                Blame(thrown, "World.Locate");
            }
            return new Operand(double.NaN, double.NaN, double.NaN);
        }

        public bool Sees(in Operand a, in Operand b, bool hasHeight)
        {
            // An entity that is gone has no position.
            if (Engine.Visible == null || double.IsNaN(a.X + b.X)) return false;
            try
            {
                return Engine.Visible(new Vec3(a.X, a.Y, hasHeight ? a.Z : 0), new Vec3(b.X, b.Y, hasHeight ? b.Z : 0));
            }
            catch (Exception thrown)
            {
                Blame(thrown, "World.Visible");
                return false;
            }
        }

        public void Send(string eventName)
        {
            if (eventName == null) throw new ArgumentNullException(nameof(eventName));
            if (IsTraced) Trace(WithAuthor(new TraceEvent(TraceKind.Event) { Name = eventName }));
            using var own = Engine.Visit(Record);
            own.ApplyEvent(eventName);
        }

        public void Emit(string signal)
        {
            if (signal == null) throw new ArgumentNullException(nameof(signal));
            if (IsTraced) Trace(new TraceEvent(TraceKind.Signal, Node) { Name = signal });
            Engine.Listeners.Signal(this, signal);
        }

        public void Log(string message, LogLevel level)
        {
            if (message == null) throw new ArgumentNullException(nameof(message));
            if (level is < LogLevel.Trace or > LogLevel.Critical) throw new ArgumentOutOfRangeException(nameof(level));
            if (IsTraced) Trace(new TraceEvent(TraceKind.Log, Node) { Cause = message, Level = level });
            foreach (var watcher in Engine.Watchers) watcher.Output(this, level, message);
            Engine.Listeners.Log(this, new LogEntry(Agent, Node, level, message));
        }

        public Status Fail(string? because)
        {
            if (IsTraced) Because = because;
            return Status.Failure;
        }

        /// <summary>Reports that the running node went wrong, and gives the failure for it to answer.</summary>
        public Status Fault(string message, Exception? thrown = null)
        {
            if (IsTraced) Trace(new TraceEvent(TraceKind.Error, Node) { Cause = message });
            foreach (var watcher in Engine.Watchers) watcher.Output(this, LogLevel.Error, message);
            Engine.Listeners.Report(new Fault(message, thrown, Agent, Node));
            return Status.Failure;
        }

        /// <summary>The same for what the game's code threw.</summary>
        public Status Blame(Exception thrown, string? culprit = null) =>
            Fault($"{culprit ?? Node?.Type} threw: {thrown.Message}", thrown);

        /// <summary>Call these only when <c>IsTraced</c>.</summary>
        public void Trace(TraceEvent happening)
        {
            happening.Agent = Agent;
            if (Record.Is(Phase.Watched))
            {
                foreach (var watcher in Engine.Watchers) watcher.Happened(this, happening);
            }
            if (Record.Is(Phase.Traced)) Engine.Listeners.Trace(this, happening);
        }

        public void Trace(TraceKind kind, Node node) => Trace(new TraceEvent(kind, node));

        public void TraceWrite(Slot key, object? previous)
        {
            if (key.Role == KeyRole.Token) return;
            Trace(WithAuthor(new TraceEvent(TraceKind.Write)
            {
                Name = key.Name,
                Role = key.Role,
                Value = this.Read(key),
                Previous = previous,
                Cause = Event,
            }));
        }

        /// <summary>Tells a debugger of a key that comes, goes or takes a value with no write.</summary>
        public void NoteAltered(Slot key)
        {
            if (!Record.Is(Phase.Watched)) return;
            foreach (var watcher in Engine.Watchers) watcher.KeyAltered(this, key);
        }

        /// <summary>The author is the innermost call that came from a node.</summary>
        private TraceEvent WithAuthor(TraceEvent happening)
        {
            var run = Engine.Innermost;
            while (run is { Node: null }) run = run.Outer;
            (happening.By, happening.ByAgent) = (run?.Node, run?.Record.Id);
            return happening;
        }
    }
}
