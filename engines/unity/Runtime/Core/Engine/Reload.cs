#nullable enable
using System.Collections.Generic;
using System.Linq;

namespace Espalier
{
    /// <summary>A whole world goes over to another pack. All that can be refused is found out first.</summary>
    internal static class Reloading
    {
        public static Changes Reload(Engine engine, Pack pack)
        {
            var edition = pack.Edition;
            var differing = new HashSet<Template>();
            foreach (var old in engine.Roster.All().Select(it => it.Tree).Distinct()) Prepare(old, edition, differing);
            engine.Pack = pack;

            List<Agent> tuned = new(), swapped = new(), missing = new();
            var tuner = new Tuner();
            engine.VisitAll(run =>
            {
                // An earlier agent's exit may have swapped it already.
                if (run.Tree.Edition == edition && run.Tree.Hash != "") return;
                if (RunsLostTree(run, edition))
                {
                    missing.Add(run.Agent);
                    return;
                }
                var top = edition.OwnTree(run.Tree.Path).OrThrow();
                bool isConcerned = differing.Contains(run.Tree) ||
                    (run.Record.Entered?.Exists(differing.Contains) ?? false);
                if (!tuner.Tune(run, top))
                {
                    run.SwapTree(top);
                    swapped.Add(run.Agent);
                }
                else if (isConcerned)
                {
                    tuned.Add(run.Agent);
                }
            });
            return new Changes(tuned, swapped, missing);
        }

        /// <summary>
        /// Links a tree that is in use, and the dynamic subtrees met so far. It notes which of them differ.
        /// </summary>
        private static void Prepare(Template old, Edition edition, HashSet<Template> differing)
        {
            if (!edition.Has(old.Path)) return;
            var top = edition.OwnTree(old.Path).OrThrow();
            if (top == old) return;
            foreach (var each in old.Family.Nested.Prepend(old))
            {
                if (NewVersion(each, top)?.Hash != each.Hash) differing.Add(each);
            }
        }

        /// <summary>
        /// The new version of a template, whatever its shape. Null if it, or the node that ran it, has gone.
        /// </summary>
        private static Template? NewVersion(Template old, Template top)
        {
            if (old.Caller is not { } caller) return top;
            var node = NewVersion(caller.Owner, top)?.Nodes.Find(it => it.Nests && it.Address == caller.Address);
            return node != null && top.Edition.Has(old.Path) ? Linker.Nest(node, old.Path).OrThrow() : null;
        }

        private static bool RunsLostTree(Run run, Edition edition)
        {
            bool isLost = !edition.Has(run.Tree.Path);
            run.VisitRunning(node => isLost |= !edition.Has(node.Owner.Path));
            return isLost;
        }
    }
}
