using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Ai;
using Espalier;

namespace Squad
{
    /// <summary>The whole game but for its terminal: the field, the raiders' trees, saves, and the link.</summary>
    internal sealed class Game : IDisposable
    {
        public const double Dt = 1.0 / 60;

        private readonly World world;
        /// <summary>An agent keeps its id in a save, so these outlast a load.</summary>
        private readonly Dictionary<Body, Agent> agents = new();

        /// <summary>It dials the app on this port.</summary>
        public Game(byte[] pack, int port)
        {
            world = new World(new Pack(pack, RaiderNodes.For(Field)), seed: 1)
            {
                Locate = entity => Field.Find(entity) is { } body ? new Vec3(body.At.X, body.At.Y, 0) : null,
            };
            foreach (var raider in Field.Raiders)
            {
                string preset = raider.IsBrute ? Presets.Brute : Presets.Skirmisher;
                agents[raider] = world.Spawn(Trees.Raider, raider.Entity, preset);
                agents[raider].SetSquad("Raiders");
            }
            Link = new Link(world, new LinkOptions
            {
                Name = "Squad in C#",
                Port = port,
                Past = 200,
                NameOf = entity => Field.Find(entity)?.Name,
                Bystanders = () => new[] { Field.Player.Entity },
            });
        }

        public Field Field { get; } = new();
        public Link Link { get; }

        /// <summary>While the debugger holds the AI, the field stands still too.</summary>
        public void Step(Controls controls)
        {
            long before = world.Steps;
            world.Step(Dt);
            if (world.Steps == before) return;
            Field.Step(controls, Dt);
            if (!controls.Hit) return;
            foreach (var raider in Field.Raiders.Where(it => it.DistanceTo(Field.Player) <= Field.Reach))
            {
                raider.MoveTowards(Field.Player, -1.5);
                raider.HurtAt = Field.Time;
                agents[raider].Send(Events.Hit);
            }
        }

        /// <summary>What a raider's tree is up to.</summary>
        public (string Task, bool HasToken, bool IsAngry, int Spears) MindOf(Body raider)
        {
            var agent = agents[raider];
            var running = agent.Running();
            string task = running.LastOrDefault(it => it.Kind == NodeKind.Task)?.Name ?? "";
            bool hasToken = running.Any(it => it.Type == "Token");
            return (task, hasToken, agent.Get(Keys.Mood) == Mood.Angry, agent.Get(Keys.Spears));
        }

        /// <summary>The field, and then the library's own save.</summary>
        public byte[] Save()
        {
            var bytes = new MemoryStream();
            using var writer = new BinaryWriter(bytes);
            Field.Write(writer);
            writer.Write(world.Save());
            return bytes.ToArray();
        }

        /// <summary>If it throws, nothing has changed.</summary>
        public void Load(byte[] save)
        {
            using var reader = new BinaryReader(new MemoryStream(save));
            // A spare field finds where the library's part begins, since that part may yet be refused.
            new Field().Read(reader);
            world.Load(reader.ReadBytes(save.Length));
            reader.BaseStream.Position = 0;
            Field.Read(reader);
        }

        public void Dispose() => world.Dispose();
    }
}
