#nullable enable
using System;
using System.Collections.Generic;

namespace Espalier
{
    /// <summary>
    /// The handlers of a world's events. One that throws must not cut a step short, so that becomes a fault.
    /// </summary>
    internal sealed class Listeners
    {
        private const int MostPrinted = 100;

        private readonly HashSet<string> printed = new();

        public event Action<Agent, string>? Signalled;
        public event Action<LogEntry>? Logged;
        public event Action<Fault>? Faulted;
        public event Action<TraceEvent>? Traced;

        public void Signal(Run run, string name)
        {
            try
            {
                Signalled?.Invoke(run.Agent, name);
            }
            catch (Exception thrown)
            {
                run.Blame(thrown, "A handler of World.Signalled");
            }
        }

        public void Log(Run run, in LogEntry entry)
        {
            try
            {
                Logged?.Invoke(entry);
            }
            catch (Exception thrown)
            {
                run.Blame(thrown, "A handler of World.Logged");
            }
        }

        public void Trace(Run run, TraceEvent happening)
        {
            try
            {
                Traced?.Invoke(happening);
            }
            catch (Exception thrown)
            {
                // To trace this fault would call the handler again.
                Report(
                    new Fault($"A handler of World.Traced threw: {thrown.Message}", thrown, run.Agent, happening.Node));
            }
        }

        public void Report(Fault fault)
        {
            try
            {
                if (Faulted == null) Print(fault);
                else Faulted(fault);
            }
            catch (Exception thrown)
            {
                Print(fault);
                Print(new Fault($"A handler of World.Faulted threw: {thrown.Message}", thrown));
            }
        }

        private void Print(Fault fault)
        {
            if (printed.Count == MostPrinted || !printed.Add($"{fault.Message} {fault.Node}")) return;
            Console.Error.WriteLine($"Espalier: {fault}\n{fault.Exception?.StackTrace}".TrimEnd());
        }
    }
}
