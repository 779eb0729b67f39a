using System;
using System.IO;
using System.Linq;
using System.Net;
using System.Net.Sockets;
using System.Reflection;
using System.Text;
using System.Threading;
using System.Threading.Tasks;
using EspalierSamples;
using UnityEditor;
using UnityEditor.AssetImporters;
using UnityEngine;

namespace Espalier.Tools
{
    /// <summary>
    /// The Unity layer's own rules, on the packs of package.test.ts. A frame is a quarter of a second.
    /// </summary>
    internal sealed class LayerTests : Tests
    {
        private static readonly Key<double> Away = Key.Double("away");
        private static readonly Key<Entity> Prey = Key.Entity("prey");

        public LayerTests()
        {
            StandIn.Objects.Clear();
            StandIn.Console.Clear();
            EditorStandIn.Assets.Clear();
            (Application.isPlaying, Time.deltaTime, Time.time) = (true, 0.25f, 0);
        }

        private string Folder => Encoding.UTF8.GetString(Bytes("folder"));

        public void AnAgentRunsWhileItAndItsWorldAreEnabledInEitherOrder()
        {
            var world = NewWorld();
            world.gameObject.SetActive(false);
            var agent = NewAgent("early", it => (it.world, it.squad, it.presets) = (world, "Reds", new[] { "Far" }));
            Equal(false, agent.Agent.Exists);
            world.gameObject.SetActive(true);
            Frames(world, 5);
            Equal(("Reds", 50.0), (agent.Agent.Squad, agent.Agent.Get(Away)));
            Saw("early Waited", "early works");
            agent.gameObject.SetActive(false);
            Saw("early is cut short");
            agent.gameObject.SetActive(true);
            Equal((1, 0.0), (world.World!.Agents().Count, agent.Agent.Clock));
            Logged();
        }

        public void AWorldStepsAtItsOwnTimeAndNotWhilePaused()
        {
            var world = NewWorld();
            long StepsAfter(StepTime time, string message)
            {
                world.stepTime = time;
                StandIn.Send(world, message);
                return world.World!.Steps;
            }
            Equal((1L, 1L), (StepsAfter(StepTime.Update, "Update"), StepsAfter(StepTime.Update, "FixedUpdate")));
            Equal((1L, 2L),
                (StepsAfter(StepTime.FixedUpdate, "Update"), StepsAfter(StepTime.FixedUpdate, "FixedUpdate")));
            Equal((2L, 2L), (StepsAfter(StepTime.Manual, "Update"), StepsAfter(StepTime.Manual, "FixedUpdate")));
            Time.deltaTime = 0;
            Equal(2L, StepsAfter(StepTime.Update, "Update"));
        }

        public void TheEndOfPlayCancelsTasksAndHangsUpAndTheNextPlayStartsClean()
        {
            var app = new TcpListener(IPAddress.Loopback, 0);
            app.Start();
            var world = NewWorld(it => (it.link, it.port) = (true, (ushort)((IPEndPoint)app.LocalEndpoint).Port));
            var agent = NewAgent("guard", it => it.world = world);
            // With neither domain nor scene reloaded, the second play has the same objects.
            for (int play = 0; play < 2; play++)
            {
                Frames(world, 5);
                Saw("guard Waited", "guard works");
                using var game = app.AcceptSocket();
                var order = new[] { world.gameObject, agent.gameObject };
                if (play == 1) Array.Reverse(order);
                foreach (var each in order) each.SetActive(false);
                Saw("guard is cut short");
                game.ReceiveTimeout = 60_000;
                while (game.Receive(new byte[4096]) > 0) { }
                Equal((null, false), (world.World, agent.Agent.Exists));
                foreach (var each in order) each.SetActive(true);
            }
            world.gameObject.SetActive(false);
            app.Stop();
            Logged();
        }

        public void ANodeMayDisableItsOwnAgentOrTheWorld()
        {
            var world = NewWorld();
            var (first, second) = (NewAgent("first"), NewAgent("second"));
            first.signalled.AddListener(_ => first.gameObject.SetActive(false));
            second.signalled.AddListener(_ => world.gameObject.SetActive(false));
            Frames(world, 5);
            Equal((null, 2), (world.World, Seen.Count(it => it.EndsWith("is cut short"))));
            Logged();
        }

        public void ADestroyedObjectIsNullAndItsNumberIsNeverAnothers()
        {
            var world = NewWorld();
            var (agent, prey, key) = (NewAgent("guard").Agent, new GameObject("prey"), world.AsObject(Prey));
            agent.Set(key, prey);
            Equal(true, ReferenceEquals(prey, agent.Get(key)) && world.World!.Locate!(agent.Get(Prey)) != null);
            UnityEngine.Object.DestroyImmediate(prey);
            for (int i = 0; i < 600; i++)
            {
                var bullet = new GameObject("bullet");
                Equal(i + 2, world.EntityOf(bullet).Id);
                Equal(true, agent.Get(key) is null && world.World!.Locate!(agent.Get(Prey)) == null);
                UnityEngine.Object.DestroyImmediate(bullet);
            }
            Equal((Entity.None, "guard"), (world.EntityOf(prey), world.ObjectOf(agent.Entity)!.name));
        }

