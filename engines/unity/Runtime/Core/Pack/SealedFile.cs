#nullable enable
using System;
using System.Buffers.Binary;

namespace Espalier
{
    /// <summary>A pack or a save: a map whose first member is its format, and whose last is a checksum.</summary>
    internal static class SealedFile
    {
        public const int MaxBytes = 256 << 20;

        public static byte[] Seal(Map members)
        {
            members["checksum"] = new byte[4];
            byte[] file = Cbor.Encode(members);
            BinaryPrimitives.WriteUInt32BigEndian(file.AsSpan(file.Length - 4), ChecksumOf(file));
            return file;
        }

        /// <summary><c>noun</c> is "pack" or "save".</summary>
        public static Data Open(byte[] file, string noun)
        {
            if (file.Length > MaxBytes) throw new DamageException("It is larger than the limit of 256 MB.");
            // The first byte counts the members.
            var start = Cbor.Encode(new Map { ["format"] = $"espalier-{noun}" }).AsSpan(1);
            if (file.Length == 0 || !file.AsSpan(1).StartsWith(start))
            {
                throw new DamageException($"It does not begin as a {noun} does.");
            }
            if (BinaryPrimitives.ReadUInt32BigEndian(file.AsSpan(file.Length - 4)) != ChecksumOf(file))
            {
                throw new DamageException("Its checksum is wrong: it was cut short, or changed as if it were text.");
            }
            var data = new Data(Cbor.Decode(file));
            data["checksum"].Bytes();
            long version = data["version"].Whole(1L << 32);
            if (version > 1)
            {
                throw new DamageException($"It is of version {version}, and this runtime reads up to 1.", true);
            }
            return data;
        }

        /// <summary>The 32-bit FNV-1a of all but the last four bytes.</summary>
        private static uint ChecksumOf(byte[] file)
        {
            uint sum = 0x811c9dc5;
            for (int i = 0; i < file.Length - 4; i++) sum = unchecked((sum ^ file[i]) * 0x01000193);
            return sum;
        }
    }
}
