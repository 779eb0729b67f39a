#if ESPALIER_LINK || UNITY_EDITOR || DEVELOPMENT_BUILD
#nullable enable
using System.Buffers.Binary;

namespace Espalier
{
    /// <summary>
    /// Passes frames over a connection that may cut them anywhere. Each is four bytes of length, and then its body.
    /// </summary>
    internal sealed class Frames
    {
        private readonly byte[] head = new byte[4];
        private byte[]? body;
        /// <summary>
        /// How much has come of the head or the body, and how much has gone of the first waiting frame.
        /// </summary>
        private int received, sent;
        private long sentInAll;

        /// <summary>The next body, once all of it has come.</summary>
        public byte[]? Next(IConnection line)
        {
            if (body == null)
            {
                if (!Fill(head, line)) return null;
                uint size = BinaryPrimitives.ReadUInt32BigEndian(head);
                body = size <= Teller.MaxMessageBytes
                    ? new byte[size]
                    : throw new DamageException("It is past the limit of 32 MB.");
            }
            if (!Fill(body, line)) return null;
            byte[] whole = body;
            body = null;
            return whole;
        }

        /// <summary>Sends what the line takes, and gives how many bytes are left.</summary>
        public long Send(Teller teller, IConnection line)
        {
            while (teller.Frames.TryPeek(out byte[]? frame) &&
                line.Send(frame, sent, frame.Length - sent) is > 0 and int count)
            {
                (sent, sentInAll) = ((sent + count) % frame.Length, sentInAll + count);
                if (sent == 0) teller.Frames.Dequeue();
            }
            return teller.BytesTold - sentInAll;
        }

        private bool Fill(byte[] bytes, IConnection line)
        {
            while (received < bytes.Length)
            {
                int count = line.Receive(bytes, received, bytes.Length - received);
                if (count == 0) return false;
                received += count;
            }
            received = 0;
            return true;
        }
    }
}
#endif
