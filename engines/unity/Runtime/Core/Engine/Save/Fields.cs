#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace Espalier
{
    /// <summary>The nodes of templates as a save names them.</summary>
    internal sealed class Addresses
    {
        private readonly Dictionary<Template, List<string>> known = new();

        public string Of(Node node)
        {
            if (known.TryGetValue(node.Owner, out var all)) return all[node.Index];
            var taken = new HashSet<string>();
            all = known[node.Owner] = node.Owner.Nodes.ConvertAll(each =>
            {
                string address = each.Address;
                // An id may have a slash in it, and so spell the address of a node in a subtree.
                while (!taken.Add(address)) address += "'";
                return address;
            });
            return all[node.Index];
        }
    }

    /// <summary>A node's state by name. docs/saves.md is the specification.</summary>
    internal static class Fields
    {
        /// <summary>A member whose cells are zero is left out.</summary>
        public static Map WriteFields(this Run run, Node node, Map saved)
        {
            int at = 0;
            var variables = new Map();
            foreach (var (name, _) in node.Variables) variables[name] = run.State(node, at++).Number;
            // A condition's numbers are followed by a cell that says that they have had their starting values.
            if (node.Operation == null && (!node.IsCondition || (at > 0 && run.State(node, at).Flag)))
            {
                saved["vars"] = variables;
            }
            foreach (var (name, form, perChild) in node.Fields)
            {
                var cells = run.Instance.Cells.AsSpan(node.StateAt + at, Math.Max(perChild, 1)).ToArray();
                at += cells.Length;
                if (cells.All(it => BitConverter.DoubleToInt64Bits(it.Number) == 0)) continue;
                saved[name] = perChild > 0 ? Array.ConvertAll(cells, it => ValueOf(form, it)) : ValueOf(form, cells[0]);
            }
            return saved;
        }

        /// <summary>The counterpart of that, into cells that are zero.</summary>
        public static void ReadFields(this Run run, Node node, Data saved)
        {
            int at = 0;
            foreach (var (name, start) in node.Variables)
            {
                // The game's code may have gained a number since.
                var value = saved["vars"].Maybe(name);
                run.State(node, at++).Number = value.Exists ? value.AnyNumber() : start;
            }
            if (node.IsCondition && at > 0) run.State(node, at).Flag = true;
            foreach (var (name, form, perChild) in node.Fields)
            {
                var items = !saved[name].Exists
                    ? Array.Empty<Data>()
                    : perChild > 0 ? saved[name].List(perChild) : new[] { saved[name] };
                for (int i = 0; i < items.Length; i++) run.State(node, at + i) = CellOf(form, items[i], node);
                at += Math.Max(perChild, 1);
            }
        }

        private static object ValueOf(Form form, Cell cell) => form switch
        {
            Form.Number => cell.Number,
            Form.Count => cell.Whole,
            Form.Child => cell.Whole - 1,
            Form.Flag => cell.Flag,
            _ => cell.Result == Status.Running ? Cbor.Null : cell.Result.Spelt(),
        };

        private static Cell CellOf(Form form, Data saved, Node node) => (form, saved.Value) switch
        {
            (Form.Number, _) => new Cell { Number = saved.AnyNumber() },
            (Form.Count, _) => new Cell { Whole = (int)saved.Whole(1L << 31) },
            (Form.Child, _) => new Cell { Whole = saved.Index(node.Children.Length) + 1 },
            (Form.Flag, _) => new Cell { Flag = saved.Bool() },
            (_, "success") => new Cell { Result = Status.Success },
            (_, "failure") => new Cell { Result = Status.Failure },
            _ => saved.Value == Cbor.Null ? default : throw saved.Refusal("success, failure or null"),
        };
    }
}
