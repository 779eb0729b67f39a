#nullable enable
using System;
using System.Collections.Generic;

namespace Espalier
{
    /// <summary>What the place of an expression lets it do: draw, or use an item in hand.</summary>
    internal enum Allowed { Nothing, Draws, Item }

    /// <summary>Links an expression's code, and makes sure that it cannot leave its stack.</summary>
    internal static class CodeVerifier
    {
        private const int MaxStack = 1024;

        /// <summary>
        /// <c>keyAt</c> gives the key that an operand names. <c>target</c> is what the value is written to, if that may
        /// be a list.
        /// </summary>
        public static Expression Link(Data expression, Func<Data, Op, Slot> keyAt, Allowed allowed, Slot? target = null)
        {
            var code = new List<Instruction>();
            var stack = new List<KeyType>();
            int depth = 0;
            foreach (var given in expression["code"].List())
            {
                var parts = given.List(2);
                given.Must(parts.Length > 0, "an instruction");
                var it = new Instruction { Op = (Op)parts[0].Known(Instruction.Names, "instruction") };
                bool takesOperand = LinkOperand(
                    it, parts.Length == 2 ? parts[1] : new Data(null, given, null, 1), keyAt);
                given.Must(takesOperand || parts.Length == 1, "alone");
                given.Must(it.Op != Op.Item || allowed == Allowed.Item, "where there is an item");
                given.Must(it.Op != Op.Random || allowed == Allowed.Draws, "where its value is written");
                FollowStack(it, given, stack);
                depth = Math.Max(depth, stack.Count);
                code.Add(it);
            }
            expression["code"].Must(stack.Count == 1, "code that leaves one value");
            expression["code"].Must(
                stack[0] == (target?.Typed.Item.HeldAs() ?? KeyType.None), "code that leaves the type that is wanted");
            return new Expression(expression["source"].Text(), code.ToArray(), depth);
        }

        /// <summary>False if the instruction takes none.</summary>
        private static bool LinkOperand(Instruction it, Data operand, Func<Data, Op, Slot> keyAt)
        {
            switch (it.Op)
            {
                case Op.Number: it.Constant = new Operand(operand.AnyNumber()); break;
                case Op.Text: it.Constant = Operand.Of(operand.Text()); break;
                case Op.IsSet or Op.Since: it.Key = keyAt(operand, it.Op); break;
                case Op.Contains: it.Item = operand.KeyType().HeldAs(); break;
                case Op.Member or Op.Join: it.Axis = operand.Index(3); break;
                case Op.Length or Op.EqualVector or Op.Visible:
                    it.Axis = operand.Index(4);
                    operand.Must(it.Axis >= 2, "2 or 3");
                    break;
                case Op.Load or Op.LoadText or Op.KeyOf:
                    it.Key = keyAt(operand, it.Op);
                    it.Item = it.Key.Typed.Item.HeldAs();
                    bool suits = it.Op == Op.KeyOf || it.Key.Type.IsText() == (it.Op == Op.LoadText);
                    operand.Must(suits, "a string key for loadText, and any other for load");
                    break;
                default: return false;
            }
            return true;
        }

        /// <summary>
        /// Each value on the stack is known by what it holds if it is a list, and is otherwise <c>None</c>.
        /// </summary>
        private static void FollowStack(Instruction it, Data given, List<KeyType> stack)
        {
            int takes = it.Op <= Op.Random ? 0 : it.Op == Op.If ? 3 : it.Op is > Op.If or Op.RoundBoth ? 2 : 1;
            given.Must(stack.Count >= takes, "preceded by its operands");
            var taken = stack.GetRange(stack.Count - takes, takes);
            bool listsFit = it.Op switch
            {
                Op.If => !taken[0].IsTyped() && taken[1] == taken[2],
                Op.Count => taken[0].IsTyped(),
                Op.Contains => taken[0] == it.Item && !taken[1].IsTyped(),
                _ => !taken.Exists(KeyTypes.IsTyped),
            };
            given.Must(listsFit, "given a list where it takes one, and nowhere else");
            stack.RemoveRange(stack.Count - takes, takes);
            stack.Add(it.Op == Op.If ? taken[1] : it.Op == Op.Contains ? KeyType.None : it.Item);
            if (it.Op == Op.RoundBoth) stack.Add(KeyType.None);
            given.Must(stack.Count <= MaxStack, "within the limit of 1024 values");
        }
    }
}
