#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace Espalier
{
    /// <summary>Makes a tree's nodes, in pre-order, with everything but their cells.</summary>
    internal sealed class Builder
    {
        private const int MaxLevels = 256, MaxNodes = 100000;

        private readonly Template tree;
        private readonly LinkedKeys keys;
        private readonly int depthAbove;
        /// <summary>The tree's own, and then each call's, with how many calls deep it is.</summary>
        private readonly List<(Scope Scope, int Level)> scopes = new();
        private readonly Dictionary<string, NodeKind> lacking = new();

        private Builder(Template tree, LinkedKeys keys) =>
            (this.tree, this.keys, depthAbove) = (tree, keys, tree.Depth);

        private enum Standing { Stack, Base, Service }

        /// <summary>Gives the types that have no code.</summary>
        public static Dictionary<string, NodeKind> Build(Data packed, Template tree, LinkedKeys keys, Scope scope)
        {
            var builder = new Builder(tree, keys);
            builder.scopes.Add((scope, 0));
            foreach (var call in packed["calls"].List()) builder.AddCall(call);
            if (packed["root"].Exists) tree.Top = builder.AddBranch(packed["root"], 1, 0, null, 0);
            return builder.lacking;
        }

        private static T Labelled<T>(T info, Data origin, Scope scope, NodeKind kind) where T : NodeInfo
        {
            (info.Tree, info.Via, info.Kind) = (scope.Tree, scope.Via, kind);
            (info.Id, info.Type, info.Name) = (origin["id"].Text(), origin["type"].Text(), origin["name"].TextOrNull());
            return info;
        }

        /// <summary>
        /// Makes each of a branch's decorators the parent of the next, and tells the first about its stack.
        /// </summary>
        private static void JoinChain(List<Node> chain)
        {
            for (int i = chain.Count - 1; i >= 0; i--)
            {
                if (i + 1 < chain.Count) chain[i].Children = new[] { chain[i + 1] };
                foreach (var child in chain[i].Children)
                {
                    child.Parent = chain[i];
                    chain[i].Contains |= child.Contains;
                }
            }
            chain[^1].Timers = chain.Select(it => it.Timer).OfType<Slot>().ToArray();
            chain[0].Observers = chain.Where(it => it.IsObserver).ToArray();
            chain[0].Stack = chain.Take(chain.FindLastIndex(it => it.IsCondition) + 1).ToArray();
        }

        private static void SetUpCondition(Node node, Site site)
        {
            int aborts = site.Has("aborts") ? site.Choice("aborts", "none", "self", "lowerPriority", "both") : 0;
            (node.AbortsSelf, node.AbortsLower) = ((aborts & 1) != 0, (aborts & 2) != 0);
            (node.Invert, node.Continuous) = (site["invert"].Flag(), site["continuous"].Flag());
            node.Retrigger = site["retrigger"].Flag();
            node.IsPassive = !node.Continuous;
            node.TestHash = site.Packed["test"].TextOrNull();
            node.Reads = site.Reads.ToArray();
            if (!node.IsObserver) return;
            foreach (var key in node.Reads) key.IsObserved = true;
            if (node.Timer != null) node.Timer.IsObserved = true;
        }

        private (Scope Scope, int Level) ScopeOf(Data origin) =>
            scopes[origin["call"].Exists ? origin["call"].Index(scopes.Count - 1) + 1 : 0];

        private void AddCall(Data call)
        {
            var (outer, level) = ScopeOf(call);
            call.Must(level <= MaxLevels, "within the limit of 256 levels");
            var scope = new Scope(call["tree"].Text(), Labelled(new NodeInfo(), call, outer, NodeKind.Task), outer);
            foreach (var alias in call["keys"].List()) scope.Aliases[alias["name"].Text()] = keys.At(alias["key"]);
            scopes.Add((scope, level + 1));
        }

        /// <summary>Gives the top of the branch's stack.</summary>
        private Node AddBranch(Data branch, int level, int depth, Node? composite, int place)
        {
            branch.Must(level <= MaxLevels, "within the limit of 256 levels");
            var children = branch["children"].ListOrNone();
            var chain = branch["decorators"].ListOrNone().Select(it => AddNode(it, Standing.Stack)).ToList();
            var node = AddNode(branch, Standing.Base, children);
            (node.Rememberer, node.Place) = (composite is { RemembersLast: true } ? composite : null, place);
            chain.Add(node);
            tree.Depth = Math.Max(tree.Depth, depthAbove + depth + chain.Count);
            node.Services = Array.ConvertAll(branch["services"].ListOrNone(), it => AddNode(it, Standing.Service));
            foreach (var service in node.Services) service.Parent = node;
            node.Children = new Node[children.Length];
            for (int i = 0; i < children.Length; i++)
            {
                node.Children[i] = AddBranch(children[i], level + 1, depth + chain.Count, node, i);
            }
            node.ObservedChildren = Enumerable.Range(0, children.Length)
                .Where(i => node.Children[i].Observers.Length > 0).ToArray();
            if (node.Services.Length > 0) node.Contains |= Contains.Services;
            if (node.ObservedChildren.Length > 0) node.Contains |= Contains.Observers;
            JoinChain(chain);
            return chain[0];
        }

        private Node AddNode(Data packed, Standing standing, Data[]? children = null)
        {
            packed.Must(tree.Nodes.Count < MaxNodes, "within the limit of 100000 nodes");
            var kind = (NodeKind)packed["kind"].Known(Names.NodeKinds, "kind of node");
            var site = new Site(packed, keys, ScopeOf(packed).Scope, children ?? Array.Empty<Data>());
            foreach (var key in packed["reads"].ListOrNone()) site.Observe(keys.At(key));
            var node = Labelled(MakeNode(site, kind, standing), packed, site.Scope, kind);
            (node.Owner, node.Scope, node.Operation, node.Index) =
                (tree, site.Scope, packed["op"].TextOrNull(), tree.Nodes.Count);
            if (node.IsCondition) SetUpCondition(node, site);
            if (node.IsService) (node.Interval, node.Deviation) = (site.Number("interval"), site.Number("deviation"));
            node.Bindings = site.Numbers.Values.Select(it => it.Binding).OfType<Binding>().ToArray();
            tree.Nodes.Add(node);
            return node;
        }

        private Node MakeNode(Site site, NodeKind kind, Standing standing)
        {
            var packed = site.Packed;
            bool isFail = packed["op"].TextOrNull() == "Fail" && standing == Standing.Base;
            var fitting = kind switch
            {
                NodeKind.Service => Standing.Service,
                NodeKind.Condition => Standing.Stack,
                NodeKind.Decorator when !isFail => Standing.Stack,
                _ => Standing.Base,
            };
            packed["kind"].Must(standing == fitting, "a kind that can stand there");
            packed.Must(site.Children.Length == 0 || (kind == NodeKind.Composite && !isFail),
                "a composite, since it has children");
            if (isFail) return new Node();
            if (!packed["op"].Exists) return MakeSupplied(site, kind);
            if (!Operations.All.TryGetValue(packed["op"].Text(), out var operation))
            {
                throw packed["op"].Lack("operation");
            }
            packed["kind"].Must(kind == operation.Kind, operation.Kind.Spelt());
            return kind == NodeKind.Composite && site.Children.Length == 0 ? new Node() : operation.Make(site);
        }

        private Node MakeSupplied(Site site, NodeKind kind)
        {
            string name = site.Packed["type"].Text();
            if (!tree.Edition.Types.TryGetValue(name, out var type))
            {
                throw site.Packed["type"].Refusal("among the pack's types");
            }
            site.Packed["kind"].Must(type["kind"].Text() == kind.Spelt(), type["kind"].Text());
            // A save holds every bound number, whether or not the game's code asks for it.
            foreach (var param in type["params"].List())
            {
                string its = param["name"].Text();
                if (param["type"].Text() == "number" && site.Has(its)) site.Number(its, double.NegativeInfinity);
            }
            if (!tree.Edition.Makers.TryGetValue(name, out var make))
            {
                lacking.TryAdd(name, kind);
                return new Node();
            }
            try
            {
                var made = make(new Params(site)) ?? throw new InvalidOperationException("Its maker gave null.");
                if (made.Kind == kind) return made.ToNode(site);
                throw new InvalidOperationException($"It is a {made.Kind.Spelt()}, but the tree has a {kind.Spelt()}.");
            }
            catch (Exception thrown)
            {
                var node = Labelled(new NodeInfo(), site.Packed, site.Scope, kind);
                throw new EspalierException(
                    "node-code", $"The game's code does not fit {node}. {thrown.Message}", thrown);
            }
        }
    }
}
