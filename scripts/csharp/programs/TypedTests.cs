using System;
using System.Linq;
using System.Text;
using Odd = Game.@event;

namespace Espalier.Tools
{
    /// <summary>What <c>espalier types</c> writes for the projects in scripts/examples/projects.ts.</summary>
    internal sealed class TypedTests : Tests
    {
        private Odd.ShootParams shoot;

        public void OddNamesReachTheirKeysEventsAndParameters()
        {
            string odd = Encoding.UTF8.GetString(Bytes("ODD"));
            using var world = OddWorld();
            var agent = world.Spawn(Odd.Trees.Main, default, Odd.Presets.Class, Odd.Presets.N2nd, Odd.Presets.Presets_);
            Equal((odd, Odd.Trees.Main, Odd.Mood.Angry, false), (shoot.FireMode, shoot.Then, shoot.Mood, shoot.Shoot));
            Equal("Angry Calm", string.Join(" ", shoot.Moods));
            Equal((2.0, false, 3.0), (shoot.Route.Single().Y, shoot.Offset.HasValue, shoot.Aim!.Value.Z));
            Equal(("class", "given", "ToString", "体力"), (shoot.Class, shoot.Given, shoot.ToString_, shoot.U4f53U529b));
            Equal("ShootParams", shoot.ShootParams_);
            agent.Set(shoot.At, new Entity(1));
            Equal(new Entity(1), agent.Get(Odd.Keys.AEntity));

            Equal((1, 7, 20), (agent.Get(Odd.Keys.Null), agent.Get(Odd.Keys.Keys_), agent.Get(Odd.Keys.U4f53U529b)));
            Equal((odd, 22), (Odd.Signals.ItSErrorEU65e5, agent.Get(Odd.Keys.ItSErrorEU65e5)));
            agent.Send(Odd.Events.ItSErrorEU65e5);
            Equal(Odd.Mood.Angry, agent.Get(Odd.Keys.Mood));
            Equal(typeof(Key), Odd.Keys.Class.GetType());

            var other = world.Spawn(Odd.Trees.New);
            Equal(Odd.Mood.Angry, other.Get(Odd.Keys.Mood));
            other.Set(Odd.Keys.Mood, Odd.Mood.Calm);
            Equal("Calm", other.Get(Key.Text("mood")));
        }

        public void EachTypeOfKeyGivesBackWhatItTook()
        {
            using var world = OddWorld();
            var agent = world.Spawn(Odd.Trees.Main);
            void Keeps<T>(Key<T> key, T value)
            {
                agent.Set(key, value);
                Equal(value, agent.Get(key));
            }
            void KeepsAll<T>(ListKey<T> key, params T[] items)
            {
                agent.Set(key, items);
                Equal(true, items.SequenceEqual(agent.Get(key)));
            }

            Keeps(Odd.Keys.ABool, true);
            Keeps(Odd.Keys.AInt, -3);
            Keeps(Odd.Keys.AFloat, 0.1f);
            Keeps(Odd.Keys.ADouble, 0.1);
            Keeps(Odd.Keys.AString, "text");
            Keeps(Odd.Keys.ATree, Odd.Trees.New);
            Keeps(Odd.Keys.AVec2, new Vec2(1, 2));
            Keeps(Odd.Keys.AVec3, new Vec3(1, 2, 3));
            Keeps(Odd.Keys.Mood, Odd.Mood.Error);
            Equal("ERROR", agent.Get(Key.Text("mood")));
            KeepsAll(Odd.Keys.MoodList, Odd.Mood.Class, Odd.Mood.Eof);
            KeepsAll(Odd.Keys.IntList, 1, 2);
            KeepsAll(Odd.Keys.StringList, "a", "");
            KeepsAll(Odd.Keys.BoolList, true, false);
            KeepsAll(Odd.Keys.EntityList, new Entity(2), Entity.None);
            KeepsAll(Odd.Keys.Vec3List, new Vec3(1, 2, 3));
        }

        /// <summary>A parameter that is missing, or of another type, would refuse its tree.</summary>
        public void EveryNodeOfTheSampleFitsItsStruct()
        {
            string lacking = Throws<EspalierException>("no code", () => _ = new Pack(Bytes("depot"))).Message;
            var (code, read) = (new Code(), 0);
            foreach (string type in new Pack(Bytes("depot"), new Code { AllowsMissing = true }).MissingCode)
            {
                code.Add(type, given =>
                {
                    var generated = Type.GetType($"Depot.{type}Params");
                    if (generated != null && Activator.CreateInstance(generated, given) != null) read++;
                    if (lacking.Contains($"service \"{type}\"")) return new Quiet();
                    return lacking.Contains($"condition \"{type}\"") ? new Never() : new Idle();
                });
            }
            Equal(Pack.ListTrees(Bytes("depot")).Count, new Pack(Bytes("depot"), code).Trees.Count);
            Equal(true, read > 20);
        }

        private World OddWorld() => WorldOf("odd", new Code().Add(Odd.Nodes.Shoot, given =>
        {
            shoot = new Odd.ShootParams(given);
            return new Idle();
        }));

        private sealed class Idle : TaskNode
        {
            public override Status Tick(Call call) => Status.Running;
        }

        private sealed class Never : ConditionNode
        {
            public override bool Test(Call call) => false;
        }

        private sealed class Quiet : ServiceNode
        {
            public override void Run(Call call, double elapsed) { }
        }
    }
}
