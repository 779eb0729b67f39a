// The keys and the clock. Usage: Squad [PORT], where PORT is the one on which the app listens.
using System;
using System.Diagnostics;
using System.IO;
using System.Numerics;
using System.Threading;
using Espalier;

namespace Squad
{
    internal sealed class Program
    {
        /// <summary>A terminal does not say when a key is let go, so each press walks for this long.</summary>
        private const double Stride = 0.3;

        private readonly Stopwatch clock = Stopwatch.StartNew();
        private readonly Game game;
        private Controls controls;
        private double walksUntil;
        private (string Text, double Until) notice = ("", 0);

        private Program(Game game) => this.game = game;

        private double Now => clock.Elapsed.TotalSeconds;

        private static int Main(string[] args)
        {
            int port = new LinkOptions().Port;
            if (args.Length > 0 && (!int.TryParse(args[0], out port) || port is < 1 or > 65535))
            {
                return Fail($"\"{args[0]}\" is no port.");
            }
            if (Console.IsInputRedirected || Console.IsOutputRedirected) return Fail("The game needs a terminal.");
            try
            {
                using var game = new Game(File.ReadAllBytes(PathOf("squad.pack")), port);
                new Program(game).Play();
                return 0;
            }
            catch (Exception trouble) when (IsAboutAFile(trouble))
            {
                return Fail($"squad.pack: {trouble.Message}");
            }
        }

        private static int Fail(string why)
        {
            Console.Error.WriteLine(why);
            return 1;
        }

        /// <summary>The pack and the save lie beside the program.</summary>
        private static string PathOf(string name) => Path.Combine(AppContext.BaseDirectory, name);

        private static bool IsAboutAFile(Exception trouble) =>
            trouble is IOException or UnauthorizedAccessException or EspalierException;

        private void Play()
        {
            using var screen = new Screen();
            Console.TreatControlCAsInput = true;
            for (double steppedTo = Now; ReadKeys(); Thread.Sleep(30))
            {
                if (Now > walksUntil) controls.Walk = Vector2.Zero;
                // Steps are of one length, however fast the terminal is.
                double now = Now;
                for (steppedTo = Math.Max(steppedTo, now - 0.25); steppedTo + Game.Dt <= now; steppedTo += Game.Dt)
                {
                    game.Step(controls);
                    controls.Hit = false;
                }
                screen.Draw(game, now < notice.Until ? notice.Text : "");
            }
        }

        /// <summary>False once the player quits.</summary>
        private bool ReadKeys()
        {
            while (Console.KeyAvailable)
            {
                var pressed = Console.ReadKey(intercept: true);
                switch (pressed.Key)
                {
                    case ConsoleKey.LeftArrow: Walk(-1, 0); break;
                    case ConsoleKey.RightArrow: Walk(1, 0); break;
                    case ConsoleKey.UpArrow: Walk(0, -1); break;
                    case ConsoleKey.DownArrow: Walk(0, 1); break;
                    case ConsoleKey.Spacebar: controls.Hit = true; break;
                    case ConsoleKey.Tab: controls.Shield = !controls.Shield; break;
                    case ConsoleKey.S: Try(Save, "Saved", "Could not save"); break;
                    case ConsoleKey.L: Try(Load, "Loaded", "No good save to load"); break;
                    case ConsoleKey.Q or ConsoleKey.Escape:
                    case ConsoleKey.C when pressed.Modifiers == ConsoleModifiers.Control: return false;
                }
            }
            return true;
        }

        private void Walk(int x, int y) => (controls.Walk, walksUntil) = (new Vector2(x, y), Now + Stride);

        private void Save() => File.WriteAllBytes(PathOf("squad.save"), game.Save());

        private void Load() => game.Load(File.ReadAllBytes(PathOf("squad.save")));

        private void Try(Action action, string done, string failed)
        {
            try
            {
                action();
                notice = (done, Now + 2);
            }
            catch (Exception trouble) when (IsAboutAFile(trouble))
            {
                notice = (failed, Now + 2);
            }
        }
    }
}
