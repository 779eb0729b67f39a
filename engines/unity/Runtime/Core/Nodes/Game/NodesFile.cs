#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;

namespace Espalier
{
    /// <summary>
    /// Writes a <c>*.nodes.json</c> from what the game's classes ask of their <c>Params</c>, laid out as <c>espalier
    /// fmt</c> has it.
    /// </summary>
    internal static class NodesFile
    {
        public static string Write(SortedDictionary<string, Func<Params, GameNode>> makers)
        {
            var nodes = makers.Select(it => Describe(it.Key, it.Value)).ToArray();
            bool isLater = nodes.Any(NeedsVersion2);
            var file = new Map { ["format"] = "espalier-nodes", ["version"] = isLater ? 2 : 1, ["nodes"] = nodes };
            return Json(file, "\n") + "\n";
        }

        private static Map Describe(string type, Func<Params, GameNode> make)
        {
            var entry = new Entry();
            var node = new Map { ["type"] = type, ["kind"] = make(new Params(entry)).Kind.Spelt() };
            foreach (string name in entry.Words.Names) node[name] = entry.Words[name];
            foreach (var param in entry.Params)
            {
                param["optional"] = entry.Optional.Contains((string)param["name"]!) ? true : null;
            }
            node["params"] = entry.Params.Count > 0 ? entry.Params : null;
            (node["standIn"], node["playsAs"]) = (entry.StandIn?.OrNull(), entry.PlaysAs);
            return node;
        }

        private static bool NeedsVersion2(Map node) =>
            node["summary"] != null || (node["playsAs"] as Map)?["from"] != null ||
            (node["params"] is List<Map> all && all.SelectMany(TypesIn).Any(it => it is "enum" or "list" or "tree"));

        private static string[] TypesIn(Map param) => (string[]?)param["accepts"] ?? new[] { (string)param["type"]! };

        private static string Json(object? value, string line)
        {
            string inner = line + "  ";
            string Lines(char open, IEnumerable<string> items, char close) =>
                items.Any() ? $"{open}{inner}{string.Join("," + inner, items)}{line}{close}" : $"{open}{close}";

            return value switch
            {
                bool flag => flag ? "true" : "false",
                string text => $"\"{string.Concat(text.Select(Escaped))}\"",
                Map map => Lines('{', map.Names.Select(name => $"{Json(name, inner)}: {Json(map[name], inner)}"), '}'),
                double[] axes => $"[{string.Join(", ", axes.Select(it => Json(it, inner)))}]",
                IEnumerable<object> items => Lines('[', items.Select(it => Json(it, inner)), ']'),
                double number when !double.IsFinite(number) =>
                    throw new ArgumentException("A parameter's numbers must be finite."),
                _ => Convert.ToDouble(value, CultureInfo.InvariantCulture).ToString("R", CultureInfo.InvariantCulture),
            };
        }

        private static string Escaped(char letter) => letter switch
        {
            '"' or '\\' => $"\\{letter}",
            '\n' => "\\n",
            < ' ' => $"\\u{(int)letter:x4}",
            _ => letter.ToString(),
        };

        /// <summary>What one class has said of itself.</summary>
        internal sealed class Entry
        {
            public readonly List<Map> Params = new();
            public readonly HashSet<string> Optional = new();
            public Map Words = new();
            public Map? StandIn, PlaysAs;

            public void Add(string name, string type, string? help, Map more)
            {
                if (Params.Exists(it => Equals(it["name"], name))) return;
                var param = new Map { ["name"] = name, ["type"] = type, ["of"] = more["of"], ["help"] = help };
                foreach (string member in more.Names) param[member] = more[member];
                Params.Add(param);
            }
        }
    }
}
