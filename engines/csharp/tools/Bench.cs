using System;
using System.Diagnostics;
using System.Linq;
using System.Runtime.InteropServices;
using System.Threading;
using System.Threading.Tasks;

namespace Espalier.Tools
{
    /// <summary>
    /// The work of <c>npm run bench:runtime</c>, through the public API. It runs one round for each line that it is
    /// given, so that it can take turns with the other runtimes.
    /// </summary>
    internal sealed class Bench
    {
        private const int Agents = 10000, Gates = 8, CheckedFrames = 8;
        private static readonly Key<bool>[] Keys = Enumerable.Range(0, Gates)
            .Select(gate => Key.Bool($"k{gate}")).ToArray();

        private readonly World world;
        private uint state = 1;

        /// <summary>It makes the same writes as scripts/bench/runtime/workload.ts.</summary>
        private Bench(byte[] pack, Code code)
        {
            world = new World(new Pack(pack, code));
            for (int i = 0; i < Agents; i++) world.Spawn(Tests.Main);
            for (int i = 0; i < Agents * Gates; i++) world[i / Gates].Set(Keys[i % Gates], Draw() < 0.3);
            for (int i = 0; i < CheckedFrames; i++) Frame();
        }

        public static void Run(byte[] pack)
        {
            int[] counts = new int[Gates + 1];
            long before = GC.GetTotalMemory(true);
            var bench = new Bench(pack, new Code().Add("Count", given => new Count(given, counts)));
            double bytesPerAgent = (double)(GC.GetTotalMemory(true) - before) / Agents;
            Console.WriteLine(string.Join(" ", counts));
            // .NET compiles a method in full only once it has been hot for a while.
            for (int i = 0; i < 8; i++) bench.TimeRound();

            // In these two, every agent's task starts and ends in each step.
            double whenBusy = new Bench(pack, new Code().AddTask("Count", _ => Status.Success)).BytesPerFrame();
            double asyncEntry = 2 * new Bench(pack, new Code().AddAsyncTask("Count", Yielding))
                .BytesPerFrame() / Agents;
            GC.Collect();
            while (Console.ReadLine() != null)
            {
                double allocated = Math.Max(whenBusy, bench.BytesPerFrame());
                Console.WriteLine(
                    FormattableString.Invariant($"{bench.TimeRound()} {bytesPerAgent} {allocated} {asyncEntry}"));
            }
        }

        /// <summary>It takes two steps.</summary>
        private static async Task<Status> Yielding(Job job, CancellationToken cancellationToken)
        {
            await job.NextTurn();
            return Status.Success;
        }

        [DllImport("libc", EntryPoint = "clock")]
        private static extern nint Microseconds();

        /// <summary>The processor's time, which Windows gives only coarsely, so there it is the wall's.</summary>
        private static double Seconds() => RuntimeInformation.IsOSPlatform(OSPlatform.Windows)
            ? (double)Stopwatch.GetTimestamp() / Stopwatch.Frequency
            : Microseconds() / 1e6;

        private double BytesPerFrame()
        {
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int i = 0; i < 20; i++) Frame();
            return (GC.GetAllocatedBytesForCurrentThread() - before) / 20.0;
        }

        /// <summary>The nanoseconds of an agent-step, over a round of 80 ms.</summary>
        private double TimeRound()
        {
            var (start, frames) = (Seconds(), 0);
            for (; Seconds() - start < 0.08; frames++) Frame();
            return (Seconds() - start) * 1e9 / frames / Agents;
        }

        private void Frame()
        {
            for (int i = 0; i < 100; i++) world[(int)(Draw() * Agents)].Set(Keys[(int)(Draw() * Gates)], Draw() < 0.3);
            world.Step(1.0 / 60);
        }

        private double Draw()
        {
            uint x = state += 0x9e3779b9;
            x = (x ^ x >> 16) * 0x21f0aaad;
            x = (x ^ x >> 15) * 0x735a2d97;
            return ((x ^ x >> 15) >> 2) / 1073741824.0;
        }

        private sealed class Count : TaskNode
        {
            private readonly int[] counts;
            private readonly Number leaf;

            public Count(Params given, int[] counts) => (this.counts, leaf) = (counts, given.Number("leaf"));

            public override Status Tick(Call call)
            {
                counts[(int)call.Get(leaf)]++;
                return Status.Running;
            }
        }
    }
}
