#nullable enable

namespace Espalier
{
    /// <summary>SplitMix32: the state counts up by the golden ratio, and each draw is a hash of it.</summary>
    internal static class SplitMix
    {
        public const uint Step = 0x9e3779b9;

        public static uint SeedFor(uint worldSeed, int agent) => Mix(Mix(unchecked(worldSeed + Step)) ^ (uint)agent);

        /// <summary>A whole number below 2^30.</summary>
        public static uint Draw(ref uint state) => Mix(state = unchecked(state + Step)) >> 2;

        private static uint Mix(uint x)
        {
            x = unchecked((x ^ x >> 16) * 0x21f0aaad);
            x = unchecked((x ^ x >> 15) * 0x735a2d97);
            return x ^ x >> 15;
        }
    }
}
