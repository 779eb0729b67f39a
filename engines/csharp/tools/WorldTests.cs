using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading;

namespace Espalier.Tools
{
    internal sealed class WorldTests : Tests
    {
        private enum Mood { Angry, Calm }

        public void TheManualsExampleRuns() => Equal(3, Example.Play(Bytes("example")));

        public void APackIsRefusedByPlaceAndCause()
        {
            void Refuses(string pack, string code, string words) =>
                Equal(code, Throws<EspalierException>(words, () => new Pack(Bytes(pack))).Code);

            Refuses("cutShort", "damaged-pack", "checksum is wrong");
            Refuses("newer", "newer-pack", "version 2");
            Refuses("unknownOperation", "newer-pack", "the operation \"Teleport\"");
            Refuses("strayKey", "damaged-pack", "trees[0].root.args.key.key must be a whole number below 1");
            Refuses("falseList", "damaged-pack", "given a list where it takes one");
            Refuses("soldier", "no-code", "the service \"Listen\"");
            var lacking = new Pack(Bytes("soldier"), new Code { AllowsMissing = true });
            Equal((3, 0), (lacking.MissingCode.Count, lacking.Trees.Count));
            Throws<EspalierException>("\"Reload\"", () => new World(lacking).Spawn(Main));
        }

        public void CodeThatDoesNotFitItsNodeIsNamed()
        {
            void Refuses(string words, Func<Params, GameNode> make) => Throws<EspalierException>(
                $"Reload \"reload\" in main.bt.json. {words}",
                () => new Pack(Bytes("soldier"), new Code { AllowsMissing = true }.Add("Reload", make)));

            Refuses("It asks for the parameter \"sped\"", it => new Probe(Seen, it.Number("sped")));
            Refuses("Key \"ammo\" is int, but the game's code uses it as vec2",
                it => new Probe(Seen, it.Key("into", Key.Vec2)));
            Refuses("It is a condition, but the tree has a task", it => new Armed(it, "into"));
        }

        public void KeysHaveTypes()
        {
            var agent = WorldOf("busy").Spawn(Main);
            var mood = Key.Option("mood", ("Calm", Mood.Calm), ("Angry", Mood.Angry));
            Equal((Mood.Calm, false, Entity.None), (agent.Get(mood), agent.IsSet(mood), agent.Get(Key.Entity("foe"))));
            agent.Set(mood, Mood.Angry);
            Equal("Angry", agent.Get(Key.Text("mood")));
            var spot = Key.Vec2("spot").As(it => (it.X, it.Y), it => new Vec2(it.X, it.Y));
            agent.Set(spot, (1, 2));
            Equal((1.0, 2.0), agent.Get(spot));
            agent.Set(Key.Text("words").AsList(), new[] { "a", "b" });
            Equal("a,b", string.Join(",", agent.Get(Key.Text("words").AsList())));
            agent.Set(Key.Float("made"), 0.1f);
            Equal<object?>((double)0.1f, agent.Keys()["made"]);
            agent.Clear(mood);
            Equal(null, agent.Keys()["mood"]);
            Equal((true, true), (agent.Has(spot), agent.Has(Key.Entity("foe"))));
            Equal((false, false), (agent.Has(Key.Entity("spot")), agent.Has(Key.Named("missing"))));
            Throws<EspalierException>("\"spot\" is vec2, but", () => agent.Get(Key.Bool("spot")));
            Throws<EspalierException>("no option \"Sad\"", () => agent.Set(Key.Text("mood"), "Sad"));
            Throws<EspalierException>("not 257", () => agent.Set(Key.Text("words").AsList(), new string[257]));
        }

        public void AnAgentThatIsGoneIsNobodyElse()
        {
            var world = WorldOf("busy");
            var old = world.Spawn(Main);
            old.Despawn();
            var next = world.Spawn(Main);
            old.Set(Key.Int("rounds"), 5);
            Equal((false, 1 << 20, 0), (old.Exists, next.Id, next.Get(Key.Int("rounds"))));
            Equal(false, default(Agent).Exists);
        }

