#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace Espalier
{
    /// <summary>From a pack's data to templates.</summary>
    internal static class Linker
    {
        /// <summary>
        /// These bound the engine's recursion over a tree and the dynamic subtrees under it together.
        /// </summary>
        private const int MaxDepth = 2048, MaxNesting = 16;

        public static Linked CannotRun(string path, string? why, Exception? cause = null) =>
            new("cannot-run", $"{path} cannot run here. {why}", cause);

        public static Linked NoCode(Dictionary<string, NodeKind> lacking)
        {
            string names = string.Join(", ", lacking.Select(it => $"the {it.Value.Spelt()} \"{it.Key}\""));
            return new Linked("no-code", $"The game has no code for {names}. Give each its code with Code.Add.");
        }

        /// <summary>
        /// The tree at a normalised path as a Dynamic Subtree runs it. It is linked when it is first met.
        /// </summary>
        public static Linked Nest(Node caller, string path)
        {
            var calls = caller.Owner.Family.Calls;
            if (!calls.TryGetValue(caller, out var known)) calls[caller] = known = new Dictionary<string, Linked>();
            if (known.TryGetValue(path, out var linked)) return linked;
            linked = LinkNested(caller, path);
            if (linked.Tree != null) caller.Owner.Family.Nested.Add(linked.Tree);
            // A key may hold any text, so to remember the names that are no tree's could grow without end.
            if (caller.Owner.Edition.Has(path)) known[path] = linked;
            return linked;
        }

        /// <summary>It throws for damage, and for the game's code that does not fit its node.</summary>
        public static Linked LinkTree(Edition edition, Data packed, Node? caller)
        {
            var tree = new Template(edition, packed["path"].Text(), caller)
            {
                Hash = packed["hash"].Text(),
                Shape = packed["shape"].Text(),
                Restarts = packed["restarts"].Bool(),
            };
            var scope = new Scope(tree.Path, caller, caller?.Scope);
            var keys = new LinkedKeys(packed["keys"], tree, scope);
            var lacking = Builder.Build(packed, tree, keys, scope);
            LinkPresets(packed, tree, keys);
            LinkEvents(packed, tree, keys);

            foreach (var type in lacking) edition.Lacking.TryAdd(type.Key, type.Value);
            if (lacking.Count > 0) return NoCode(lacking);
            if (tree.Depth > MaxDepth)
            {
                return new Linked("too-large", $"{tree.Path} passes the limit of {MaxDepth} nodes on one path.");
            }
            Layout.LayOut(tree);
            tree.Family.HasHolders |= tree.Nodes.Exists(it => it.CanHold);
            if (caller != null)
            {
                tree.Keys.ForEach(tree.Table.Adopt);
            }
            else
            {
                tree.Table.Fix(tree.Keys, tree.Top?.Has(Contains.Nesting) ?? false);
                // A dynamic subtree may be ticked after a write in the same step, which no alarm would tell it of.
                tree.Polls = tree.Top != null && Settling.LetSettle(tree.Top);
            }
            return new Linked(tree);
        }

        private static Linked LinkNested(Node caller, string path)
        {
            for (NodeInfo? above = caller; above != null; above = above.Via)
            {
                if (above.Tree == path)
                {
                    return new Linked(
                        "subtree-cycle", $"{path} is already running above this node. Name another tree.");
                }
            }
            if (caller.Owner.Nesting == MaxNesting)
            {
                return new Linked("too-deep", $"{path} would pass the limit of {MaxNesting} nested dynamic subtrees.");
            }
            var edition = caller.Owner.Edition;
            if (edition.FindForm(path, caller) is not { } form) return edition.WhyNoForm(path, caller);
            if (!form["root"].Exists) return new Linked("no-children", $"{path} has nothing under its Root.");
            try
            {
                var linked = LinkTree(edition, form, caller);
                return linked.Problem == null ? linked : CannotRun(path, linked.Problem.Message);
            }
            catch (Exception problem) when (problem is DamageException or EspalierException)
            {
                return CannotRun(path, problem.Message, problem.InnerException);
            }
        }

        private static void LinkPresets(Data packed, Template tree, LinkedKeys keys)
        {
            foreach (var preset in packed["presets"].ListOrNone())
            {
                var writes = tree.Presets[preset["name"].Text()] = new();
                foreach (var write in preset["writes"].List())
                {
                    bool multiplies = write["times"].Exists;
                    var key = keys.OfType(write["key"], multiplies ? KeyTypes.IsNumber : KeyTypes.IsTyped);
                    writes.Add(
                        (key, multiplies ? null : write["value"].ValueOf(key.Typed), write["times"].NumberOr(1)));
                }
            }
        }

        private static void LinkEvents(Data packed, Template tree, LinkedKeys keys)
        {
            foreach (var given in packed["events"].List())
            {
                var rule = tree.Events[given["name"].Text()] = new EventRule();
                foreach (var write in given["writes"].List())
                {
                    keys.IsUnmapped = write["set"].Exists;
                    var key = keys.OfType(write["key"]);
                    var code = CodeVerifier.Link(write["expression"], keys.ForCode, Allowed.Draws, key);
                    rule.Writes.Add((key, code, write["set"].TextOrNull()));
                    keys.IsUnmapped = false;
                }
                foreach (var stamp in given["stamps"].List())
                {
                    var clears = stamp["clears"].Exists ? keys.At(stamp["clears"], KeyRole.Timestamp) : null;
                    rule.Stamps.Add((keys.At(stamp["timestamp"], KeyRole.Timestamp), clears));
                }
            }
        }
    }
}
