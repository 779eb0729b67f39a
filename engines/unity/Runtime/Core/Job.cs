#nullable enable
using System;
using System.Collections.Generic;
using System.Threading.Tasks;

namespace Espalier
{
    /// <summary>
    /// One entry of an <c>AsyncTaskNode</c>, and its hold on the agent. Once the task has ended, reads give zero and
    /// changes do nothing, whoever has the agent's id by then. To use it from another thread throws.
    /// </summary>
    public sealed class Job
    {
        /// <summary>Once it is cut short, so many delays throw. A loop that catches them all would never end.</summary>
        private const int MostLateDelays = 32;

        private readonly Engine engine;
        private readonly Record record;
        private readonly Instance instance;
        private readonly List<(double Due, TaskCompletionSource<bool> Sleeper)> delays = new();
        private int thread, lateDelays;
        private bool isEnding;

        internal Job(Run run)
        {
            (engine, record, instance) = (run.Engine, run.Record, run.Instance);
            Linked = (GameAsyncTask)run.Node!;
            BeginTurn(run);
        }

        /// <inheritdoc cref="Call.Agent"/>
        public Agent Agent => IsOpen() ? new Agent(engine, record.Id) : default;
        /// <summary>What the agent controls. It stays after the task has ended, so that the task can tidy up.</summary>
        public Entity Entity => new(record.Entity);
        /// <inheritdoc cref="Agent.Clock"/>
        public double Clock => IsOpen() ? record.Clock : 0;
        /// <summary>The seconds that the agent's latest turn covered.</summary>
        public double Dt { get; private set; }
        /// <summary>The node that started it.</summary>
        public NodeInfo Node => Linked;

        internal GameAsyncTask Linked { get; set; }
        internal string? Because { get; private set; }
        internal bool IsClosed { get; set; }

        /// <summary>
        /// Ends at the agent's first later turn at which its clock has advanced so far. Pauses and the debugger hold
        /// it.
        /// </summary>
        public Task Delay(double seconds)
        {
            Engine.RequireSeconds(seconds, nameof(seconds));
            var sleeper = new TaskCompletionSource<bool>();
            if (IsOpen() && !isEnding) delays.Add((record.Clock + (seconds - Run.TimerSlack), sleeper));
            else if (++lateDelays <= MostLateDelays) sleeper.SetCanceled();
            else ReportAbandoned();
            return sleeper.Task;
        }

        /// <summary>Ends at the agent's next turn.</summary>
        public Task NextTurn() => Delay(0);

        /// <summary>A bound number is as it was on entry. Any other follows a tune in place.</summary>
        public double Get(Number number)
        {
            using var run = Visit();
            if (run == null || number.Name == null) return number.Constant;
            return run.Amount(Linked.Numbers.TryGetValue(number.Name, out var tuned) ? tuned : number);
        }

        /// <inheritdoc cref="Agent.Get{T}(Key{T})"/>
        public T Get<T>(Key<T> key)
        {
            using var run = Visit();
            return key.Get(run);
        }

        /// <inheritdoc cref="Agent.Get{T}(ListKey{T}, List{T})"/>
        public List<T> Get<T>(ListKey<T> key, List<T>? into = null)
        {
            using var run = Visit();
            return key.Get(run, into);
        }

        /// <inheritdoc cref="Agent.Set{T}(Key{T}, T)"/>
        public void Set<T>(Key<T> key, T value)
        {
            using var run = Visit();
            key.Set(run, value);
        }

        /// <inheritdoc cref="Agent.Set{T}(ListKey{T}, IReadOnlyList{T})"/>
        public void Set<T>(ListKey<T> key, IReadOnlyList<T> items)
        {
            using var run = Visit();
            key.Set(run, items);
        }

        /// <inheritdoc cref="Agent.Has"/>
        public bool Has(Key key)
        {
            using var run = Visit();
            return key.IsHeld(run);
        }

        /// <inheritdoc cref="Agent.IsSet"/>
        public bool IsSet(Key key)
        {
            using var run = Visit();
            return run != null && run.IsSet(key.Id);
        }

        /// <inheritdoc cref="Agent.Clear"/>
        public void Clear(Key key)
        {
            using var run = Visit();
            run?.Clear(key.Id);
        }

        /// <inheritdoc cref="Agent.Send"/>
        public void Send(string eventName)
        {
            using var run = Visit();
            run?.Send(eventName);
        }

        /// <inheritdoc cref="Call.Emit"/>
        public void Emit(string signal)
        {
            using var run = Visit();
            run?.Emit(signal);
        }

        /// <inheritdoc cref="Call.Log"/>
        public void Log(string message, LogLevel level = LogLevel.Info)
        {
            using var run = Visit();
            run?.Log(message, level);
        }

        /// <inheritdoc cref="Call.Random"/>
        public double Random()
        {
            using var run = Visit();
            return run?.Random() ?? 0;
        }

        /// <inheritdoc cref="Call.Fail"/>
        public Status Fail(string because)
        {
            Because = because;
            return Status.Failure;
        }

        internal void BeginTurn(Run run) => (Dt, thread) = (run.Dt, Environment.CurrentManagedThreadId);

        /// <summary>Those that the woken code adds wait for a later turn.</summary>
        internal void EndDueDelays()
        {
            for (int i = 0, left = delays.Count; left > 0; left--)
            {
                var (due, sleeper) = delays[i++];
                if (record.Clock < due) continue;
                delays.RemoveAt(--i);
                sleeper.SetResult(true);
            }
        }

        internal void CancelDelays()
        {
            isEnding = true;
            foreach (var (_, sleeper) in delays) sleeper.SetCanceled();
            delays.Clear();
        }

        private void ReportAbandoned()
        {
            if (Environment.CurrentManagedThreadId != thread) return;
            string message = $"{Node.Type} goes on awaiting after it has ended, and is abandoned. " +
                "Do not catch the OperationCanceledException.";
            engine.Listeners.Report(new Fault(message, null, Agent, Node));
        }

        private bool IsOpen()
        {
            if (IsClosed) return false;
            if (Environment.CurrentManagedThreadId == thread) return true;
            throw new InvalidOperationException(
                "The job was used off its world's thread. " +
                "Await without ConfigureAwait(false), and keep it out of Task.Run.");
        }

        private Run? Visit()
        {
            if (!IsOpen()) return null;
            var run = engine.Visit(record);
            (run.Instance, run.Node) = (instance, Linked);
            return run;
        }
    }
}