        public void ChangesFromAHandlerWaitForTheStep()
        {
            var world = WorldOf("signals");
            world.Spawn(Main);
            world.Signalled += (agent, name) =>
            {
                if (name == "Quit") agent.Despawn();
                if (name == "Step") world.Step(1);
                if (name == "Spawn") Seen.Add($"{agent.Exists} {world.Spawn(Main).Id}");
            };
            Step(world);
            Saw("A handler of World.Signalled threw: Step cannot be called from a node or a handler.", "True 1");
            Equal((1, 0.0), (world.Agents().Single().Id, world[1].Clock));
        }

        public void AnExceptionIsAFaultOfItsNodeAlone()
        {
            foreach (var (thrower, wanted) in new[] {
                ("enter", "enter | Reload threw: enter | exit Failure"),
                ("tick", "enter | tick | Reload threw: tick | exit Failure"),
                ("exit", "enter | tick | exit Success | Reload threw: exit Success"),
            })
            {
                var world = WorldOf("soldier", Soldier(_ => new Probe(Seen, thrower)));
                world.Spawn(Main);
                world.Spawn(Main);
                Step(world);
                Saw(wanted, wanted);
            }
            var code = new Code().Add("Reload", _ => new Probe(Seen, null))
                .AddService("Listen", (_, _) => throw new Exception("deaf"))
                .AddCondition("Armed", _ => throw new Exception("unsure"));
            var other = WorldOf("soldier", code);
            var agent = other.Spawn(Main);
            other.Faulted += fault => Seen.Add($"{fault.Node!.Kind} {fault.Agent == agent} {fault.Exception!.Message}");
            Step(other);
            Saw("Listen threw: deaf", "Service True deaf", "Armed threw: unsure", "Condition True unsure");
            Equal("idle", agent.Running().Last().Id);
        }

        public void AVariableThatWasNeverDeclaredIsAFault()
        {
            var world = WorldOf("planner", new Code().Add("Plan", it => new Careless(it)));
            world.Spawn(Main);
            Step(world);
            Equal(true, Seen.Single().StartsWith("Plan threw: The node has not declared this variable."));
        }

        public void TheGameLocatesEntities()
        {
            var world = WorldOf("busy");
            world.Locate = entity => new Vec3(entity.Id * 3, entity.Id * 4, 0);
            var agent = world.Spawn(Main, new Entity(1));
            agent.Set(Key.Entity("foe"), new Entity(3));
            Step(world);
            Equal(10, agent.Get(Key.Double("far")));
        }

        public void ABudgetGivesTurnsInOrderWithTheTimeOwed()
        {
            var world = WorldOf("busy");
            for (int i = 0; i < 3; i++) world.Spawn(Main);
            for (int i = 0; i < 2; i++) world.Step(1, budget: 2);
            Equal("2 1 2", string.Join(" ", world.Agents().Select(it => it.Clock)));
            world.Load(world.Save());
            world.Step(1);
            Equal("3 3 3", string.Join(" ", world.Agents().Select(it => it.Clock)));
        }

        public void AReloadTunesSwapsOrLeaves()
        {
            var world = WorldOf("soldierShort", Soldier(it => new Reload(it)));
            var agent = world.Spawn(Main);
            Step(world, 2);
            Equal(agent, world.Reload(world.Pack.Reopen(Bytes("soldierLong"))).Tuned.Single());
            Step(world, 3);
            Equal(5, agent.Get(Ammo));
            Equal(agent, world.Reload(world.Pack.Reopen(Bytes("elsewhere"))).Missing.Single());
            Step(world);
            Equal(agent, world.Reload(world.Pack.Reopen(Bytes("signals"))).Swapped.Single());
            Equal(6, agent.Get(Ammo));
        }

