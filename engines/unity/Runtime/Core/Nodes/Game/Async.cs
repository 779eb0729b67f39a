#nullable enable
using System;
using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;

namespace Espalier
{
    /// <summary>
    /// Each entry has a synchronization context of its own. So whichever thread ends what the game's code awaits, that
    /// code goes on only when its node is ticked.
    /// </summary>
    internal sealed class GameAsyncTask : GameBehaviour
    {
        private readonly AsyncTaskNode code;

        public GameAsyncTask(Site site, AsyncTaskNode code) : base(site)
        {
            if (Size > 0) throw new InvalidOperationException("An async task keeps its numbers in local variables.");
            (this.code, Numbers, IsLatent) = (code, site.Numbers, true);
        }

        public Dictionary<string, Number> Numbers { get; }

        public override void Enter(Run run)
        {
            var work = new Work(new Job(run));
            run.ObjectOf(this) = work;
            try
            {
                using (work.Context.Install())
                {
                    work.Task = code.RunAsync(work.Job, work.Cancellation.Token)
                        ?? throw new InvalidOperationException("It gave no task.");
                }
            }
            catch (Exception thrown)
            {
                work.Task = Task.FromException<Status>(thrown);
            }
        }

        public override Status Tick(Run run)
        {
            var work = (Work)run.ObjectOf(this)!;
            // Its first tick is in the turn in which it started, and what it awaits belongs to a later one.
            if (work.HasTicked)
            {
                work.Job.BeginTurn(run);
                using (work.Context.Install()) work.Job.EndDueDelays();
                work.Context.RunWaiting(run.Engine.Listeners, run);
            }
            work.HasTicked = true;
            if (!work.Task.IsCompleted) return Status.Running;
            work.HasAnswered = true;
            try
            {
                var answer = work.Task.GetAwaiter().GetResult();
                if (answer is Status.Success or Status.Failure)
                {
                    return answer == Status.Success ? answer : run.Fail(work.Job.Because);
                }
                return run.Fault($"{Type} must end in success or failure. To go on running, await Job.NextTurn.");
            }
            catch (Exception thrown)
            {
                return run.Blame(thrown);
            }
        }

        public override void Exit(Run run, Ending ending)
        {
            if (run.ObjectOf(this) is not Work work) return;
            run.ObjectOf(this) = null;
            work.Job.BeginTurn(run);
            using (work.Context.Install())
            {
                try
                {
                    if (!work.HasAnswered) work.Cancellation.Cancel();
                }
                catch (AggregateException thrown)
                {
                    run.Blame(thrown.GetBaseException());
                }
                work.Job.CancelDelays();
            }
            work.Context.RunWaiting(run.Engine.Listeners, run);
            // It threw before the abort, or as it tidied up. To be cancelled is no exception of a task's.
            if (!work.HasAnswered && work.Task.Exception?.InnerException is { } unheard) run.Blame(unheard);
            work.Job.IsClosed = true;
            work.Context.HandOver(run.Engine.Orphans);
        }

        public override void Drop(Run run)
        {
            if (run.ObjectOf(this) is Work work) work.Job.IsClosed = true;
            run.Node = this;
            Exit(run, Ending.Aborted);
        }

        public override void TakeOver(Run run)
        {
            if (run.ObjectOf(this) is Work work) work.Job.Linked = this;
        }

        /// <summary>
        /// Its token's source is never disposed: the game may keep the token, and the source has no timer to free.
        /// </summary>
        private sealed class Work
        {
            public Work(Job job) => Job = job;

            public Job Job { get; }
            public Continuations Context { get; } = new();
            public CancellationTokenSource Cancellation { get; } = new();
            public Task<Status> Task { get; set; } = null!;
            public bool HasTicked { get; set; }
            public bool HasAnswered { get; set; }
        }
    }
}
