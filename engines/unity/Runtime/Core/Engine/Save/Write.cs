#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace Espalier
{
    /// <summary>docs/saves.md is the specification.</summary>
    internal sealed class SaveWriter
    {
        private readonly Addresses addresses = new();
        private readonly Table<Slot> declarations = new();
        private readonly Table<(Template, string)> trees = new();

        public static byte[] Write(Engine engine)
        {
            var writer = new SaveWriter();
            var agents = new List<Map>();
            engine.VisitAll(run => agents.Add(writer.AgentOf(run)));
            byte[] bytes = SealedFile.Seal(new Map
            {
                ["format"] = "espalier-save",
                ["version"] = 1,
                ["seed"] = engine.Seed,
                ["steps"] = engine.Steps,
                ["time"] = engine.Time,
                ["turn"] = engine.FirstSlot,
                ["trees"] = writer.trees.Items,
                ["keys"] = writer.declarations.Items,
                ["agents"] = agents,
                ["free"] = engine.Roster.Free,
            });
            if (bytes.Length <= SealedFile.MaxBytes) return bytes;
            throw new EspalierException("too-large", "The save would pass the limit of 256 MB.");
        }

        private static bool? IfTrue(bool flag) => flag ? true : null;

        private static T[]? IfAny<T>(IEnumerable<T>? items) => items?.ToArray() is { Length: > 0 } some ? some : null;

        private static Map StateOf(Run run, Node node)
        {
            var bound = new Map();
            foreach (var binding in node.Bindings) bound[binding.Name] = run.At(binding.At).Number;
            var saved = new Map
            {
                ["child"] = node.CurrentAt != Node.Nowhere && run.Current(node) != 0 ? run.Current(node) : null,
                ["bound"] = bound.OrNull(),
                ["next"] = node.IsService ? run.At(node.NextRunAt).Number : null,
            };
            // A service with a deviation has drawn its own length.
            if (node.Timing.Length is { Binding: null } length && run.Amount(node.Deviation) <= 0)
            {
                saved["seconds"] = length.Constant;
            }
            bool entersAgain = node.IsLatent ||
                (!node.IsService && (run.At(node.FlagAt).Flags & NodeFlags.EntersAgain) != 0);
            return entersAgain ? saved : run.WriteFields(node, saved);
        }

        private Map AgentOf(Run run)
        {
            var record = run.Record;
            var keys = run.KeysHeld(withUntyped: true);
            var instances = new List<Map>();
            AddInstance(run, instances);
            double lastTurn = run.Engine.LastTurnOf(record);
            return new Map
            {
                ["id"] = record.Id,
                ["entity"] = record.Entity,
                ["clock"] = record.Clock,
                ["random"] = record.Random,
                ["squad"] = record.Squad?.Name,
                ["stopped"] = IfTrue(record.Is(Phase.Stopped)),
                ["paused"] = IfTrue(record.Is(Phase.Paused)),
                ["interval"] = record.Interval > 0 ? record.Interval : null,
                ["lastTurn"] = lastTurn != run.Engine.Time ? lastTurn : null,
                ["keys"] = keys.ConvertAll(
                    it => run.Read(it) is { } value ? new[] { PlaceOf(it), value } : new object[] { PlaceOf(it) }),
                ["changed"] = IfAny(keys.Where(it => run.EntryOf(it).IsMarked).Select(PlaceOf)),
                ["cleared"] = IfAny(record.Cleared?.Select(it => PlaceOf(it))),
                ["instances"] = instances,
                ["entered"] = IfAny(record.Entered?.Select(it => PlaceOf(it, record.Presets))),
            };
        }

        private int PlaceOf(Slot key) => declarations.PlaceOf(key, () => key.Typed.WriteTo(new Map
        {
            ["name"] = key.Name,
            ["role"] = key.Role == KeyRole.Key ? null : key.Role.Spelt(),
            ["squad"] = IfTrue(key.IsSquad),
            ["private"] = IfTrue(key.IsPrivate),
            ["made"] = IfTrue(key is OpenKey { IsMade: true }),
        }));

        private int PlaceOf(Template tree, string[] presets) => trees.PlaceOf((tree, string.Join("\0", presets)), () =>
        {
            var tests = new Map();
            foreach (var node in tree.Nodes) tests[addresses.Of(node)] = node.TestHash;
            return new Map
            {
                ["path"] = tree.Path,
                ["hash"] = tree.Hash,
                ["shape"] = tree.Shape,
                ["presets"] = tree.Caller == null ? IfAny(presets) : null,
                ["above"] = tree.Caller == null ? null : PlaceOf(tree.Caller.Owner, presets),
                ["caller"] = tree.Caller == null ? null : addresses.Of(tree.Caller),
                ["starts"] = Starts.Of(tree, presets),
                ["tests"] = tests,
            };
        });

        /// <summary>Adds the instance in hand, and then those under it.</summary>
        private void AddInstance(Run run, List<Map> instances)
        {
            var saved = new Map { ["tree"] = PlaceOf(run.Tree, run.Record.Presets) };
            Map running = new(), observers = new(), lasting = new();
            instances.Add(saved);
            if (run.RunningTop() is { } top)
            {
                AddObservers(top);
                AddRunning(top);
            }
            foreach (var node in run.Tree.Nodes.Where(it => it.RemembersLast || it.IsCondition))
            {
                var kept = node.IsCondition ? run.WriteFields(node, new Map()) : new Map();
                if (node.RemembersLast && run.At(node.LastAt).Whole != 0) kept["last"] = run.At(node.LastAt).Whole - 1;
                lasting[addresses.Of(node)] = kept.OrNull();
            }
            (saved["running"], saved["observers"], saved["lasting"]) =
                (running.OrNull(), observers.OrNull(), lasting.OrNull());

            void AddObservers(Node stack)
            {
                foreach (var node in stack.Observers)
                {
                    observers[addresses.Of(node)] = new Map
                    {
                        ["passed"] = IfTrue(node.AnswerAt != Node.Nowhere && run.At(node.AnswerAt).Flag),
                        ["waits"] = IfTrue(node.WaitAt != Node.Nowhere && run.At(node.WaitAt).Flag),
                        ["retest"] = IfTrue(run.IsRetested(node)),
                    }.OrNull();
                }
            }

            void AddRunning(Node node)
            {
                if (!node.IsCondition) running[addresses.Of(node)] = StateOf(run, node);
                foreach (var service in node.Services) running[addresses.Of(service)] = StateOf(run, service);
                foreach (var child in node.Children) AddObservers(child);
                if (run.NestedIn(node) is { } inner)
                {
                    using (run.Within(inner)) AddInstance(run, instances);
                    return;
                }
                foreach (var child in run.RunningBelow(node)) AddRunning(child);
            }
        }

        /// <summary>A list that holds equal items once.</summary>
        private sealed class Table<T> where T : notnull
        {
            private readonly Dictionary<T, int> bySubject = new();
            private readonly Dictionary<string, int> byContent = new();

            public List<Map> Items { get; } = new();

            public int PlaceOf(T subject, Func<Map> describe)
            {
                if (bySubject.TryGetValue(subject, out int place)) return place;
                var item = describe();
                string content = Convert.ToBase64String(Cbor.Encode(item));
                if (byContent.TryAdd(content, Items.Count)) Items.Add(item);
                return bySubject[subject] = byContent[content];
            }
        }
    }
}
