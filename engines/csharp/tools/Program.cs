using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace Espalier.Tools
{
    /// <summary>The programs that scripts/csharp runs. Each reads a file of CBOR.</summary>
    internal static class Program
    {
        private static int Main(string[] args)
        {
            if (args.Length < 2)
            {
                Console.Error.WriteLine("Usage: conform IN OUT");
                return 2;
            }
            object input = Cbor.Decode(File.ReadAllBytes(args[1]));
            object? output = args[0] switch
            {
                "conform" => input.Items().Select(job => Conform.Play((Map)job)).ToArray(),
                _ => throw new ArgumentException($"There is no program \"{args[0]}\"."),
            };
            if (output != null) File.WriteAllBytes(args[2], Cbor.Encode(output));
            return 0;
        }

        public static IEnumerable<object> Items(this object? list) => (List<object>?)list ?? new List<object>();

        public static double Number(this object? number) => (double?)number ?? 0;
    }
}
