#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace Espalier
{
    /// <summary>
    /// A project's trees, checked and linked to the game's code. Nothing takes a lock: keep a pack, and all the worlds
    /// that use it, on one thread at a time.
    /// </summary>
    public sealed class Pack
    {
        /// <summary>
        /// Copies the bytes, and links every tree. It throws an <c>EspalierException</c> that names what is damaged or
        /// too new, or each type that has no code.
        /// </summary>
        public Pack(ReadOnlySpan<byte> bytes, Code? code = null)
        {
            code ??= new Code();
            Edition = new Edition(bytes.ToArray(), new(code.Makers), code.AllowsMissing);
        }

        private Pack(Edition edition) => Edition = edition;

        /// <summary>The paths of the trees that an agent can be spawned on.</summary>
        public IReadOnlyList<string> Trees =>
            Edition.OwnTrees.Where(it => it.Value.Tree != null).Select(it => it.Key).ToArray();

        /// <summary>The types that have no code. There are none unless the code <c>AllowsMissing</c>.</summary>
        public IReadOnlyList<string> MissingCode => Edition.Lacking.Keys.ToArray();

        internal Edition Edition { get; }

        /// <summary>
        /// For tools, which have none of the game's code: the path of each tree that stands alone, with its presets.
        /// It refuses a damaged pack as the constructor does.
        /// </summary>
        public static IReadOnlyDictionary<string, IReadOnlyList<string>> ListTrees(ReadOnlySpan<byte> bytes) =>
            new Edition(bytes.ToArray(), new(), allowsMissing: true).OwnPresets;

        /// <summary>The presets that an agent on this tree can be spawned with.</summary>
        public IReadOnlyList<string> PresetsOf(string tree) => OwnTree(tree).OrThrow().Presets.Keys.ToArray();

        /// <summary>Another pack with this one's code.</summary>
        public Pack Reopen(ReadOnlySpan<byte> bytes) =>
            new(new Edition(bytes.ToArray(), Edition.Makers, Edition.AllowsMissing));

        internal Linked OwnTree(string path) => Edition.OwnTree(path ?? throw new ArgumentNullException(nameof(path)));
    }
}
