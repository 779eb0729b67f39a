using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace Espalier.Tools
{
    /// <summary>Plays the jobs of <c>npm run conform</c>. docs/conformance.md gives the rows.</summary>
    internal static class Conform
    {
        public static Map Play(Map job)
        {
            using var world = new World(new Pack((byte[])job["pack"]!), (uint)job["seed"].Number());
            var (trace, rows) = (new List<object>(), new List<object>());
            world.Traced += it =>
            {
                if (RowOf(it) is { } row) rows.Add(job["agents"] == null ? row : row.Prepend(it.Agent.Id).ToArray());
            };
            // A dynamic subtree that cannot run fails its task, which the trace shows.
            world.Faulted += _ => { };
            if (job["load"] is byte[] save) world.Load(save);
            else SpawnAll(world, job);
            using var recording = new MemoryStream();
            using var recorder = job["records"] is true ? new Recorder(world, recording) : null;

            while (world.Steps < job["steps"].Number())
            {
                bool isTraced = world.Steps >= job["traceFrom"].Number();
                world.TraceAll(isTraced);
                if (job["reload"] is Map reload && reload["step"].Number() == world.Steps)
                {
                    world.Reload(new Pack((byte[])reload["pack"]!));
                }
                foreach (Map input in job["inputs"].Items())
                {
                    if (input["step"].Number() == world.Steps) Apply(world[(int)input["agent"].Number()], input);
                }
                world.Step(job["dt"].Number());
                if (isTraced) trace.Add(rows);
                rows = new List<object>();
            }
            var played = new Map { ["trace"] = trace, ["save"] = job["saves"] is true ? world.Save() : null };
            world.TraceAll();
            foreach (var agent in world.Agents()) agent.Despawn();
            trace.Add(rows);
            recorder?.Dispose();
            played["recording"] = recorder == null ? null : recording.ToArray();
            return played;
        }

        private static void SpawnAll(World world, Map job)
        {
            string[] presets = job["presets"].Items().Cast<string>().ToArray();
            for (int i = 0; i < Math.Max(1, job["agents"].Number()); i++)
            {
                world.Spawn((string)job["tree"]!, Entity.None, presets);
            }
            if (job["agents"] == null) return;
            foreach (var agent in world.Agents()) agent.SetSquad("squad");
        }

        private static void Apply(Agent agent, Map input)
        {
            if (input["set"] is Map set) set.Names.ForEach(key => agent.SetValue(key, set[key]!));
            if (input["send"] is string { Length: > 0 } name) agent.Send(name);
            if (input["pause"] is bool on) agent.Pause(on);
            if (input["interval"] is double seconds) agent.SetInterval(seconds);
            if (input["stepAlone"] is double dt) agent.Step(dt);
        }

        /// <summary>Null for an event that the whole trace leaves out.</summary>
        private static object?[]? RowOf(TraceEvent it)
        {
            var (kind, node) = (Word(it.Kind), it.Node?.Address);
            return it.Kind switch
            {
                TraceKind.Enter or TraceKind.Service => Row(kind, node, Word(it.Node!.Kind), it.Node.Id),
                TraceKind.Exit => Row(Word(it.Ending), node, Word(it.Node!.Kind), it.Node.Id),
                TraceKind.Refuse => Row(kind, node, it.By?.Address),
                TraceKind.Abort => Row(kind, node, it.Reason, it.By?.Address, it.Keys),
                TraceKind.Transition => Row(kind, node, it.Name, it.Reason),
                TraceKind.Scores when it.Node!.Kind == NodeKind.Composite => Row(kind, node, Spelt(it.Scores)),
                TraceKind.Hold => Row(it.Value is true ? "hold" : "release", node),
                TraceKind.Wait or TraceKind.Error => Row(kind, node),
                TraceKind.Write when it.Value == null => Row("unset", Word(it.Role), it.Name),
                TraceKind.Write => Row(kind, Word(it.Role), it.Name, Spelt(it.Value)),
                TraceKind.Event or TraceKind.Signal => Row(kind, it.Name),
                TraceKind.Log => Row(kind, it.Cause),
                TraceKind.Draw => Row(kind, it.Value),
                _ => null,
            };
        }

        private static object?[] Row(params object?[] items) => items;

        private static string Word(Enum member) => member.ToString().ToLowerInvariant();

        private static object Spelt(object value) => value switch
        {
            Array items => items.Cast<object>().Select(Spelt).ToArray(),
            double.NaN => "NaN",
            double.PositiveInfinity => "Infinity",
            double.NegativeInfinity => "-Infinity",
            double number when number == 0 && double.IsNegative(number) => "-0",
            _ => value,
        };
    }
}
