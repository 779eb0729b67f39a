#if ESPALIER_LINK || UNITY_EDITOR || DEVELOPMENT_BUILD
#nullable enable
using System;
using System.Buffers.Binary;
using System.Collections.Generic;
using System.Linq;

namespace Espalier
{
    /// <summary>The frames that wait to be sent, and the numbers and names that the debugger has been told.</summary>
    internal sealed class Teller
    {
        public const int MaxMessageBytes = 32 << 20, MaxRows = 10000;
        private const int MostNames = 10000;

        private readonly Engine engine;
        private readonly DebugOptions options;
        private readonly Dictionary<Template, (int Tree, int FirstNode)> trees = new();
        private readonly List<Node> nodes = new();
        private Edition? lastPack;

        public Teller(Engine engine, DebugOptions options) => (this.engine, this.options) = (engine, options);

        /// <summary>Until then, the trees and names that pasts meet are only noted.</summary>
        public bool IsStarted { get; private set; }
        public Queue<byte[]> Frames { get; } = new();
        /// <summary>Of all that it has ever been given to tell.</summary>
        public long BytesTold { get; private set; }
        /// <summary>Why the feed cannot go on, if it cannot.</summary>
        public string? Fault { get; private set; }
        /// <summary>The hashes of the trees that the debugger had already.</summary>
        public HashSet<string> Known { get; } = new();
        public Dictionary<int, string> Names { get; } = new();

        public static object?[] Row(string kind, int agent, params object?[] items) =>
            new object?[] { kind, agent }.Concat(items).ToArray();

        /// <summary>Rows in the parts that one message can hold. There is at least one.</summary>
        public static IEnumerable<List<object?[]>> Parts(List<object?[]> rows)
        {
            for (int from = 0; from == 0 || from < rows.Count; from += MaxRows)
            {
                yield return rows.GetRange(from, Math.Min(MaxRows, rows.Count - from));
            }
        }

        public void Start()
        {
            IsStarted = true;
            foreach (var tree in trees.OrderBy(it => it.Value.Tree).ToArray()) TellTree(tree.Key);
            foreach (int entity in Names.Keys) TellName(entity);
        }

        /// <summary>Its first member must be its <c>type</c>.</summary>
        public void Tell(Map message)
        {
            byte[] body = Cbor.Encode(message), frame = new byte[4 + body.Length];
            if (body.Length > MaxMessageBytes)
            {
                Fault = $"A \"{message["type"]}\" message is past the limit of 32 MB.";
                return;
            }
            BinaryPrimitives.WriteInt32BigEndian(frame, body.Length);
            body.CopyTo(frame, 4);
            Frames.Enqueue(frame);
            BytesTold += frame.Length;
        }

        /// <summary>These two tell of a tree when it is first met.</summary>
        public int NumberOf(Template tree) => Numbered(tree).Tree;

        public int? NumberOf(NodeInfo? node) =>
            node is Node linked ? Numbered(linked.Owner).FirstNode + linked.Index : null;

        public Node? NodeAt(long number) => number < nodes.Count ? nodes[(int)number] : null;

        /// <summary>Tells the names of the entities in a key's value, unless the debugger has them.</summary>
        public void Mention(Typed key, object? value)
        {
            if (key.Item == KeyType.Entity && value is object[] items)
            {
                Array.ForEach(items, it => Mention(key.ItemType, it));
            }
            if (key.Type != KeyType.Entity || value is not double number) return;
            int entity = (int)number;
            if (NameOf(entity) is not { } name || (Names.TryGetValue(entity, out string? told) && told == name)) return;
            // Past this many, names are forgotten, and so told again when they are next wanted.
            if (Names.Count == MostNames) Names.Clear();
            Names[entity] = name;
            if (IsStarted) TellName(entity);
        }

        public string AgentName(Record record) =>
            NameOf(record.Entity)
                ?? $"{record.Tree.Path.Split('/')[^1].Replace(".bt.json", "", StringComparison.Ordinal)} {record.Id}";

        /// <summary>Calls the game's code, whose exceptions must not reach the step.</summary>
        public T? Ask<T>(string option, Func<T?> question)
        {
            try
            {
                return question();
            }
            catch (Exception thrown)
            {
                engine.Listeners.Report(new Fault($"The option {option} threw: {thrown.Message}", thrown));
                return default;
            }
        }

        private string? NameOf(int entity) =>
            Ask(nameof(options.NameOf), () => options.NameOf?.Invoke(new Entity(entity))) is { Length: > 0 } name
                ? name
                : null;

        private (int Tree, int FirstNode) Numbered(Template tree)
        {
            if (trees.TryGetValue(tree, out var numbers)) return numbers;
            if (tree.Caller != null) Numbered(tree.Caller.Owner);
            if (IsStarted) TellTree(tree);
            numbers = (trees.Count, nodes.Count);
            nodes.AddRange(tree.Nodes);
            return trees[tree] = numbers;
        }

        private void TellName(int entity) =>
            Tell(new Map { ["type"] = "name", ["entity"] = entity, ["name"] = Names[entity] });

        private void TellTree(Template tree)
        {
            if (!Known.Contains(tree.Hash)) TellPack(tree);
            Tell(new Map { ["type"] = "tree", ["hash"] = tree.Hash, ["caller"] = NumberOf(tree.Caller) });
        }

        private void TellPack(Template tree)
        {
            // What stands for a tree that is gone is in no pack.
            var edition = tree.Hash == "" ? null : tree.Edition;
            if (edition != null && edition == lastPack) return;
            lastPack = edition;
            Tell(new Map { ["type"] = "pack", ["bytes"] = edition?.Bytes ?? PackOfEmpty(tree.Path) });
        }

        private static byte[] PackOfEmpty(string path)
        {
            object[] none = Array.Empty<object>();
            var tree = new Map { ["path"] = path, ["hash"] = "", ["shape"] = "", ["restarts"] = false };
            var pack = new Map { ["format"] = "espalier-pack", ["version"] = 1, ["trees"] = new[] { tree } };
            tree["keys"] = tree["events"] = tree["calls"] = pack["types"] = pack["calledOnly"] = pack["scripts"] = none;
            return SealedFile.Seal(pack);
        }
    }
}
#endif
