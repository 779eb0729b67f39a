using System;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;

namespace Espalier.Tools
{
    /// <summary>The planner's tree is its Plan, and then Idle.</summary>
    internal sealed class AsyncTests : Tests
    {
        public void CodeGoesOnInItsAgentsTurnWhoeverEndedTheWait()
        {
            var routes = new[] { new TaskCompletionSource<int>(), new TaskCompletionSource<int>() };
            int home = Environment.CurrentManagedThreadId;
            var world = Planners(2, async (job, _) =>
            {
                job.Set(Ammo, await routes[job.Agent.Id].Task);
                Seen.Add($"{job.Agent.Id} {Environment.CurrentManagedThreadId == home}");
                return Status.Success;
            });
            Step(world, 2);
            OnAnotherThread(() => routes[1].SetResult(20));
            routes[0].SetResult(10);
            Saw();
            Step(world);
            Saw("0 True", "1 True");
            Equal((10, 20, "idle"), (world[0].Get(Ammo), world[1].Get(Ammo), world[1].Running().Last().Id));
            Equal(null, SynchronizationContext.Current);
        }

        public void ADelayIsOfTheAgentsClock()
        {
            var world = Planners(1, async (job, _) =>
            {
                await job.NextTurn();
                Seen.Add($"at {job.Clock * 4}");
                await job.Delay(0.5);
                return job.Fail($"it was {job.Clock * 4}");
            });
            world.TraceAll();
            world.Traced += it => Seen.AddRange(new[] { it.Cause }.OfType<string>());
            Step(world, 2);
            world[0].Pause();
            Step(world, 9);
            Saw("at 2");
            world[0].Pause(false);
            Step(world, 2);
            Saw("it was 4");
        }

        public void AnAbortCancelsAndLetsTheTaskTidyUp()
        {
            var world = Planners(1, async (job, cancellationToken) =>
            {
                try
                {
                    await job.Delay(9);
                    return Status.Success;
                }
                finally
                {
                    job.Set(Ammo, cancellationToken.IsCancellationRequested ? 1 : 2);
                }
            });
            Step(world);
            world[0].Abort();
            Equal(1, world[0].Get(Ammo));
            Saw();
        }

        public void ATaskThatCatchesEveryCancellationIsAbandoned()
        {
            var world = Planners(1, async (job, _) =>
            {
                // It would end, so that a library which lets it spin fails this test and does not hang it.
                for (int round = 0; round < 1000; round++)
                {
                    try
                    {
                        await job.Delay(9);
                    }
                    catch (OperationCanceledException) { }
                }
                return Status.Success;
            });
            Step(world);
            world[0].Abort();
            Equal(true, Seen.Single().StartsWith("Plan goes on awaiting after it has ended"));
        }

        public void AnExceptionWhileTidyingUpIsAFault()
        {
            static void TidyUp() => throw new Exception("untidy");
            var world = Planners(1, async (job, _) =>
            {
                try
                {
                    await job.Delay(9);
                    return Status.Success;
                }
                finally
                {
                    TidyUp();
                }
            });
            Step(world);
            world[0].Abort();
            Saw("Plan threw: untidy");
        }

        public void CodeThatOutlivesALoadTouchesNobodyAndTheTaskStartsAgain()
        {
            var route = new TaskCompletionSource<bool>();
            int entries = 0;
            var world = Planners(1, async (job, cancellationToken) =>
            {
                int entry = ++entries;
                await (entry == 1 ? route.Task : job.Delay(9));
                job.Set(Ammo, 5);
                Seen.Add($"{entry} {cancellationToken.IsCancellationRequested} {job.Agent.Exists}");
                return Status.Success;
            });
            Step(world);
            world.Load(world.Save());
            route.SetResult(true);
            Step(world, 2);
            Saw("1 True False");
            Equal((2, false), (entries, world[0].IsSet(Ammo)));
        }

        public void AJobRefusesAnotherThread()
        {
            var route = new TaskCompletionSource<bool>();
            var world = Planners(1, async (job, _) =>
            {
                await route.Task.ConfigureAwait(false);
                job.Set(Ammo, 5);
                return Status.Success;
            });
            Step(world);
            OnAnotherThread(() => route.SetResult(true));
            Step(world);
            Equal((true, false), (Seen.Single().StartsWith("Plan threw: The job was used off"), world[0].IsSet(Ammo)));
        }

        public void AnExceptionFailsTheTask()
        {
            Step(Planners(1, (_, _) => throw new Exception("at once")));
            Step(Planners(1, async (_, _) =>
            {
                await Task.Yield();
                throw new Exception("later");
            }), 2);
            Saw("Plan threw: at once", "Plan threw: later");
        }

        public void NumbersFollowATuneInPlace()
        {
            var code = new Code().Add("Reload", it => new Watching(it.Number("rounds")))
                .AddCondition("Armed", _ => true).AddService("Listen", (_, _) => { });
            var world = WorldOf("soldierShort", code);
            var agent = world.Spawn(Main);
            Step(world);
            Equal(3, agent.Get(Ammo));
            world.Reload(world.Pack.Reopen(Bytes("soldierLong")));
            Step(world);
            Equal(9, agent.Get(Ammo));
        }

        private static void OnAnotherThread(Action action)
        {
            var thread = new Thread(() => action());
            thread.Start();
            thread.Join();
        }

        private World Planners(int count, Func<Job, CancellationToken, Task<Status>> plan)
        {
            var world = WorldOf("planner", new Code().AddAsyncTask("Plan", plan));
            for (int i = 0; i < count; i++) world.Spawn(Main);
            return world;
        }

        private sealed class Watching : AsyncTaskNode
        {
            private readonly Number rounds;

            public Watching(Number rounds) => this.rounds = rounds;

            public override async Task<Status> RunAsync(Job job, CancellationToken cancellationToken)
            {
                for (; ; await job.NextTurn()) job.Set(Ammo, (int)job.Get(rounds));
            }
        }
    }
}
