using System;
using System.Collections.Generic;
using System.Linq;

namespace Espalier.Tools
{
    /// <summary>
    /// Throws seeded damage at the readers of packs, saves and commands. Checksums are put right, so that it gets past
    /// them, and whatever is accepted is run. Nothing may come of it but a refusal.
    /// </summary>
    internal sealed class Damage
    {
        private static readonly object[] Oddities = { -1.0, 0.0, 1.0, 2.0, 3.0, 0.5, 2147483647.0, 1e300, double.NaN,
            "", true, Cbor.Null };

        private readonly Random dice;

        private Damage(int seed) => dice = new Random(seed);

        /// <summary>Counts the outcomes, and lists what else was thrown.</summary>
        public static Map Throw(Map job)
        {
            var (subjects, outcomes, thrown) =
                (job["subjects"].Items().Cast<Map>().ToArray(), new Map(), new List<string>());
            for (int seed = 0; seed < job["rounds"].Number(); seed++)
            {
                var (damage, subject) = (new Damage(seed), subjects[seed / 3 % subjects.Length]);
                string reader = new[] { "pack", "save", "command" }[seed % 3], outcome = "refused";
                try
                {
                    if (damage.IsAccepted(reader, subject, job["commands"].Items().ToArray())) outcome = "accepted";
                }
                catch (Exception other) when (other is not EspalierException)
                {
                    thrown.Add($"Seed {seed}, a {reader}: {other}");
                }
                catch (EspalierException)
                {
                    // The message is the game's to show.
                }
                outcomes[$"{reader} {outcome}"] = outcomes[$"{reader} {outcome}"].Number() + 1;
            }
            return new Map { ["outcomes"] = outcomes, ["thrown"] = thrown };
        }

        private static void Play(World world)
        {
            for (int i = 0; i < 6; i++) world.Step(0.3);
        }

        private static byte[] Sealed(byte[] file)
        {
            uint sum = 0x811c9dc5;
            for (int i = 0; i < file.Length - 4; i++) sum = (sum ^ file[i]) * 0x01000193;
            for (int i = 0; i < Math.Min(4, file.Length); i++) file[file.Length - 1 - i] = (byte)(sum >> 8 * i);
            return file;
        }

        /// <summary>Each value inside some data, with the name that it stands under and a way to replace it.</summary>
        private static IEnumerable<(string Name, object Value, Action<object> Replace)> PartsOf(
            object whole, string name)
        {
            var parts = whole switch
            {
                Map map => map.Names.Select(it => (it, map[it]!, new Action<object>(with => map[it] = with))),
                List<object> list => list.Select((it, i) => (name, it, new Action<object>(with => list[i] = with))),
                _ => Enumerable.Empty<(string, object, Action<object>)>(),
            };
            return parts.SelectMany(part => PartsOf(part.Item2, part.Item1).Prepend(part));
        }

        private bool IsAccepted(string reader, Map subject, object[] commands)
        {
            var (pack, save) = ((byte[])subject["pack"]!, (byte[])subject["save"]!);
            using var world = new World(new Pack(pack));
            bool hasHungUp = false;
            world.Faulted += fault => hasHungUp |= !fault.Agent.Exists;
            world.Load(reader == "save" ? Sealed(Harmed(save)) : save);
            if (reader == "pack")
            {
                world.Reload(new Pack(Sealed(Harmed(pack))));
                foreach (string tree in world.Pack.Trees)
                {
                    world.Spawn(tree, default, world.Pack.PresetsOf(tree).ToArray()).SetSquad("squad");
                }
            }
            var editor = new FakeEditor();
            using var link = new Link(world, new LinkOptions { Connection = editor });
            int target = reader == "command" ? dice.Next(commands.Length) : -1;
            for (int i = 0; i < commands.Length; i++)
            {
                editor.Say(i == target ? Harmed(Cbor.Encode(commands[i])) : Cbor.Encode(commands[i]));
            }
            Play(world);
            link.Dispose();
            Play(world);
            world.Load(reader == "pack" ? save : world.Save());
            Play(world);
            return !hasHungUp;
        }

        /// <summary>Most changes to bytes only break the CBOR, so three in four are made to a value instead.</summary>
        private byte[] Harmed(byte[] bytes)
        {
            if (dice.Next(4) == 0)
            {
                byte[] copy = bytes.Take(dice.Next(8) == 0 ? dice.Next(bytes.Length) + 1 : bytes.Length).ToArray();
                copy[dice.Next(copy.Length)] ^= (byte)(1 << dice.Next(8));
                return copy;
            }
            object data = Cbor.Decode(bytes);
            var parts = PartsOf(data, "").ToArray();
            var (name, value, replace) = parts[dice.Next(parts.Length)];
            var kin = parts.Where(it => it.Name == name && !it.Value.Equals(value)).ToArray();
            if (value is List<object> { Count: > 0 } list && dice.Next(2) == 0)
            {
                if (dice.Next(2) == 0) list.RemoveAt(dice.Next(list.Count));
                else list.Add(list[0]);
            }
            else if (value is Map { Names: { Count: > 0 } names } && dice.Next(2) == 0)
            {
                names.RemoveAt(dice.Next(names.Count));
            }
            else
            {
                bool borrows = kin.Length > 0 && dice.Next(3) > 0;
                replace(borrows
                    ? Cbor.Decode(Cbor.Encode(kin[dice.Next(kin.Length)].Value))
                    : Oddities[dice.Next(Oddities.Length)]);
            }
            return Cbor.Encode(data);
        }
    }
}
