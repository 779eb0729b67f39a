#nullable enable

namespace Espalier
{
    internal static class Services
    {
        public static void StartServices(this Run run, Node node)
        {
            foreach (var service in node.Services)
            {
                run.Begin(service);
                run.RunService(service);
            }
        }

        public static void StopServices(this Run run, Node node, Ending ending)
        {
            for (int i = node.Services.Length - 1; i >= 0; i--) (run.Node = node.Services[i]).Exit(run, ending);
            run.Node = node;
        }

        /// <summary>
        /// Runs the due services of a running node and those under it, and asks to be woken for the rest.
        /// </summary>
        public static void ServeDue(this Run run, Node node)
        {
            if (!node.Has(Contains.Services)) return;
            foreach (var service in node.Services)
            {
                double due = run.At(service.NextRunAt).Number;
                if (run.Clock >= due) run.RunService(service);
                else run.WakeAt(due);
            }
            foreach (var below in run.RunningBelow(node)) run.ServeDue(below);
        }

        private static void RunService(this Run run, Node service)
        {
            if (run.IsTraced) run.Trace(TraceKind.Service, service);
            run.Node = service;
            service.Serve(run);
            double period = run.Amount(service.Interval), spread = run.Amount(service.Deviation);
            if (spread > 0) period += (run.Random() * 2 - 1) * spread;
            run.WakeAt(run.At(service.NextRunAt).Number = run.DueAfter(period));
        }
    }
}
