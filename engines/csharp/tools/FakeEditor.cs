using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace Espalier.Tools
{
    /// <summary>
    /// The other end of a link, in memory. It passes a few bytes at a time, so that frames are cut anywhere.
    /// </summary>
    internal sealed class FakeEditor : IConnection
    {
        private readonly Queue<byte> commands = new();

        public LineState State { get; private set; }
        public bool IsStalled { get; set; }
        public MemoryStream Heard { get; } = new();

        public void Dial() => State = LineState.Open;
        public void Close() => State = LineState.Closed;

        public int Send(byte[] bytes, int offset, int count)
        {
            count = IsStalled ? 0 : Math.Min(count, 61);
            Heard.Write(bytes, offset, count);
            return count;
        }

        public int Receive(byte[] bytes, int offset, int count)
        {
            count = Math.Min(Math.Min(count, 3), commands.Count);
            for (int i = 0; i < count; i++) bytes[offset + i] = commands.Dequeue();
            return count;
        }

        public void Say(byte[] body)
        {
            for (int shift = 24; shift >= 0; shift -= 8) commands.Enqueue((byte)(body.Length >> shift));
            foreach (byte each in body) commands.Enqueue(each);
        }

        public void Say(string type, params (string Name, object Value)[] members)
        {
            var command = new Map { ["type"] = type };
            foreach (var (name, value) in members) command[name] = value;
            Say(Cbor.Encode(command));
        }

        public void Start() => Say("start", ("version", 1), ("has", Array.Empty<string>()));

        /// <summary>All the whole messages of one type so far.</summary>
        public List<Map> Told(string type)
        {
            var (bytes, messages) = (Heard.ToArray(), new List<Map>());
            for (int at = 0, size; at + 4 <= bytes.Length; at += 4 + size)
            {
                size = bytes[at] << 24 | bytes[at + 1] << 16 | bytes[at + 2] << 8 | bytes[at + 3];
                if (at + 4 + size <= bytes.Length) messages.Add((Map)Cbor.Decode(bytes.AsSpan(at + 4, size).ToArray()));
            }
            return messages.FindAll(it => type.Equals(it["type"]));
        }
    }
}
