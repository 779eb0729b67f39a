#nullable enable
using System.Linq;

namespace Espalier
{
    /// <summary>docs/pack.md says what each does.</summary>
    internal enum Op
    {
        // These take nothing off the stack,
        Number, Text, Load, LoadText, IsSet, Since, Self, Item, Dt, Random,
        // these one value, but for RoundBoth and If,
        Not, Member, Locate, Length, Abs, RoundBoth, Floor, Count, KeyOf, If,
        // and these two.
        Mod, Contains, Visible, And, Or, Equal, Less, LessOrEqual, Greater, GreaterOrEqual, EqualText, EqualVector,
        Add, Subtract, Multiply, Divide, Scale, Min, Max, Join,
    }

    internal sealed class Instruction
    {
        /// <summary>In the order of <c>Op</c>.</summary>
        public static readonly string[] Names = {
            "number", "text", "load", "loadText", "isSet", "since", "self", "item", "dt", "random",
            "not", "member", "locate", "length", "abs", "roundBoth", "floor", "count", "keyOf", "if",
            "mod", "contains", "visible", "and", "or", "equal", "less", "lessOrEqual", "greater", "greaterOrEqual",
            "equalText", "equalVector", "add", "subtract", "multiply", "divide", "scale", "min", "max", "join",
        };

        public Op Op;
        /// <summary>Which axis, or how many.</summary>
        public int Axis;
        /// <summary>The type of the items of the list that it loads or searches.</summary>
        public KeyType Item;
        public Slot? Key;
        public Operand Constant;
    }

    /// <summary>An expression as it runs: instructions for a stack machine.</summary>
    internal sealed class Expression
    {
        public Expression(string source, Instruction[] code, int depth) =>
            (Source, Code, Depth) = (source, code, depth);

        public string Source { get; }
        public Instruction[] Code { get; }
        /// <summary>The most values that it has on the stack.</summary>
        public int Depth { get; }

        /// <summary>Whether its value follows from keys alone, and not from time, chance or the world.</summary>
        public bool ReadsKeysAlone =>
            !Code.Any(it => it.Op is Op.Since or Op.Dt or Op.Random or Op.Locate or Op.KeyOf or Op.Visible);
    }
}
