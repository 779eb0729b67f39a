#nullable enable
using System;
using System.Collections.Generic;

namespace Espalier
{
    /// <summary>
    /// All that an operation's constructor can ask of its node in the pack. Each argument is checked as it is asked
    /// for.
    /// </summary>
    internal sealed class Site
    {
        public Site(Data packed, LinkedKeys keys, Scope scope, Data[] children) =>
            (Packed, Keys, Scope, Children) = (packed, keys, scope, children);

        public Data Packed { get; }
        public LinkedKeys Keys { get; }
        public Scope Scope { get; }
        public Data[] Children { get; }

        // What the node is given, once it has been made.
        public Dictionary<string, Number> Numbers { get; } = new();
        public List<Slot> Reads { get; } = new();
        public List<(string Name, double Start)> Variables { get; } = new();

        public Data this[string name] => Packed["args"][name];

        public bool Has(string name) => this[name].Exists;

        /// <summary>Gives the same binding each time.</summary>
        public Number Number(string name, double min = 0, double max = double.PositiveInfinity, bool isWhole = false)
        {
            if (Numbers.TryGetValue(name, out var known)) return known;
            var arg = this[name];
            if (arg.Value is Map)
            {
                return Numbers[name] = new Number(0, new Binding(name, Keys.OfType(arg["key"], KeyTypes.IsNumber))
                {
                    Min = arg["min"].NumberOr(double.NegativeInfinity),
                    Max = arg["max"].NumberOr(double.PositiveInfinity),
                    IsWhole = arg["integer"].Flag(),
                }, name);
            }
            double constant = arg.Number();
            arg.Must(constant >= min && constant <= max, "within its parameter's range");
            arg.Must(!isWhole || constant == Math.Floor(constant), "a whole number");
            return Numbers[name] = new Number(constant, null, name);
        }

        public Number Count(string name) => Number(name, isWhole: true);

        /// <summary>The place of the choice among the options.</summary>
        public int Choice(string name, params string[] options) => this[name].Known(options, "option");

        public Status Result() => Choice("result", "success", "failure") == 0 ? Status.Success : Status.Failure;

        public Slot Key(string name, Func<KeyType, bool>? accepts = null) => Keys.OfType(this[name]["key"], accepts);

        public Slot? OptionalKey(string name, Func<KeyType, bool> accepts) => Has(name) ? Key(name, accepts) : null;

        /// <summary>The key <c>into</c>, which is given the items of a list.</summary>
        public Slot Into(Slot list)
        {
            var slot = Key("into");
            this["into"].Must(slot.Typed.IsLike(list.Typed.ItemType), "a key for its list's items");
            return slot;
        }

        /// <summary>The argument <c>value</c>, for this key: a literal, or else the number in another key.</summary>
        public (Operand Literal, Slot? Key) ValueFor(Slot target) =>
            target.Type.IsNumber() && this["value"].Value is Map
                ? (default, Key("value", KeyTypes.IsNumber))
                : (target.Typed.ToOperand(this["value"].ValueOf(target.Typed)), null);

        public Expression Code(Data expression, Allowed allowed = Allowed.Nothing, Slot? target = null) =>
            CodeVerifier.Link(expression, Keys.ForCode, allowed, target);

        public Expression? OptionalCode(string name, Allowed allowed = Allowed.Nothing, Slot? target = null) =>
            Has(name) ? Code(this[name], allowed, target) : null;

        public void Observe(Slot key)
        {
            if (!Reads.Contains(key)) Reads.Add(key);
        }
    }
}
