#nullable enable
using System;
using System.Collections.Generic;

namespace Espalier
{
    /// <summary>A template, or why there is none. A step that meets a bad name must not pay for a throw.</summary>
    internal readonly struct Linked
    {
        public readonly Template? Tree;
        public readonly EspalierException? Problem;

        public Linked(Template tree) => (Tree, Problem) = (tree, null);
        public Linked(string code, string message, Exception? cause = null) =>
            (Tree, Problem) = (null, new(code, message, cause));

        public Template OrThrow() =>
            Tree ?? throw new EspalierException(Problem!.Code, Problem.Message, Problem.InnerException);
    }

    /// <summary>A pack's trees with the game's code. It changes only as dynamic subtrees are linked.</summary>
    internal sealed class Edition
    {
        private const int MostSpellings = 1024;

        private readonly Dictionary<string, List<Data>> forms = new();
        private readonly Dictionary<string, string> calledOnly = new(), spellings = new();
        private readonly Dictionary<string, Template> emptyTrees = new();

        public Edition(byte[] bytes, Dictionary<string, Func<Params, GameNode>> makers, bool allowsMissing)
        {
            (Bytes, Makers, AllowsMissing) = (bytes, makers, allowsMissing);
            try
            {
                Read(SealedFile.Open(bytes, "pack"));
            }
            catch (DamageException damage)
            {
                throw damage.IsNewer
                    ? new EspalierException("newer-pack",
                        $"The pack is too new. {damage.Message} Update the runtime to the Espalier that baked it.")
                    : new EspalierException("damaged-pack",
                        $"The pack is damaged. {damage.Message} Bake it again, and treat it as binary.");
            }
            if (Lacking.Count > 0 && !allowsMissing) throw Linker.NoCode(Lacking).Problem!;
        }

        public byte[] Bytes { get; }
        public Dictionary<string, Func<Params, GameNode>> Makers { get; }
        public bool AllowsMissing { get; }
        public Dictionary<string, Data> Types { get; } = new();
        public Dictionary<string, NodeKind> Lacking { get; } = new();
        public Dictionary<string, Linked> OwnTrees { get; } = new();
        /// <summary>The presets of each of those, even one that lacks code.</summary>
        public Dictionary<string, IReadOnlyList<string>> OwnPresets { get; } = new();

        /// <summary>Whether the project had this tree, even if it cannot run alone.</summary>
        public bool Has(string path) => forms.ContainsKey(path) || calledOnly.ContainsKey(path);

        public Linked OwnTree(string path) =>
            OwnTrees.TryGetValue(path, out var linked) ? linked : WhyNoForm(path, null);

        /// <summary>The first form of a tree that fits under a caller.</summary>
        public Data? FindForm(string path, Node caller) =>
            forms.TryGetValue(path, out var all) ? all.Find(it => LinkedKeys.ClashOf(it, caller) == null) : null;

        public Linked WhyNoForm(string path, Node? caller)
        {
            if (calledOnly.TryGetValue(path, out string? reason))
            {
                return Linker.CannotRun(path, $"{reason} Run the tree that calls it.");
            }
            if (forms.TryGetValue(path, out var all)) return Linker.CannotRun(path, LinkedKeys.ClashOf(all[0], caller));
            return new Linked("missing-tree",
                $"The pack has no tree \"{path}\". Check its path, which starts at the project folder.");
        }

        /// <summary>
        /// Stands for a tree that is gone, so that its agents keep their keys until the game gives them another.
        /// </summary>
        public Template EmptyTree(string path) =>
            emptyTrees.TryGetValue(path, out var tree) ? tree : emptyTrees[path] = new Template(this, path);

        /// <summary>
        /// A path with forward slashes and no dots for folders. One that leaves the project's folder stays as it is.
        /// </summary>
        public string Normalised(string path)
        {
            if (spellings.TryGetValue(path, out string? known)) return known;
            if (path.StartsWith('/') || path.StartsWith('\\') || path.Contains('\0')) return path;
            var parts = new List<string>();
            foreach (string part in path.Split('/', '\\'))
            {
                if (part == ".." && parts.Count == 0) return path;
                if (part == "..") parts.RemoveAt(parts.Count - 1);
                else if (part is not ("" or ".")) parts.Add(part);
            }
            if (spellings.Count == MostSpellings) spellings.Clear();
            return spellings[path] = string.Join("/", parts);
        }

        /// <summary>
        /// Linking is what checks a tree, so every form is linked once, even one that only a caller can run.
        /// </summary>
        private void Read(Data pack)
        {
            foreach (var type in pack["types"].List())
            {
                type.Must(Types.TryAdd(type["name"].Text(), type), "the only type of its name");
            }
            foreach (var entry in pack["calledOnly"].List())
            {
                calledOnly.TryAdd(entry["path"].Text(), entry["reason"].Text());
            }
            foreach (var packed in pack["trees"].List())
            {
                string path = packed["path"].Text();
                var linked = Linker.LinkTree(this, packed, null);
                forms.TryAdd(path, new List<Data>());
                forms[path].Add(packed);
                if (LinkedKeys.ClashOf(packed, null) != null || !OwnTrees.TryAdd(path, linked)) continue;
                OwnPresets[path] = Array.ConvertAll(packed["presets"].ListOrNone(), it => it["name"].Text());
            }
        }
    }
}
