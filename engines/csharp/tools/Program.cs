using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Threading;

namespace Espalier.Tools
{
    /// <summary>The programs that scripts/csharp runs. Each reads a file of CBOR.</summary>
    internal static class Program
    {
        private static int Main(string[] args)
        {
            if (args.Length < 2)
            {
                Console.Error.WriteLine("Usage: conform|api|damage IN OUT, game PACK PORT, or bench PACK");
                return 2;
            }
            object input = Cbor.Decode(File.ReadAllBytes(args[1]));
            void Answer(object output) => File.WriteAllBytes(args[2], Cbor.Encode(output));
            switch (args[0])
            {
                case "conform": Answer(input.Items().Select(job => Conform.Play((Map)job)).ToArray()); break;
                case "api": Answer(Tests.RunAll((Map)input)); break;
                case "damage": Answer(Damage.Throw((Map)input)); break;
                case "game": PlayLinked((byte[])input, int.Parse(args[2])); break;
                case "bench": Bench.Run((byte[])input); break;
                default: throw new ArgumentException($"There is no program \"{args[0]}\".");
            }
            return 0;
        }

        public static IEnumerable<object> Items(this object? list) => (List<object>?)list ?? new List<object>();

        public static double Number(this object? number) => (double?)number ?? 0;

        /// <summary>One agent, which steps by a tenth of a second until an editor has come and gone.</summary>
        private static void PlayLinked(byte[] pack, int port)
        {
            using var world = new World(new Pack(pack));
            world.Spawn(Tests.Main);
            using var link = new Link(world, new LinkOptions { Name = "Managed", Port = port, Wait = 600 });
            for (bool wasConnected = false; link.IsConnected || !wasConnected; Thread.Sleep(5))
            {
                wasConnected = link.IsConnected;
                world.Step(0.1);
            }
        }
    }
}
