using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Numerics;
using Espalier;

namespace Squad
{
    internal struct Controls
    {
        public Vector2 Walk;
        public bool Shield, Hit;
    }

    internal sealed class Body
    {
        public Body(int number, string name, float x, float y) =>
            (Entity, Name, At) = (new Entity(number), name, new Vector2(x, y));

        public Entity Entity { get; }
        public string Name { get; }
        public bool IsBrute => Name.StartsWith("Brute", StringComparison.Ordinal);
        public Vector2 At { get; set; }
        public double HurtAt { get; set; } = -1;
        /// <summary>The blow that it is winding up. No save holds this, since a load starts each blow again.</summary>
        public (double Began, double Seconds)? WindUp { get; set; }

        public float DistanceTo(Body other) => Vector2.Distance(At, other.At);

        public void MoveTowards(Body other, double metres) => At += Field.Direction(other.At - At) * (float)metres;
    }

    /// <summary>The game apart from its AI: a player and five raiders on open ground, in metres and seconds.</summary>
    internal sealed class Field
    {
        public const double FullHealth = 100, Reach = 2;
        public static readonly Vector2 Size = new(32, 20);
        private const float Radius = 0.45f;

        /// <summary>The player walks by itself until it is first steered.</summary>
        private bool isSteered;

        public IReadOnlyList<Body> Bodies { get; } = new Body[]
        {
            new(0, "Player", 0, 0),
            new(1, "Brute 1", -8, -4),
            new(2, "Brute 2", 8, 4),
            new(3, "Skirmisher 1", -7, 5),
            new(4, "Skirmisher 2", 7, -5),
            new(5, "Skirmisher 3", 0, -8),
        };

        public Body Player => Bodies[0];
        public IEnumerable<Body> Raiders => Bodies.Skip(1);
        public double Time { get; private set; }
        public double Health { get; private set; } = FullHealth;
        public bool IsShielded { get; private set; }

        public static Vector2 Direction(Vector2 way) => way == Vector2.Zero ? way : Vector2.Normalize(way);

        public Body? Find(Entity entity) => Bodies.ElementAtOrDefault(entity.Id);

        /// <summary>Moves the player, and keeps the bodies apart.</summary>
        public void Step(Controls controls, double dt)
        {
            Time += dt;
            IsShielded = controls.Shield;
            isSteered |= controls.Shield || controls.Hit || controls.Walk != Vector2.Zero;
            var stroll = new Vector2((float)Math.Cos(Time * 0.2), (float)Math.Cos(Time * 0.4) * 0.8f) * 1.2f;
            Player.At += (isSteered ? Direction(controls.Walk) * (IsShielded ? 2 : 5) : stroll) * (float)dt;

            foreach (var raider in Raiders)
            {
                foreach (var other in Bodies)
                {
                    float overlap = (other == Player ? 2 : 4) * Radius - raider.DistanceTo(other);
                    if (other != raider && overlap > 0) raider.MoveTowards(other, -overlap / 4);
                }
            }
            var corner = Size / 2 - new Vector2(Radius);
            foreach (var body in Bodies) body.At = Vector2.Clamp(body.At, -corner, corner);
        }

        public void HurtPlayer(double damage)
        {
            if (IsShielded) return;
            Player.HurtAt = Time;
            Health -= damage;
            if (Health <= 0) (Player.At, Health) = (Vector2.Zero, FullHealth);
        }

        public void Write(BinaryWriter save)
        {
            save.Write(Time);
            save.Write(Health);
            save.Write(isSteered);
            foreach (var body in Bodies)
            {
                save.Write(body.At.X);
                save.Write(body.At.Y);
            }
        }

        public void Read(BinaryReader save)
        {
            (Time, Health, isSteered) = (save.ReadDouble(), save.ReadDouble(), save.ReadBoolean());
            foreach (var body in Bodies) (body.At, body.HurtAt) = (new(save.ReadSingle(), save.ReadSingle()), -1);
        }
    }
}
