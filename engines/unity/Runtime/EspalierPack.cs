#nullable enable
using System;
using UnityEngine;

namespace Espalier
{
    /// <summary>A baked pack. Each file among the assets whose name ends in <c>.pack</c> is imported as one.</summary>
    public sealed class EspalierPack : ScriptableObject
    {
        [SerializeField, HideInInspector] private byte[] bytes = Array.Empty<byte>();

        /// <summary>The file, as it was baked.</summary>
        public ReadOnlySpan<byte> Bytes => bytes;

        /// <summary>For a pack that is no asset, such as a downloaded patch.</summary>
        public static EspalierPack From(ReadOnlySpan<byte> bytes)
        {
            var pack = CreateInstance<EspalierPack>();
            pack.bytes = bytes.ToArray();
            return pack;
        }
    }
}
