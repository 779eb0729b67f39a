#if ESPALIER_LINK || UNITY_EDITOR || DEVELOPMENT_BUILD
#nullable enable
using System;
using System.IO;
using System.Linq;

namespace Espalier
{
    /// <summary>
    /// Records a world with no editor present, to a file whose name ends in <c>.espalier-recording</c>. Make it between
    /// steps. It exists just where <c>Link</c> does.
    /// </summary>
    public sealed class Recorder : IDisposable, IStepHook
    {
        private const int StepsBetweenMemory = 600;

        private readonly Engine engine;
        private readonly Stream stream;
        private readonly RecorderOptions options;
        private Feed? feed;
        private long written;
        private bool isInStep;

        /// <summary>
        /// It writes after each step, until it or the world is disposed or it has the 256 MB that the editor opens.
        /// The stream stays the caller's to dispose.
        /// </summary>
        public Recorder(World world, Stream stream, RecorderOptions? options = null)
        {
            (engine, this.stream, this.options) = (world.Engine, stream, options ?? new RecorderOptions());
            engine.RequireIdle("new Recorder");
            engine.Hooks = engine.Hooks.Append(this).ToArray();
            BeginPart();
        }

        bool IStepHook.IsHeld => false;

        /// <summary>Writes what is left to tell, and stops. Only between steps.</summary>
        public void Dispose()
        {
            if (feed == null) return;
            engine.RequireIdle(nameof(Dispose));
            feed.FlushHostsOwn();
            Store();
            Stop(null);
        }

        bool IStepHook.MayStep(double dt)
        {
            // The step before never ran, since a debugger holds the AI.
            if (isInStep) feed?.FlushHostsOwn();
            isInStep = true;
            Store();
            return true;
        }

        void IStepHook.Stepped()
        {
            isInStep = false;
            feed?.Flush(null);
            if (feed != null && engine.Steps % StepsBetweenMemory == 1) Requests.TellMemory(engine, feed.Teller);
            Store();
        }

        void IStepHook.Restored() => BeginPart();

        private void BeginPart()
        {
            feed?.Close();
            feed = new Feed(engine, options);
            feed.SayHello(engine.Dt);
            feed.Start();
            Store();
        }

        private void Store()
        {
            try
            {
                while (feed is { Teller: { Fault: null } } && feed.Teller.Frames.TryDequeue(out byte[]? frame))
                {
                    if ((written += frame.Length) <= SealedFile.MaxBytes) stream.Write(frame, 0, frame.Length);
                    else Stop("It has reached the limit of 256 MB.");
                }
            }
            catch (Exception thrown)
            {
                Stop(thrown.Message, thrown);
            }
            if (feed?.Teller.Fault is { } fault) Stop(fault);
        }

        private void Stop(string? why, Exception? thrown = null)
        {
            feed?.Close();
            feed = null;
            engine.Hooks = Array.FindAll(engine.Hooks, it => it != this);
            if (why != null) engine.Listeners.Report(new Fault($"The recording has stopped. {why}", thrown));
        }
    }
}
#endif
