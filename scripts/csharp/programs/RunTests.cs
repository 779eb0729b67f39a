using System.IO;

namespace Espalier.Tools
{
    /// <summary>Usage: GIVEN RESULTS, which are files of CBOR.</summary>
    internal static class RunTests
    {
        private static void Main(string[] args) =>
            File.WriteAllBytes(args[1], Cbor.Encode(Tests.RunAll((Map)Cbor.Decode(File.ReadAllBytes(args[0])))));
    }
}