        public void AVec2LiesOnTheGroundIn3DAndIn2D()
        {
            foreach (var (ground, at, post, line) in new[]
            {
                (GroundPlane.XZ, new Vector3(3, 9, 1), "3 0 4", "3 0 1 to 3 0 4 in 8"),
                (GroundPlane.XY, new Vector3(3, 1, 9), "3 4 0", "3 1 to 3 4 in 8"),
            })
            {
                var world = NewWorld(it => (it.ground, it.walls) = (ground, new LayerMask { value = 8 }));
                var agent = NewAgent("guard", it => (it.world, it.gameObject.transform.position) = (world, at)).Agent;
                string cast = "";
                StandIn.Blocks = it => (cast = it) == "";
                Frames(world, 1);
                var key = world.AsVector(Key.Vec2("post"));
                Equal((3.0, true, line, post),
                    (agent.Get(Away), agent.Get(Key.Bool("sees")), cast, agent.Get(key).ToString()));
                agent.Set(key, at);
                agent.Set(world.AsVector(Key.Vec3("eye")), at);
                Equal((new Vec2(3, 1), new Vec3(3, 1, 9)), (agent.Get(Key.Vec2("post")), agent.Get(Key.Vec3("eye"))));
                StandIn.Blocks = _ => true;
                Equal(false, world.World!.Visible!(default, default));
            }
        }

        public void AReimportTunesInPlaceAndADamagedOneChangesNothing()
        {
            var world = NewWorld();
            NewAgent("guard");
            Frames(world, 3);
            Import(Bytes("tuned"));
            Import(Bytes("tuned")[..40]);
            Logged("Error: Espalier, in *ai.pack: The pack is damaged",
                "Error: Espalier, on \"world\": The pack is damaged");
            Frames(world, 5);
            Saw();
            Frames(world, 1);
            Saw("guard Waited", "guard works");
        }

        public void WhatIsMissingIsLoggedAndAGoodImportMendsIt()
        {
            NewAgent("stray");
            Logged("Error: Espalier, on \"stray\": The agent has no world");
            var world = NewWorld(it => it.pack = null);
            Logged("has no pack");
            world.pack = Import(Bytes("chase"));
            world.Reload();
            Logged("no code for the task \"Follow\"");
            var (good, typo) = (NewAgent("good"), NewAgent("typo", it => it.presets = new[] { "Fra" }));
            Import(Bytes("guard"));
            Logged("Error: Espalier, on \"typo\": main.bt.json has no preset \"Fra\"");
            Equal((true, false), (good.Agent.Exists, typo.Agent.Exists));
        }

        public void ASaveFindsItsObjectsAgainInAnotherScene()
        {
            var world = NewWorld();
            var (kept, gone, dead) = (NewAgent("kept"), NewAgent("gone"), new GameObject("dead"));
            kept.Agent.Set(world.AsObject(Prey), new GameObject("prey"));
            kept.Agent.Set(world.AsObject(Key.Entity("last")), dead);
            UnityEngine.Object.DestroyImmediate(dead);
            Frames(world, 2);
            Throws<ArgumentException>("two objects the name \"same\"", () => world.Save(_ => "same"));
            var saved = world.Save(it => it.name);

            StandIn.Objects.Clear();
            world = NewWorld();
            var (added, back, prey) = (NewAgent("added"), NewAgent("kept"), new GameObject("prey"));
            GameObject? Find(string name) => StandIn.Objects.OfType<GameObject>().FirstOrDefault(it => it.name == name);
            Throws<EspalierException>("damaged", () => world.Load(new SavedWorld { bytes = saved.bytes[..30] }, Find));
            Throws<ArgumentException>("shares its object", () => world.Load(saved, _ => prey));
            Equal(added.gameObject, world.ObjectOf(added.Agent.Entity));
            world.Load(saved, Find);
            Equal((0.5, 0.0, 2), (back.Agent.Clock, added.Agent.Clock, world.World!.Agents().Count));
            Equal((prey, null),
                (back.Agent.Get(world.AsObject(Prey)), back.Agent.Get(world.AsObject(Key.Entity("last")))));
            Frames(world, 3);
            Saw("kept Waited", "kept works");
        }

