#nullable enable
using System;
using System.Linq;

namespace Espalier
{
    /// <summary>Blackboard and Compare Keys: a key against a literal of its type, or against another key.</summary>
    internal sealed class Comparison : Node
    {
        private readonly Relation relation;
        private readonly Slot left;
        private readonly Slot? right;
        private readonly Operand literal;
        private readonly bool rounds;

        public Comparison(Site site, bool hasTwoKeys)
        {
            relation = (Relation)site.Choice("test", "==", "!=", "<", "<=", ">", ">=", "isSet", "isUnset");
            string leftName = hasTwoKeys ? "left" : "key";
            left = relation >= Relation.IsSet ? site.Keys.At(site[leftName]["key"]) : site.Key(leftName);
            if (relation < Relation.IsSet)
            {
                (literal, right) = hasTwoKeys ? (default, site.Key("right")) : site.ValueFor(left);
                bool hasOrder = left.Type.IsNumber() || left.Type == KeyType.Enum;
                bool suits = !left.Type.IsList() && (hasOrder || relation <= Relation.Unequal);
                site["test"].Must(suits && (right == null || left.Typed.IsLike(right.Typed)),
                    "one that suits the types of its sides");
                rounds = left.Type == KeyType.Float || right?.Type == KeyType.Float;
            }
            TestedKeys = right == null ? new[] { left } : new[] { left, right };
        }

        private enum Relation { Equal, Unequal, Less, AtMost, Greater, AtLeast, IsSet, IsUnset }

        public override bool Test(Run run)
        {
            if (relation >= Relation.IsSet) return run.IsSet(left) == (relation == Relation.IsSet);
            Operand a = run.Fetch(left), b = right == null ? literal : run.Fetch(right);
            if (rounds) (a, b) = (new Operand((float)a.X), new Operand((float)b.X));
            return relation switch
            {
                Relation.Less => a.X < b.X,
                Relation.AtMost => a.X <= b.X,
                Relation.Greater => a.X > b.X,
                Relation.AtLeast => a.X >= b.X,
                _ => a.IsEqualTo(b) == (relation == Relation.Equal),
            };
        }
    }

    internal sealed class ExpressionHolds : Node
    {
        private readonly Expression expression;

        public ExpressionHolds(Site site)
        {
            expression = site.Code(site["expression"]);
            if (expression.ReadsKeysAlone) TestedKeys = expression.Code.Select(it => it.Key).OfType<Slot>().ToArray();
        }

        public override bool Test(Run run) => run.Holds(expression);
    }

    internal sealed class Cooldown : Node
    {
        private readonly Number seconds;

        public Cooldown(Site site) =>
            (seconds, Timer) = (site.Number("seconds"), site.Keys.At(site.Packed["timer"], KeyRole.Cooldown));

        public override bool Test(Run run) => run.Clock >= DueAt(run);

        public override double DueAt(Run run) =>
            run.IsSet(Timer!) ? run.NumberIn(Timer!) + (run.Amount(seconds) - Run.TimerSlack) : double.NegativeInfinity;
    }

    internal sealed class RandomChance : Node
    {
        private readonly Number probability;

        public RandomChance(Site site) => (probability, IsEntryOnly) = (site.Number("probability", 0, 1), true);

        public override bool Test(Run run) => run.Random() < run.Amount(probability);
    }

    internal sealed class Token : Node
    {
        private readonly Slot tag;
        private readonly string tagName;
        private readonly Number count;

        public Token(Site site)
        {
            (tag, tagName, count) =
                (site.Keys.At(site.Packed["token"], KeyRole.Token), site["tag"].Text(), site.Count("count"));
            site.Observe(tag);
            Keep("holds", Form.Flag);
        }

        public override bool Test(Run run)
        {
            if (run.State(this).Flag || run.OtherHolders(tag) < run.Amount(count)) return true;
            if (run.IsTraced)
            {
                run.Trace(new TraceEvent(TraceKind.Token, this) { Name = tagName, Value = run.OtherHoldersOf(tag) });
            }
            return false;
        }

        public override void Enter(Run run)
        {
            run.State(this).Flag = true;
            run.ChangeHold(tag, 1);
        }

        public override void Exit(Run run, Ending ending)
        {
            run.State(this).Flag = false;
            run.ChangeHold(tag, -1);
        }
    }

    /// <summary>
    /// The way between two places, each a vector or an entity. With no first place, that is the agent's.
    /// </summary>
    internal sealed class Offset
    {
        private readonly Slot? from;
        private readonly Slot to;

        public Offset(Site site, string fromName, string toName) =>
            (from, to) = (site.OptionalKey(fromName, KeyTypes.IsPlace), site.Key(toName, KeyTypes.IsPlace));

        /// <summary>Beside a vec2 there is no height.</summary>
        public Operand Now(Run run)
        {
            var way = PlaceOf(run, to) - (from == null ? run.Locate(run.Record.Entity) : PlaceOf(run, from));
            return to.Type == KeyType.Vec2 || from?.Type == KeyType.Vec2 ? new Operand(way.X, way.Y) : way;
        }

        private static Operand PlaceOf(Run run, Slot key) =>
            key.Type == KeyType.Entity ? run.Locate(Numbers.ToInt(run.NumberIn(key))) : run.Fetch(key);
    }

    internal sealed class IsAtLocation : Node
    {
        private readonly Offset offset;
        private readonly Number radius;

        public IsAtLocation(Site site) => (offset, radius) = (new Offset(site, "here", "there"), site.Number("radius"));

        public override bool Test(Run run)
        {
            var way = offset.Now(run);
            return Math.Sqrt(way.Dot(way)) <= run.Amount(radius);
        }
    }

    internal sealed class InCone : Node
    {
        /// <summary>Keeps a target on the cone's edge inside it, whichever way the cosine rounds.</summary>
        private const double Margin = 1e-9;

        private readonly Offset offset;
        private readonly Slot direction;
        private readonly Number halfAngle;

        public InCone(Site site)
        {
            (offset, direction) = (new Offset(site, "origin", "target"), site.Key("direction", KeyTypes.IsVector));
            halfAngle = site.Number("halfAngle", 0, 180);
        }

        public override bool Test(Run run)
        {
            Operand way = offset.Now(run), ahead = run.Fetch(direction);
            double cosine = Math.Cos(run.Amount(halfAngle) * Math.PI / 180) - Margin, reach = ahead.Dot(ahead);
            return reach > 0 && way.Dot(ahead) >= cosine * Math.Sqrt(way.Dot(way) * reach);
        }
    }
}