        public void TheGamesNumbersComeFromAJavaScriptSave()
        {
            var world = WorldOf("soldier", Soldier(it => new Reload(it)));
            world.Load(Bytes("soldierSave"));
            world.Load(world.Save());
            Equal("damaged-save",
                Throws<EspalierException>("checksum", () => world.Load(Bytes("soldierSave")[..^1])).Code);
            Step(world);
            Equal((13, 3L), (world[0].Get(Ammo), world.Steps));
        }

        public void DisposingExitsWhatRuns()
        {
            var world = WorldOf("soldier", Soldier(_ => new Probe(Seen, null, Status.Running)));
            world.Spawn(Main);
            Step(world);
            world.Dispose();
            Saw("enter", "tick", "exit Aborted");
            Throws<ObjectDisposedException>("World", () => Step(world));
        }

        public void StepsAllocateNothing()
        {
            foreach (var world in new[] { WorldOf("busy"), WorldOf("soldier", Soldier(it => new Reload(it))) })
            {
                var agents = Enumerable.Range(0, 5).Select(_ => world.Spawn(Main)).ToArray();
                foreach (var agent in agents) agent.SetSquad("squad");
                long before = 0;
                for (int i = 0; i < 400; i++)
                {
                    if (i == 200) before = GC.GetAllocatedBytesForCurrentThread();
                    agents[i % 5].Set(Ammo, i);
                    agents[0].Pause(i % 7 == 0);
                    if (i % 11 == 0) agents[1].Abort();
                    Step(world);
                }
                Equal(0, GC.GetAllocatedBytesForCurrentThread() - before);
                Equal(true, agents[0].Get(Key.Int("rounds")) > 2);
                Saw();
            }
        }

        public void ClassesDescribeThemselves() =>
            Results["nodes"] = Soldier(it => new Reload(it)).Add("Every", given =>
        {
            given.Describe(help: "Has \"every\" kind\nof parameter.", summary: "At {speed}", group: "Tests");
            given.PlaysAs("MoveTo", ("target", "goal"));
            given.StandIn(Status.Failure, 1.5);
            return new Probe(Seen, (
                given.Key("goal", Key.Entity), given.Number("speed", 2.5, 0, 9, "m/s", "How fast."), given.Bool(
                    "loud", true),
                given.Text("line", "Halt"), given.Choice("gait", new[] { "walk", "run" }), given.Vec2(
                    "spot", new Vec2(1, 2)),
                given.Has("lift") ? given.Vec3("lift") : default, given.List("waits", Key.Float), given.Tree("then")));
        }).ToNodesJson();

        private static Code Soldier(Func<Params, GameNode> reload) =>
            new Code().Add("Reload", reload).Add("Armed", it => new Armed(it)).AddService("Listen", (_, _) => { });

        private sealed class Armed : ConditionNode
        {
            private readonly Key with;
            public Armed(Params given, string name = "with") => with = given.Key(name, Key.Named);
            public override bool Test(Call call) => call.IsSet(with);
        }

        private sealed class Careless : TaskNode
        {
            public Careless(Params given) => given.Variable("declared");
            public override Status Tick(Call call) => call[default] > 0 ? Status.Success : Status.Running;
        }

        /// <summary>Notes each call, and throws in the one that <c>setting</c> names.</summary>
        private sealed class Probe : TaskNode
        {
            private readonly List<string> seen;
            private readonly object? setting;
            private readonly Status answer;

            public Probe(List<string> seen, object? setting, Status answer = Status.Success) =>
                (this.seen, this.setting, this.answer) = (seen, setting, answer);

            public override void Enter(Call call) => Note("enter");
            public override Status Tick(Call call) => Note("tick");
            public override void Exit(Call call, Ending ending) => Note($"exit {ending}");

            private Status Note(string what)
            {
                seen.Add(what);
                return what.Split(' ')[0].Equals(setting) ? throw new Exception(what) : answer;
            }
        }
    }
}
