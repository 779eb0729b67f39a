#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace Espalier
{
    /// <summary>A child's weight.</summary>
    internal readonly struct Weight
    {
        private readonly double constant;
        private readonly Slot? key;

        public Weight(Site site, Data child)
        {
            var given = child["weight"];
            key = given.Value is Map ? site.Keys.OfType(given["key"], KeyTypes.IsNumber) : null;
            constant = key == null ? given.NumberOr(1) : 0;
            given.Must(constant >= 0, "0 or more");
        }

        /// <summary>Never negative or NaN.</summary>
        public double Now(Run run) => Factors.AtLeastZero(key == null ? constant : run.NumberIn(key));
    }

    /// <summary>The <c>scores</c> of a child or of a list's items.</summary>
    internal sealed class Factors
    {
        private readonly (Expression Expression, Vec2[] Curve)[] all;

        public Factors(Site site, Data scores, Allowed allowed = Allowed.Nothing) =>
            all = Array.ConvertAll(
                scores.ListOrNone(), it => (site.Code(it["expression"], allowed), CurveOf(it["curve"])));

        public static double AtLeastZero(double value) => value > 0 ? value : 0;

        /// <summary>
        /// Multiplies a weight by each factor. The score is never negative or NaN. <c>told</c> is for a trace.
        /// </summary>
        public double Apply(Run run, double weight, Scored? told)
        {
            double score = weight;
            foreach (var (expression, curve) in all)
            {
                double input = run.Evaluate(expression).X, output = AtLeastZero(Through(curve, input));
                score *= output;
                told?.Factors.Add(new[] { input, output });
            }
            // Infinity times zero is NaN.
            return AtLeastZero(score);
        }

        private static Vec2[] CurveOf(Data given)
        {
            var curve = given.ListOrNone().Select(it => it.Axes(2)).Select(it => new Vec2(it[0], it[1])).ToArray();
            for (int i = 1; i < curve.Length; i++) given.Must(curve[i].X > curve[i - 1].X, "points of rising x");
            return curve;
        }

        private static double Through(Vec2[] curve, double x)
        {
            if (curve.Length == 0 || double.IsNaN(x)) return x;
            int next = 0;
            while (next < curve.Length && curve[next].X <= x) next++;
            if (next == 0) return curve[0].Y;
            if (next == curve.Length) return curve[^1].Y;
            var (from, to) = (curve[next - 1], curve[next]);
            return from.Y + (x - from.X) / (to.X - from.X) * (to.Y - from.Y);
        }
    }

    /// <summary>How one child or item was scored, for a trace.</summary>
    internal sealed class Scored
    {
        public readonly List<double[]> Factors = new();
        public double Score, Weight;
        public bool IsOut;
        public Node? RefusedBy;
    }

    internal sealed class Scoring
    {
        public readonly List<Scored> Options = new();
        /// <summary>Places in <c>Options</c>, or -1.</summary>
        public int Running, Best;

        public Scored Next()
        {
            Options.Add(new Scored());
            return Options[^1];
        }

        public void Trace(Run run, Node node, int running, int best)
        {
            (Running, Best) = (running, best);
            run.Trace(new TraceEvent(TraceKind.Scores, node) { Scoring = this });
        }
    }
}