        public void TheInspectorOffersTreesAndPresetsAndKeepsAMissingOne()
        {
            var world = NewWorld();
            var agent = NewAgent("guard");
            Import(Bytes("chase"), "other.pack");
            string Draw(string field, string value, int? pick)
            {
                var drawer = (PropertyDrawer)Activator.CreateInstance(EditorType("PickedDrawer"))!;
                drawer.attribute = typeof(EspalierAgent).GetField(field)!.GetCustomAttributes<PropertyAttribute>()
                    .Single(it => it.GetType().Name == "PickedAttribute");
                EditorStandIn.Pick = (items, chosen) =>
                {
                    Seen.Add($"{string.Join(", ", items)}: {chosen}");
                    return pick;
                };
                var property = new SerializedProperty { serializedObject = new(agent), stringValue = value };
                drawer.OnGUI(default, property, new GUIContent(field));
                return property.stringValue;
            }
            Equal(("chaser.bt.json", "Old"), (Draw("tree", Main, 0), Draw("presets", "Old", null)));
            Saw("chaser.bt.json, main.bt.json: 1", "Old (missing), Far: 0");
            agent.world = world;
            Equal(Main, Draw("tree", "", 1));
            Import(Bytes("chase"));
            Draw("tree", Main, null);
            Saw("None, main.bt.json: 0", "main.bt.json (missing), chaser.bt.json: 0");
        }

        public void TheMenuWritesTheNodeTypesOnlyUnderAFittingName()
        {
            var world = New<ChaseWorld>("world", it => (it.pack, it.link) = (Import(Bytes("chase")), false));
            foreach (string path in new[] { "", Path.Combine(Folder, "game.json"),
                Path.Combine(Folder, "game.nodes.json") })
            {
                EditorStandIn.PathToSave = path;
                CallEditor("NodeTypesMenu", "Write", new MenuCommand(world));
            }
            Logged("must end in .nodes.json");
            Results["nodes"] = File.ReadAllText(Directory.GetFiles(Folder, "*.json").Single());
        }

        public void TheSamplesCapsuleFollowsTheBallOnlyWhileItIsNear()
        {
            var world = New<Chase>("world", it => (it.pack, it.link) = (Import(Bytes("chase")), false));
            StandIn.Send(world, "Start");
            var capsule = StandIn.Objects.OfType<EspalierAgent>().Single().gameObject.transform;
            Time.time = 0.5f;
            Frames(world, 2);
            Equal(1.5f, MathF.Round(capsule.position.x, 3));
            Time.time = -1.5f;
            Frames(world, 4);
            Equal(1.5f, MathF.Round(capsule.position.x, 3));
            Logged();
        }

        private static Type EditorType(string name) => Type.GetType($"Espalier.{name}, Espalier.Unity.Editor", true)!;

        private static void CallEditor(string type, string method, params object[] args) =>
            EditorType(type).GetMethod(method, BindingFlags.Static | BindingFlags.NonPublic)!.Invoke(null, args);

        private static void Frames(EspalierWorld world, int count)
        {
            for (int i = 0; i < count; i++) StandIn.Send(world, "Update");
        }

        /// <summary>Holds Unity's console to one line for each pattern, in which * is any text.</summary>
        private static void Logged(params string[] patterns)
        {
            bool fits = StandIn.Console.Count == patterns.Length &&
                patterns.Zip(StandIn.Console, (pattern, line) => pattern.Split('*').All(line.Contains)).All(it => it);
            if (!fits) Equal(string.Join(" | ", patterns), string.Join(" | ", StandIn.Console));
            StandIn.Console.Clear();
        }

        /// <summary>As a scene's objects are, it is enabled once its fields are filled in.</summary>
        private static T New<T>(string name, params Action<T>?[] fill) where T : Component
        {
            var thing = new GameObject(name);
            thing.SetActive(false);
            var part = thing.AddComponent<T>();
            foreach (var each in fill) each?.Invoke(part);
            thing.SetActive(true);
            return part;
        }

        private EspalierPack Import(byte[] bytes, string name = "ai.pack")
        {
            var context = new AssetImportContext { assetPath = Path.Combine(Folder, name) };
            File.WriteAllBytes(context.assetPath, bytes);
            ((ScriptedImporter)Activator.CreateInstance(EditorType("PackImporter"))!).OnImportAsset(context);
            if (EditorStandIn.Assets.TryGetValue(context.assetPath, out var earlier))
            {
                context.mainObject.StandInId = earlier.StandInId;
            }
            EditorStandIn.Assets[context.assetPath] = context.mainObject;
            string[] none = Array.Empty<string>();
            CallEditor("PackReloader", "OnPostprocessAllAssets", new[] { context.assetPath }, none, none, none);
            return (EspalierPack)context.mainObject;
        }

        private GuardWorld NewWorld(Action<GuardWorld>? fill = null)
        {
            var pack = Import(Bytes("guard"));
            return New("world", it => (it.pack, it.link, it.Note) = (pack, false, Seen.Add), fill);
        }

        private EspalierAgent NewAgent(string name, Action<EspalierAgent>? fill = null) =>
            New(name, it => it.tree = Main, it => it.signalled.AddListener(signal => Seen.Add($"{name} {signal}")),
                fill);

        private sealed class GuardWorld : EspalierWorld
        {
            public Action<string> Note = _ => { };

            protected override void AddNodes(Code code) => code.AddAsyncTask("Work", async (job, token) =>
            {
                Note($"{ObjectOf(job.Entity)!.name} works");
                token.Register(() => Note($"{ObjectOf(job.Entity)!.name} is cut short"));
                await Task.Delay(Timeout.Infinite, token);
                return Status.Success;
            });
        }
    }
}
