#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace Espalier
{
    /// <summary>What a node does with a key that one of its parameters names.</summary>
    public enum KeyAccess
    {
        /// <summary>It only reads it.</summary>
        Read,
        /// <summary>It only writes or clears it.</summary>
        Write,
        /// <summary>It does both.</summary>
        Both,
    }

    /// <summary>
    /// A node's parameters, for its constructor. To ask for one that the node lacks, or as another type, refuses the
    /// pack. A pack has every value filled in: defaults, ranges and words are only for <c>Code.ToNodesJson</c>.
    /// </summary>
    public sealed class Params
    {
        private static readonly string[] Accesses = { "read", "write", "both" };

        /// <summary>Null while the type is being described.</summary>
        private readonly Site? site;
        private readonly NodesFile.Entry? entry;

        internal Params(Site site) => this.site = site;
        internal Params(NodesFile.Entry entry) => this.entry = entry;

        /// <summary>Whether the node gives this parameter. To ask makes it an optional one.</summary>
        public bool Has(string name)
        {
            entry?.Optional.Add(name);
            return site?.Has(name) ?? true;
        }

        /// <summary>A <c>number</c>.</summary>
        public Number Number(
            string name, double? byDefault = null, double? min = null, double? max = null, string? unit = null,
            string? help = null) => Numeric("number", name, byDefault, min, max, unit, help);

        /// <summary>An <c>int</c>.</summary>
        public Number Int(
            string name, int? byDefault = null, int? min = null, int? max = null, string? unit = null,
            string? help = null) => Numeric("int", name, byDefault, min, max, unit, help);

        /// <summary>A <c>bool</c>.</summary>
        public bool Bool(string name, bool byDefault = false, string? help = null) =>
            Ask(name, "bool", help, new Map { ["default"] = byDefault })?.Bool() ?? byDefault;

        /// <summary>A <c>text</c>. It also reads any other parameter that is given as text.</summary>
        public string Text(string name, string? byDefault = null, string? help = null) =>
            Ask(name, "text", help, new Map { ["default"] = byDefault })?.Text() ?? byDefault ?? "";

        /// <summary>A <c>tree</c>: its path.</summary>
        public string Tree(string name, string? help = null) => Ask(name, "tree", help, new Map())?.Text() ?? "";

        /// <summary>A <c>choice</c> among some texts, of which the first is the default.</summary>
        public string Choice(string name, string[] options, string? help = null) =>
            options[Ask(name, "choice", help, new Map { ["options"] = options })?.Known(options, "choice") ?? 0];

        /// <summary>An <c>enum</c> that the trees declare as <c>of</c>: the option's name.</summary>
        public string Option(string name, string of, string? byDefault = null, string? help = null) =>
            Ask(name, "enum", help, new Map { ["of"] = of, ["default"] = byDefault })?.Text() ?? byDefault ?? "";

        /// <summary>The same as the game's own enum. <c>kind</c> makes a handle with <c>Key.Option</c>.</summary>
        public T Option<T>(string name, Func<string, Key<T>> kind, string of, string? help = null)
        {
            var key = kind(name);
            string option = Option(name, of, help: help);
            if (site == null) return default!;
            return key.FromHeld(Operand.Of(option), new Slot(key.Id, new Typed(KeyType.String)));
        }

        /// <summary>A <c>vec2</c>.</summary>
        public Vec2 Vec2(string name, Vec2? byDefault = null, string? help = null)
        {
            var more = new Map { ["default"] = byDefault is { } it ? new[] { it.X, it.Y } : null };
            return Ask(name, "vec2", help, more)?.Axes(2) is { } axes
                ? new Vec2(axes[0], axes[1])
                : byDefault ?? default;
        }

        /// <summary>A <c>vec3</c>.</summary>
        public Vec3 Vec3(string name, Vec3? byDefault = null, string? help = null)
        {
            var more = new Map { ["default"] = byDefault is { } it ? new[] { it.X, it.Y, it.Z } : null };
            var axes = Ask(name, "vec3", help, more)?.Axes(3);
            return axes != null ? new Vec3(axes[0], axes[1], axes[2]) : byDefault ?? default;
        }

        /// <summary>
        /// A <c>list</c>. <c>items</c> says what the game sees them as, such as <c>Key.Float</c>, and <c>ofEnum</c>
        /// names their enum.
        /// </summary>
        public IReadOnlyList<T> List<T>(
            string name, Func<string, Key<T>> items, string? ofEnum = null, string? help = null)
        {
            var key = items(name);
            var arg = Ask(name, "list", help, new Map { ["of"] = ofEnum ?? key.Type.Spelt() });
            var item = new Slot(key.Id, new Typed(key.Type == KeyType.Enum ? KeyType.String : key.Type));
            return (arg?.List() ?? Array.Empty<Data>())
                .Select(it => key.FromHeld(item.Typed.ToOperand(it.ValueOf(item.Typed)), item)).ToArray();
        }

        /// <summary>A <c>key</c>. <c>kind</c> makes its handle, such as <c>Key.Entity</c>.</summary>
        public TKey Key<TKey>(
            string name, Func<string, TKey> kind, KeyAccess access = KeyAccess.Read, string? help = null)
            where TKey : Key
        {
            var probe = kind(name);
            var accepts = Names.KeyTypes.Where((_, place) => probe.Suits((KeyType)(place + 1))).ToArray();
            var more = new Map
            {
                ["access"] = access == KeyAccess.Read ? null : Accesses[(int)access],
                ["accepts"] = accepts.Length > 0 ? accepts : null,
            };
            if (Ask(name, "key", help, more) is not { } arg) return probe;
            var slot = site!.Keys.At(arg["key"]);
            var key = kind(arg["name"].TextOr(slot.Name));
            if (slot.Type != KeyType.None) key.Require(slot);
            return key;
        }

        /// <summary>A list of keys of any types. Only the arena's types take one, so none can be described.</summary>
        public IReadOnlyList<Key> Keys(string name)
        {
            if (site == null) throw new InvalidOperationException($"A *.nodes.json has no type for \"{name}\".");
            return Ask(name, "keys", null, new Map())!.List()
                .Select(it => Espalier.Key.Named(it["name"].TextOr(site.Keys.At(it["key"]).Name))).ToArray();
        }

        /// <summary>
        /// Declares a number of the node's own. A task's and a service's go back to <c>start</c> on each entry, and a
        /// condition's last for the agent's life.
        /// </summary>
        public Variable Variable(string name, double start = 0)
        {
            if (site == null) return default;
            if (site.Variables.Exists(it => it.Name == name))
            {
                throw new ArgumentException($"It declares the variable \"{name}\" twice.", nameof(name));
            }
            site.Variables.Add((name, start));
            return new Variable(site.Variables.Count - 1);
        }

        /// <summary>For a condition: a key that it observes, besides those that its parameters name.</summary>
        public void Observe(Key key) => site?.Observe(site.Scope.Alias(key.Name) ?? site.Keys.Named(key.Id));

        /// <summary>
        /// How the editor shows the type. In <c>summary</c>, a parameter's name in braces stands for its value.
        /// </summary>
        public void Describe(
            string? help = null, string? summary = null, string? title = null, string? group = null,
                string? icon = null)
        {
            if (entry == null) return;
            entry.Words = new Map
            {
                ["title"] = title,
                ["group"] = group,
                ["icon"] = icon,
                ["help"] = help,
                ["summary"] = summary,
            };
        }

        /// <summary>
        /// Has the editor's arena play the type as one of its own. <c>from</c> says which of our parameters gives each
        /// of that type's, where their names differ.
        /// </summary>
        public void PlaysAs(string arenaType, params (string Its, string Ours)[] from)
        {
            if (entry == null) return;
            var names = new Map();
            foreach (var (its, ours) in from) names[its] = ours;
            entry.PlaysAs = new Map { ["type"] = arenaType, ["from"] = names.OrNull() };
        }

        /// <summary>What the type answers in the editor, and after how long, if it plays as nothing else.</summary>
        public void StandIn(Status result, double seconds = 0)
        {
            if (entry == null) return;
            entry.StandIn = new Map
            {
                ["result"] = result == Status.Success ? null : result.Spelt(),
                ["seconds"] = seconds > 0 ? seconds : null,
            };
        }

        private Number Numeric(
            string type, string name, double? byDefault, double? min, double? max, string? unit, string? help)
        {
            var more = new Map { ["unit"] = unit, ["min"] = min, ["max"] = max, ["default"] = byDefault };
            return Ask(name, type, help, more) == null ? default : site!.Number(name, double.NegativeInfinity);
        }

        private Data? Ask(string name, string type, string? help, Map more)
        {
            entry?.Add(name, type, help, more);
            if (site == null || site.Has(name)) return site?[name];
            throw new ArgumentException(
                $"It asks for the parameter \"{name}\", which the node lacks. " +
                "Bring the *.nodes.json up to date, and bake again.");
        }
    }
}
