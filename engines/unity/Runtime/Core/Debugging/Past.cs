#if ESPALIER_LINK || UNITY_EDITOR || DEVELOPMENT_BUILD
#nullable enable
using System.Collections.Generic;
using System.Linq;

namespace Espalier
{
    /// <summary>
    /// The latest rows of an agent that nobody may be watching. It has two stretches, each from a keyframe: when the
    /// later has <c>size</c> events, the earlier goes.
    /// </summary>
    internal sealed class Past
    {
        private readonly int agent, size;
        private List<Map> earlier = new(), latest = new();
        private int events;

        public Past(Teller teller, int agent, int size) =>
            (this.agent, this.size, Out) = (agent, size, new AgentRows(teller, Rows, agent));

        /// <summary>Those since the last <c>Close</c>.</summary>
        public List<object?[]> Rows { get; } = new();
        public AgentRows Out { get; }
        /// <summary>The step after which it was despawned, if it was.</summary>
        public long? GoneAt { get; set; }
        public Map[] Steps => earlier.Concat(latest).ToArray();

        /// <summary>Files the rows since the last call under the step that the world stands at.</summary>
        public void Close(Engine engine, string? between)
        {
            if (Rows.Count == 0 && !Out.HasActed) return;
            using var run = engine.Visit(agent);
            if (run != null)
            {
                Out.TellAltered(run);
                Out.CatchUp(run);
                Rows.Add(Teller.Row("clock", agent, run.Clock));
            }
            AddStep(engine, between);
            if (run == null || events < size) return;
            (earlier, latest, events) = (latest, new List<Map>(), 0);
            Out.Keyframe(run, true);
            AddStep(engine, "host");
        }

        private void AddStep(Engine engine, string? between)
        {
            if (Rows.Count == 0) return;
            foreach (var part in Teller.Parts(Rows))
            {
                latest.Add(new Map
                {
                    ["step"] = engine.Steps,
                    ["time"] = engine.Time,
                    ["between"] = between,
                    ["rows"] = part,
                });
            }
            // Timers and clocks come with events, and do not count as such.
            events += Rows.Count(row => row[0] is not ("timer" or "clock"));
            Rows.Clear();
        }
    }
}
#endif
