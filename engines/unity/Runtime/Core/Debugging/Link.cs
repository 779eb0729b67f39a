#if ESPALIER_LINK || UNITY_EDITOR || DEVELOPMENT_BUILD
#nullable enable
using System;
using System.Diagnostics;
using System.Linq;

namespace Espalier
{
    /// <summary>
    /// The link to the editor's debugger. It dials again and again from <c>World.Step</c>, which also does all its
    /// work. Make it between steps. It exists only with ESPALIER_LINK defined, or in Unity's editor and development
    /// builds.
    /// </summary>
    public sealed class Link : IDisposable, IStepHook
    {
        /// <summary>Past this many unsent bytes of steps, the editor has fallen behind.</summary>
        private const int MostUnsent = 1 << 20;

        private readonly Engine engine;
        private readonly LinkOptions options;
        private readonly IConnection line;
        private readonly Stopwatch watch = Stopwatch.StartNew();
        private Session session;
        private double dt, nextDial, waitsUntil = double.PositiveInfinity;
        /// <summary>How long the coming step is to wait for an editor. It is 0 once that is over.</summary>
        private double patience;
        private bool isClosed;
        private string? lastFault;

        /// <summary>Links a world until it or the link is disposed.</summary>
        public Link(World world, LinkOptions? options = null)
        {
            (engine, this.options) = (world.Engine, options ?? new LinkOptions());
            engine.RequireIdle("new Link");
            if (this.options.Port is < 1 or > 65535)
            {
                throw new ArgumentOutOfRangeException(nameof(options), "A port is from 1 to 65535.");
            }
            (line, patience) = (this.options.Connection ?? new Tcp(this.options.Port), this.options.Wait);
            session = new Session(engine, this.options);
            engine.Hooks = engine.Hooks.Append(this).ToArray();
        }

        /// <summary>Whether an editor has answered.</summary>
        public bool IsConnected => session.Feed.Teller.IsStarted;

        /// <summary>
        /// While this is true <c>World.Step</c> does nothing, and a game may want to freeze the rest as well.
        /// </summary>
        public bool IsHeld => (patience > 0 && double.IsFinite(waitsUntil)) || session.Feed.IsHeld;

        private double Now => watch.Elapsed.TotalSeconds;

        /// <summary>For a game that goes some frames without stepping, as in a menu.</summary>
        public void Poll()
        {
            if (isClosed || engine.Innermost != null) return;
            Listen();
            Tell(feed => feed.FlushHostsOwn());
        }

        /// <summary>Hangs up, and lets the AI go. Only between steps.</summary>
        public void Dispose()
        {
            if (isClosed) return;
            engine.RequireIdle(nameof(Dispose));
            Tell(feed => feed.FlushHostsOwn());
            (isClosed, patience) = (true, 0);
            HangUp(0);
            session.Feed.Close();
            engine.Hooks = Array.FindAll(engine.Hooks, it => it != this);
        }

        bool IStepHook.MayStep(double dt)
        {
            this.dt = dt;
            Listen();
            if (patience > 0)
            {
                waitsUntil = Math.Min(waitsUntil, Now + patience);
                if (IsConnected && !session.HasSaidWaiting)
                {
                    session.HasSaidWaiting = true;
                    session.Feed.Teller.Tell(new Map { ["type"] = "waiting" });
                }
                if (Now >= waitsUntil) patience = 0;
            }
            if (!(patience > 0) && session.Feed.MayStep()) return true;
            Tell(feed => feed.FlushHostsOwn());
            return false;
        }

        void IStepHook.Stepped() => Tell(feed => feed.Flush(null));

        /// <summary>A host that goes back in time opens a new feed.</summary>
        void IStepHook.Restored()
        {
            if (IsConnected) (patience, waitsUntil, nextDial) = (options.Wait, double.PositiveInfinity, 0);
            HangUp(0);
        }

        /// <summary>
        /// What this tells counts towards the editor's falling behind, and answers to commands do not.
        /// </summary>
        private void Tell(Action<Feed> tell)
        {
            long before = session.Feed.Teller.BytesTold;
            tell(session.Feed);
            session.Backlog += session.Feed.Teller.BytesTold - before;
            Write();
        }

        private void Listen()
        {
            if (!session.IsOpen && line.State == LineState.Closed && Now >= nextDial)
            {
                nextDial = Now + (patience > 0 ? 0.2 : 1);
                line.Dial();
            }
            if (!session.IsOpen && line.State == LineState.Open)
            {
                session.IsOpen = true;
                session.Feed.SayHello(dt);
            }
            // An editor that has hung up may have said why.
            if (!session.Feed.IsDropping) Read();
            Write();
            if (session.IsOpen && line.State == LineState.Closed) HangUp(0);
        }

        private void Read()
        {
            try
            {
                while (session.IsOpen && session.Frames.Next(line) is { } frame)
                {
                    var command = new Data(Cbor.Decode(frame));
                    switch (command["type"].Text())
                    {
                        case "bye": GiveUp($"The editor has hung up. {command["reason"].Text()}"); break;
                        case "ready": patience = 0; break;
                        default: session.Requests.Obey(command); break;
                    }
                    if (session.IsOpen) session.Commands++;
                }
            }
            catch (DamageException damage)
            {
                SayBye($"Message {session.Commands + 1} is refused. {damage.Message}");
            }
        }

        private void Write()
        {
            var (feed, unsent) = (session.Feed, session.Frames.Send(session.Feed.Teller, line));
            session.Backlog = Math.Min(session.Backlog, unsent);
            if (feed.Teller.Fault is { } fault) SayBye(fault);
            else if (feed.IsDropping && unsent == 0) feed.Recover();
            else if (!feed.IsDropping && session.Backlog > MostUnsent) feed.Drop();
        }

        private void SayBye(string reason)
        {
            session.Feed.Teller.Tell(new Map { ["type"] = "bye", ["reason"] = reason });
            session.Frames.Send(session.Feed.Teller, line);
            GiveUp(reason);
        }

        private void GiveUp(string why)
        {
            HangUp(10);
            if (lastFault != why) engine.Listeners.Report(new Fault(lastFault = why));
        }

        /// <summary>It dials again no sooner than after <c>rest</c> seconds.</summary>
        private void HangUp(double rest)
        {
            session.Feed.Close();
            session = new Session(engine, options);
            line.Close();
            nextDial = Math.Max(nextDial, Now + rest);
        }

        /// <summary>One connection, which may be yet to open, and the feed that goes over it.</summary>
        private sealed class Session
        {
            public Session(Engine engine, LinkOptions options)
            {
                Feed = new Feed(engine, options);
                Requests = new Requests(engine, Feed, options);
            }

            public Feed Feed { get; }
            public Requests Requests { get; }
            public Frames Frames { get; } = new();
            /// <summary>The unsent bytes that steps have made.</summary>
            public long Backlog { get; set; }
            public int Commands { get; set; }
            public bool IsOpen { get; set; }
            public bool HasSaidWaiting { get; set; }
        }
    }
}
#endif
