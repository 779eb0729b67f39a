#nullable enable
using System;
using System.Collections.Generic;

namespace Espalier
{
    /// <summary>One of a save's trees, as the game has it now.</summary>
    internal sealed class FoundTree
    {
        /// <summary>Null for a dynamic subtree that can no longer run where it did.</summary>
        public readonly Template? Tree;
        public readonly bool IsNested, IsMissing;
        /// <summary>It has its saved shape, and if it is tuned another hash.</summary>
        public readonly bool Fits, IsTuned;
        public readonly string[] Presets;
        /// <summary>If it is tuned: the keys that start otherwise, and the observers that test otherwise.</summary>
        public readonly List<(Slot Key, object? Before, object? Now)> NewStarts = new();
        public readonly List<Node> Retests = new();

        public FoundTree(Data saved, Edition edition, List<FoundTree> earlier, Addresses addresses)
        {
            string path = saved["path"].Text(), hash = saved["hash"].Text(), shape = saved["shape"].Text();
            Presets = Array.ConvertAll(saved["presets"].ListOrNone(), it => it.Text());
            IsNested = saved["above"].Exists;
            IsMissing = !IsNested && !edition.Has(path);
            if (!IsNested)
            {
                Tree = IsMissing ? edition.EmptyTree(path) : edition.OwnTree(path).OrThrow();
            }
            else if (earlier[saved["above"].Index(earlier.Count)] is { Fits: true } above)
            {
                var caller = above.Tree!.Nodes.Find(it => it.Nests && addresses.Of(it) == saved["caller"].Text());
                Tree = Linker.Nest(caller ?? throw saved["caller"].Refusal("the address of a Dynamic Subtree"), path)
                    .Tree;
            }
            Fits = shape != "" && Tree?.Shape == shape;
            IsTuned = Fits && Tree!.Hash != hash;
            if (!IsTuned) return;
            NewStarts = Starts.Changed(Tree!, Presets, saved["starts"].Map());
            Retests = Tree!.Nodes.FindAll(
                it => it.IsObserver && it.TestHash != saved["tests"][addresses.Of(it)].TextOrNull());
        }
    }
}
