#if ESPALIER_LINK || UNITY_EDITOR || DEVELOPMENT_BUILD
#nullable enable
using System;
using System.Net;
using System.Net.Sockets;

namespace Espalier
{
    /// <summary>Where an <c>IConnection</c> stands.</summary>
    public enum LineState
    {
        /// <summary>Nobody is there.</summary>
        Closed,
        /// <summary>It waits for the editor to answer.</summary>
        Dialling,
        /// <summary>Bytes can pass.</summary>
        Open,
    }

    /// <summary>A stream of bytes to the editor. No call may block or throw: on any trouble it closes.</summary>
    public interface IConnection
    {
        /// <summary>Where it stands now.</summary>
        LineState State { get; }
        /// <summary>Begins to connect.</summary>
        void Dial();
        /// <summary>Hangs up, if it is not closed.</summary>
        void Close();
        /// <summary>Gives how many bytes went, which may be none.</summary>
        int Send(byte[] bytes, int offset, int count);
        /// <summary>Gives how many bytes came, which may be none.</summary>
        int Receive(byte[] bytes, int offset, int count);
    }

    /// <summary>A socket to a port of this computer. It is polled, so that no thread can outlive the game.</summary>
    internal sealed class Tcp : IConnection, IDisposable
    {
        private readonly int port;
        private Socket? socket;
        private bool isOpen;

        public Tcp(int port) => this.port = port;

        public LineState State
        {
            get
            {
                if (socket != null && !isOpen) FinishDialling(socket);
                return socket == null ? LineState.Closed : isOpen ? LineState.Open : LineState.Dialling;
            }
        }

        public void Dial()
        {
            Close();
            try
            {
                socket = new Socket(AddressFamily.InterNetwork, SocketType.Stream, ProtocolType.Tcp);
                (socket.Blocking, socket.NoDelay) = (false, true);
                socket.Connect(new IPEndPoint(IPAddress.Loopback, port));
            }
            catch (SocketException trouble)
            {
                if (trouble.SocketErrorCode is not (SocketError.WouldBlock or SocketError.InProgress)) Close();
            }
        }

        public void Close()
        {
            socket?.Dispose();
            (socket, isOpen) = (null, false);
        }

        public void Dispose() => Close();

        public int Send(byte[] bytes, int offset, int count) =>
            isOpen ? Moved(socket!.Send(bytes, offset, count, SocketFlags.None, out var error), error) : 0;

        public int Receive(byte[] bytes, int offset, int count) =>
            isOpen ? Moved(socket!.Receive(bytes, offset, count, SocketFlags.None, out var error), error) : 0;

        private void FinishDialling(Socket dialling)
        {
            try
            {
                if (dialling.Poll(0, SelectMode.SelectError)) Close();
                else if (!dialling.Poll(0, SelectMode.SelectWrite)) return;
                else if (dialling.GetSocketOption(SocketOptionLevel.Socket, SocketOptionName.Error) is 0) isOpen = true;
                else Close();
            }
            catch (SocketException)
            {
                Close();
            }
        }

        private int Moved(int count, SocketError error)
        {
            if (count <= 0 && error is not (SocketError.WouldBlock or SocketError.Interrupted)) Close();
            return Math.Max(count, 0);
        }
    }
}
#endif
