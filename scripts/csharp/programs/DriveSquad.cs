using System;
using System.IO;
using System.Linq;

namespace Squad
{
    /// <summary>The example game with no terminal, as scripts/examples/squad.ts drives it. Usage: PACK PORT</summary>
    internal static class DriveSquad
    {
        private static void Main(string[] args)
        {
            using var game = new Game(File.ReadAllBytes(args[0]), int.Parse(args[1]));
            byte[] saved = Array.Empty<byte>();
            while (Console.ReadLine() is { } word)
            {
                if (word == "save") saved = game.Save();
                else if (word == "load") game.Load(saved);
                else if (word == "poll") game.Link.Poll();
                else game.Step(new Controls { Hit = word == "hit" });

                var raiders = game.Field.Raiders.Select(raider =>
                {
                    var (task, token, angry, spears) = game.MindOf(raider);
                    double windUp = raider.WindUp?.Seconds ?? 0;
                    return Json(("task", $"\"{task}\""), ("token", token), ("angry", angry), ("spears", spears),
                        ("windUp", windUp));
                });
                Console.WriteLine(Json(
                    ("time", game.Field.Time), ("health", game.Field.Health), ("held", game.Link.IsHeld),
                    ("raiders", $"[{string.Join(",", raiders)}]")));
            }
        }

        /// <summary>A text is JSON already.</summary>
        private static string Json(params (string Name, object Value)[] members)
        {
            static string Spelt(object value) =>
                value as string ?? FormattableString.Invariant($"{value}").ToLowerInvariant();
            return $"{{{string.Join(",", members.Select(it => $"\"{it.Name}\":{Spelt(it.Value)}"))}}}";
        }
    }
}
