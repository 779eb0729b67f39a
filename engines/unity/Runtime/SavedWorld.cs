#nullable enable
using System;

namespace Espalier
{
    /// <summary>What <c>EspalierWorld.Save</c> gives. Its fields are plain, for any serializer.</summary>
    [Serializable]
    public sealed class SavedWorld
    {
        /// <summary>The runtime's own save, which knows objects by their entities' numbers.</summary>
        public byte[] bytes = Array.Empty<byte>();
        /// <summary>How many numbers had been given out. A key may still hold that of a destroyed object.</summary>
        public int entityCount;
        /// <summary>The numbers of the objects that the game gave a name.</summary>
        public int[] entities = Array.Empty<int>();
        /// <summary>Those names, in the same order.</summary>
        public string[] names = Array.Empty<string>();
    }
}
