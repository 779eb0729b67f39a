#nullable enable
using System;
using System.Collections.Generic;
using System.Threading;

namespace Espalier
{
    /// <summary>
    /// Keeps what any thread posts until the world's thread runs it. This is the only lock in the library.
    /// </summary>
    internal sealed class Continuations : SynchronizationContext
    {
        private readonly Queue<(SendOrPostCallback Callback, object? State)> waiting = new();
        private volatile int count;
        private SynchronizationContext? heir;

        public override SynchronizationContext CreateCopy() => this;

        public override void Post(SendOrPostCallback d, object? state)
        {
            lock (waiting)
            {
                if (heir != null) heir.Post(d, state);
                else waiting.Enqueue((d, state));
                count = waiting.Count;
            }
        }

        /// <summary>Makes it the thread's context, until the answer is disposed.</summary>
        public Installed Install() => new(this);

        /// <summary>
        /// What these post in turn waits for the next call, so that code which only yields cannot spin.
        /// </summary>
        public void RunWaiting(Listeners listeners, Run? run = null)
        {
            for (int left = count; left > 0; left--)
            {
                (SendOrPostCallback Callback, object? State) next;
                lock (waiting)
                {
                    next = waiting.Dequeue();
                    count = waiting.Count;
                }
                try
                {
                    using (Install()) next.Callback(next.State);
                }
                catch (Exception thrown)
                {
                    // Only an async void method throws here.
                    if (run != null) run.Blame(thrown);
                    else listeners.Report(new Fault($"Code that outlived its task threw: {thrown.Message}", thrown));
                }
            }
        }

        /// <summary>Passes all that waits, and all that comes later, to another context.</summary>
        public void HandOver(SynchronizationContext to)
        {
            lock (waiting)
            {
                (heir, count) = (to, 0);
                while (waiting.TryDequeue(out var next)) to.Post(next.Callback, next.State);
            }
        }

        internal readonly ref struct Installed
        {
            private readonly SynchronizationContext? outer;

            public Installed(SynchronizationContext context)
            {
                outer = Current;
                SetSynchronizationContext(context);
            }

            public void Dispose() => SetSynchronizationContext(outer);
        }
    }
}
