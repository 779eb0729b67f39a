#if ESPALIER_LINK || UNITY_EDITOR || DEVELOPMENT_BUILD
#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace Espalier
{
    /// <summary>Says, as an event happens, whether the debugger has asked to stop at it.</summary>
    internal sealed class Breakpoint
    {
        private static readonly string[] Triggers = { "enter", "success", "failure", "abort", "change" };

        private readonly Teller teller;
        private readonly string on;
        private readonly string? agent, key, tree, node;
        /// <summary>
        /// The keys of its condition, if it has one, and that condition's code for each set of their types.
        /// </summary>
        private readonly KeyName[]? keys;
        private readonly List<(Typed[] Types, Data Expression)> forms = new();

        public Breakpoint(Teller teller, Data given)
        {
            (this.teller, Id, agent) = (teller, given["id"].Text(), given["agent"].TextOrNull());
            on = Triggers[given["on"].Known(Triggers, "kind of breakpoint")];
            if (on == "change") key = given["key"].Text();
            else (tree, node) = (given["tree"].Text(), given["node"].Text());
            if (!given["condition"].Exists) return;
            keys = Array.ConvertAll(
                given["condition"]["keys"].List(), it => new KeyName(it["name"].Text(), it["role"].Role()));
            foreach (var form in given["condition"]["forms"].List())
            {
                var types = Array.ConvertAll(form["types"].List(), TypeIn);
                form["types"].Must(types.Length == keys.Length, "as long as the keys");
                if (form["expression"].Exists)
                {
                    LinkCode(form["expression"], keys.Zip(types, (id, type) => new Slot(id, type)).ToArray());
                }
                forms.Add((types, form["expression"]));
            }
        }

        public string Id { get; }

        /// <summary>
        /// Whether an agent could hit it. The game may make any key, and a dynamic subtree may bring any node.
        /// </summary>
        public bool Concerns(Record record) =>
            IsFor(record) && (key != null || record.Tree.Nodes.Exists(it => it.Nests || NamesNode(it)));

        public bool IsHitBy(Run run, TraceEvent happening)
        {
            if (on != TriggerOf(happening)) return false;
            var at = (Node?)(key == null ? happening.Node : happening.ByAgent == run.Record.Id ? happening.By : null);
            bool isNamed = key == null
                ? NamesNode(at!)
                : happening.Name == key || happening.Name!.EndsWith($"/{key}", StringComparison.Ordinal);
            return isNamed && IsFor(run.Record) && ConditionHolds(run, at);
        }

        private static string? TriggerOf(TraceEvent it) => it.Kind switch
        {
            TraceKind.Enter or TraceKind.Service => "enter",
            TraceKind.Refuse => "failure",
            TraceKind.Exit => it.Ending == Ending.Aborted ? "abort" : it.Ending.Spelt(),
            TraceKind.Write when it.Role == KeyRole.Key => "change",
            _ => null,
        };

        private static Typed TypeIn(Data brief)
        {
            if (brief.Value is not string) return brief.Value == Cbor.Null ? default : Typed.Read(brief);
            brief.Must(brief.KeyType() is not (KeyType.Enum or KeyType.List), "a map, for an enum or a list");
            return new Typed(brief.KeyType());
        }

        private static object? Brief(Typed type) =>
            type.Type is KeyType.Enum or KeyType.List
                ? type.WriteTo(new Map())
                : type.Type.IsTyped() ? type.Type.Spelt() : null;

        private static Expression LinkCode(Data expression, Slot?[] slots)
        {
            return CodeVerifier.Link(expression, KeyAt, Allowed.Nothing);

            Slot KeyAt(Data number, Op use)
            {
                var slot = slots[number.Index(slots.Length)];
                bool suits = slot != null && slot.Type.IsTyped() && (use != Op.Since || slot.Role == KeyRole.Timestamp);
                return suits ? slot! : throw number.Refusal("the number of a key that suits it");
            }
        }

        private bool IsFor(Record record) => agent == null || agent == teller.AgentName(record);

        /// <summary>Whether it names this node, or a Subtree call of which that is the outermost node.</summary>
        private bool NamesNode(Node linked)
        {
            var outside = linked.Parent != null ? linked.Parent.Via : linked.Owner.Caller;
            for (NodeInfo? it = linked; it != null && it != linked.Owner.Caller; it = it.Via)
            {
                for (var call = outside; call != null; call = call.Via)
                {
                    if (call == it) return false;
                }
                if (it.Id == node && it.Tree == tree) return true;
            }
            return false;
        }

        private bool ConditionHolds(Run run, Node? at)
        {
            if (keys == null) return true;
            var held = Array.ConvertAll(
                keys, id => run.HeldKey((id.Role == KeyRole.Key ? at?.Scope.Alias(id.Name)?.Id : null) ?? id));
            var types = Array.ConvertAll(held, it => it?.Typed ?? default);
            foreach (var (wanted, expression) in forms)
            {
                if (!wanted.Zip(types, (a, b) => a.Type == b.Type && a.IsSameAs(b)).All(it => it)) continue;
                // A cursor of its own, since this event may be a fault in the middle of another expression.
                using var own = run.Engine.Visit(run.Record);
                own.LastRun = run.LastRun;
                bool holds = expression.Exists && own.Holds(LinkCode(expression, held));
                own.LastRun = null;
                return holds;
            }
            // The debugger is asked once, and answers with new breakpoints.
            forms.Add((types, new Data(null)));
            teller.Tell(new Map
            {
                ["type"] = "untested",
                ["breakpoint"] = Id,
                ["types"] = Array.ConvertAll(types, Brief),
            });
            return false;
        }
    }
}
#endif
