using System;
using System.Linq;
using System.Numerics;
using static System.ConsoleColor;

namespace Squad
{
    /// <summary>Draws the game in 80 by 24 characters, and writes only those that have changed.</summary>
    internal sealed class Screen : IDisposable
    {
        private const int Width = 79, Height = 23, FieldWidth = 48, FieldHeight = 14, ListTop = FieldHeight + 3;

        private static readonly string[] Help =
        {
            "Arrows  walk", "Space   hit", "Tab     shield up or down", "S       save", "L       load", "Q       quit",
        };

        private (char Letter, ConsoleColor? Colour)[,] shown = new (char, ConsoleColor?)[Width, Height];
        private (char Letter, ConsoleColor? Colour)[,] next = new (char, ConsoleColor?)[Width, Height];
        private (int Width, int Height) window;

        public Screen() => Console.CursorVisible = false;

        public void Draw(Game game, string notice)
        {
            next = new (char, ConsoleColor?)[Width, Height];
            DrawHeading(game);
            DrawField(game);
            foreach (var raider in game.Field.Raiders) DrawRow(game, raider);
            for (int i = 0; i < Help.Length; i++) Put(FieldWidth + 4, 2 + i, Help[i]);
            Put(FieldWidth + 4, 9, notice, Cyan);
            Show();
        }

        public void Dispose()
        {
            Console.ResetColor();
            Console.Clear();
            Console.CursorVisible = true;
        }

        private static string Bar(double share, int length) =>
            $"[{new string('#', (int)Math.Round(Math.Clamp(share, 0, 1) * length)).PadRight(length)}]";

        /// <summary>From 0 to 1.</summary>
        private static double? Progress(Field field, Body raider) =>
            raider.WindUp is var (began, seconds) && seconds > 0 ? Math.Min((field.Time - began) / seconds, 1) : null;

        private static (int X, int Y) CellOf(Vector2 at)
        {
            var share = Vector2.Clamp(at / Field.Size + new Vector2(0.5f), Vector2.Zero, new Vector2(0.999f));
            return (1 + (int)(share.X * FieldWidth), 2 + (int)(share.Y * FieldHeight));
        }

        private static ConsoleColor ColourOf(Field field, Body body) =>
            field.Time - body.HurtAt < 0.2 ? Magenta : body == field.Player ? Green : body.IsBrute ? Red : DarkYellow;

        private void DrawHeading(Game game)
        {
            Put(0, 0, $"Health {Bar(game.Field.Health / Field.FullHealth, 20)}", Green);
            bool isAngry = game.MindOf(game.Field.Raiders.First()).IsAngry;
            Put(32, 0, isAngry ? "Squad: angry" : "Squad: calm", isAngry ? Red : null);
            if (game.Link.IsHeld) Put(FieldWidth + 4, 0, "Held by the debugger", DarkYellow);
            else if (game.Link.IsConnected) Put(FieldWidth + 4, 0, "Linked to Espalier", Green);
            else Put(FieldWidth + 4, 0, "Not linked");
        }

        private void DrawField(Game game)
        {
            var field = game.Field;
            for (int row = 0; row <= FieldHeight + 1; row++)
            {
                var (side, fill) = row is 0 or FieldHeight + 1 ? ('+', '-') : ('|', ' ');
                Put(0, row + 1, $"{side}{new string(fill, FieldWidth)}{side}", DarkGray);
            }
            foreach (var raider in field.Raiders)
            {
                if (Progress(field, raider) is not { } progress) continue;
                var (x, y) = CellOf(Vector2.Lerp(raider.At, field.Player.At, (float)progress));
                Put(x, y, "*", ColourOf(field, raider));
            }
            var (column, line) = CellOf(field.Player.At);
            if (field.IsShielded) Put(column - 1, line, "( )", Blue);
            Put(column, line, "@", ColourOf(field, field.Player));
            foreach (var raider in field.Raiders)
            {
                // A row is taller than a body, so one whose cell is taken stands beside it.
                var (x, y) = CellOf(raider.At);
                int inwards = x < FieldWidth / 2 ? 1 : -1;
                while (next[x, y].Letter is not (' ' or '*')) x += inwards;
                Put(x, y, $"{raider.Entity.Id}", ColourOf(field, raider));
            }
        }

        private void DrawRow(Game game, Body raider)
        {
            var (task, hasToken, _, spears) = game.MindOf(raider);
            int row = ListTop + raider.Entity.Id;
            Put(1, row, $"{raider.Entity.Id} {raider.Name}", ColourOf(game.Field, raider));
            Put(17, row, $"{(hasToken ? "token" : ""),-7}spears: {spears,-3}{task}");
            if (Progress(game.Field, raider) is { } progress) Put(FieldWidth + 4, row, Bar(progress, 10));
        }

        private void Put(int x, int y, string text, ConsoleColor? colour = null)
        {
            for (int i = 0; i < text.Length && x + i < Width; i++) next[x + i, y] = (text[i], colour);
        }

        private void Show()
        {
            if (window != (Console.WindowWidth, Console.WindowHeight))
            {
                window = (Console.WindowWidth, Console.WindowHeight);
                shown = new (char, ConsoleColor?)[Width, Height];
                Console.Clear();
            }
            for (int y = 0; y < Math.Min(Height, window.Height - 1); y++)
            {
                for (int x = 0; x < Math.Min(Width, window.Width); x++)
                {
                    var (letter, colour) = next[x, y];
                    if (shown[x, y] == (letter, colour)) continue;
                    Console.SetCursorPosition(x, y);
                    if (colour is { } chosen) Console.ForegroundColor = chosen;
                    else Console.ResetColor();
                    Console.Write(letter == default ? ' ' : letter);
                }
            }
            shown = next;
        }
    }
}
