#nullable enable

namespace Espalier
{
    /// <summary>The enums' members as packs, saves and the feed spell them.</summary>
    internal static class Names
    {
        /// <summary><c>KeyType.None</c> has no name there, so a type is one more than its place.</summary>
        public static readonly string[] KeyTypes =
            { "bool", "int", "float", "double", "string", "vec2", "vec3", "entity", "enum", "list", "tree" };
        public static readonly string[] Roles = { "key", "timestamp", "cooldown", "token" };
        public static readonly string[] NodeKinds = { "composite", "task", "decorator", "condition", "service" };
        private static readonly string[] Endings = { "aborted", "success", "failure" };

        public static string Spelt(this KeyType type) => type == KeyType.None ? "none" : KeyTypes[(int)type - 1];
        public static string Spelt(this KeyRole role) => Roles[(int)role];
        public static string Spelt(this NodeKind kind) => NodeKinds[(int)kind];
        public static string Spelt(this Ending ending) => Endings[(int)ending];
        public static string Spelt(this Status status) => status == Status.Running ? "running" : Endings[(int)status];
    }
}
