#nullable enable
using System;

namespace Espalier
{
    internal static class Evaluation
    {
        public static bool Holds(this Run run, Expression expression) => run.Evaluate(expression).IsTrue;

        /// <summary>
        /// The linker has followed the stack through the code. A list in the answer lasts until its key is next
        /// written.
        /// </summary>
        public static Operand Evaluate(this Run run, Expression expression)
        {
            if (run.Stack.Length < expression.Depth) run.Stack = new Operand[expression.Depth];
            var stack = run.Stack;
            int top = -1;
            foreach (var it in expression.Code)
            {
                if (it.Op <= Op.Random)
                {
                    stack[++top] = Pushed(it, run);
                }
                else if (it.Op > Op.If)
                {
                    top--;
                    stack[top] = Combined(it, stack[top], stack[top + 1], run);
                }
                else if (it.Op == Op.If)
                {
                    top -= 2;
                    stack[top] = stack[top].IsTrue ? stack[top + 1] : stack[top + 2];
                }
                else if (it.Op == Op.RoundBoth)
                {
                    stack[top - 1] = new Operand((float)stack[top - 1].X);
                    stack[top] = new Operand((float)stack[top].X);
                }
                else
                {
                    stack[top] = Changed(it, stack[top], run);
                }
            }
            return stack[0];
        }

        private static Operand Pushed(Instruction it, Run run) => it.Op switch
        {
            Op.Load or Op.LoadText => run.Fetch(it.Key!),
            Op.IsSet => Operand.Of(run.IsSet(it.Key!)),
            Op.Since => new Operand(run.IsSet(it.Key!) ? run.Clock - run.NumberIn(it.Key!) : double.NaN),
            Op.Self => new Operand(run.Record.Entity),
            Op.Item => run.Item,
            Op.Dt => new Operand(run.Elapsed()),
            Op.Random => new Operand(run.Random()),
            _ => it.Constant,
        };

        private static Operand Changed(Instruction it, in Operand b, Run run) => it.Op switch
        {
            Op.Not => Operand.Of(!b.IsTrue),
            Op.Member => new Operand(b.Axis(it.Axis)),
            Op.Locate => run.Locate(Numbers.ToInt(b.X)),
            Op.Length => new Operand(Math.Sqrt(b.X * b.X + b.Y * b.Y + (it.Axis == 3 ? b.Z * b.Z : 0))),
            Op.Abs => new Operand(Math.Abs(b.X)),
            Op.Floor => new Operand(Math.Floor(b.X)),
            Op.Count => new Operand(b.Count),
            Op.KeyOf => run.Engine.FetchKeyOf(Numbers.ToInt(b.X), it.Key!),
            _ => throw new ArgumentOutOfRangeException(nameof(it)),
        };

        private static Operand Combined(Instruction it, in Operand a, in Operand b, Run run) => it.Op switch
        {
            Op.Mod => new Operand(a.X - b.X * Math.Floor(a.X / b.X)),
            Op.Contains => Operand.Of(Lists.Find(it.Item, a, b) >= 0),
            Op.Visible => Operand.Of(run.Sees(a, b, it.Axis == 3)),
            Op.And => Operand.Of(a.IsTrue && b.IsTrue),
            Op.Or => Operand.Of(a.IsTrue || b.IsTrue),
            Op.Equal => Operand.Of(a.X == b.X),
            Op.Less => Operand.Of(a.X < b.X),
            Op.LessOrEqual => Operand.Of(a.X <= b.X),
            Op.Greater => Operand.Of(a.X > b.X),
            Op.GreaterOrEqual => Operand.Of(a.X >= b.X),
            Op.EqualText => Operand.Of(a.Text == b.Text),
            Op.EqualVector => Operand.Of(a.X == b.X && a.Y == b.Y && (it.Axis == 2 || a.Z == b.Z)),
            Op.Add => new Operand(a.X + b.X, a.Y + b.Y, a.Z + b.Z),
            Op.Subtract => a - b,
            Op.Multiply => new Operand(a.X * b.X, a.Y * b.X, a.Z * b.X),
            Op.Divide => new Operand(a.X / b.X, a.Y / b.X, a.Z / b.X),
            Op.Scale => new Operand(a.X * b.X, a.X * b.Y, a.X * b.Z),
            Op.Min => new Operand(Numbers.Min(a.X, b.X)),
            Op.Max => new Operand(Numbers.Max(a.X, b.X)),
            Op.Join => new Operand(it.Axis == 0 ? b.X : a.X, it.Axis == 1 ? b.X : a.Y, it.Axis == 2 ? b.X : a.Z),
            _ => throw new ArgumentOutOfRangeException(nameof(it)),
        };
    }
}
