using System.IO;
using System.Linq;

namespace Espalier.Tools
{
    /// <summary>The feeds that these make also go to the editor's own checks.</summary>
    internal sealed class LinkTests : Tests
    {
        private readonly FakeEditor editor = new();

        public void TheEditorHoldsStepsEditsAndAsks()
        {
            var (world, link) =
                Linked(new LinkOptions { NameOf = it => $"E{it.Id}", Bystanders = () => new[] { new Entity(9) } });
            editor.Start();
            editor.Say("pause");
            editor.Say("step");
            Step(world, 3);
            Equal((1L, true), (world.Steps, link.IsHeld));
            editor.Say("set", ("agent", 0), ("key", "mood"), ("value", "Angry"), ("all", true));
            editor.Say("set", ("agent", 0), ("key", "mood"), ("value", 3));
            editor.Say("watch", ("agents", new[] { 0 }));
            foreach (string what in new[] { "tasks", "memory", "bystanders" })
            {
                editor.Say("ask", ("for", what), ("agents", new[] { 0 }));
            }
            link.Poll();
            Equal("Angry", world[1].Get(Key.Text("mood")));
            Equal("Key \"mood\" is Mood, and does not take that value.", editor.Told("refused").Single()["reason"]);
            Equal("E9", editor.Told("name").Single()["name"]);

            object task = editor.Told("tasks").Single()["tasks"].Items().Single().Items().Last().Items().First();
            Equal("Wait", world[0].Running().Last().Type);
            editor.Say("force", ("agent", 0), ("node", task), ("result", "success"));
            editor.Say("step");
            Step(world);
            Equal(false, world[0].Running().Any(it => it.Type == "Wait"));
            link.Dispose();
            Step(world);
            Equal(3, world.Steps);
            Results["editedFeed"] = editor.Heard.ToArray();
        }

        public void AnEditorThatFallsBehindMissesStepsAndCatchesUp()
        {
            var (world, _) = Linked(new LinkOptions());
            editor.Start();
            editor.Say("watch", ("agents", new[] { 0 }));
            Step(world);
            editor.IsStalled = true;
            for (int i = 0; i < 40; i++)
            {
                world[0].Set(Key.Text("long"), new string((char)('A' + i), 50000));
                Step(world);
            }
            world[1].Despawn();
            world.Spawn(Main);
            editor.IsStalled = false;
            Step(world, 2);
            Equal((1, true), (editor.Told("dropped").Count, editor.Heard.Length < 1500000));
            Equal("despawn 1 | spawn 1048577", string.Join(" | ", editor.Told("step").Skip(1)
                .SelectMany(it => it["rows"].Items()).Select(row => string.Join(" ", row.Items().Take(2)))
                .Where(it => it.Contains("spawn"))));
            Results["droppedFeed"] = editor.Heard.ToArray();
        }

        public void APastIsKeptBeforeAnEditorAnswers()
        {
            var (world, link) = Linked(new LinkOptions { Past = 20 });
            Step(world, 30);
            editor.Start();
            editor.Say("watch", ("agents", new[] { 1 }));
            link.Poll();
            double[] steps = editor.Told("past")
                .Single()["steps"].Items().Select(it => ((Map)it)["step"].Number()).ToArray();
            Equal((true, true), (steps[0] is > 0 and < 30, steps.Last() > steps[0]));
            Results["pastFeed"] = editor.Heard.ToArray();
        }

        public void ABadCommandEndsTheLinkAndSaysWhy()
        {
            var (world, link) = Linked(new LinkOptions());
            editor.Start();
            editor.Say("pause");
            editor.Say("watch", ("agents", new[] { -1 }));
            Step(world);
            const string Why = "Message 3 is refused. agents[0] must be a whole number below 4294967296.";
            Saw(Why);
            Equal<(object?, bool, long)>(
                (Why, false, 1), (editor.Told("bye").Single()["reason"], link.IsConnected, world.Steps));
        }

        public void ARecordingThatCannotBeWrittenStopsAndTheGameGoesOn()
        {
            var (world, stream) = (WorldOf("busy"), new MemoryStream());
            using var recorder = new Recorder(world, stream);
            stream.Dispose();
            Step(world, 2);
            Equal((true, 2L), (Seen.Single().StartsWith("The recording has stopped."), world.Steps));
        }

        private (World, Link) Linked(LinkOptions options)
        {
            var world = WorldOf("busy");
            world.Spawn(Main);
            world.Spawn(Main);
            options.Connection = editor;
            return (world, new Link(world, options));
        }
    }
}
