using System;
using System.Collections.Generic;
using System.Linq;

namespace Espalier.Tools
{
    /// <summary>The API's tests, on packs that scripts/csharp bakes. Each public method of a subclass is one.</summary>
    internal abstract class Tests
    {
        public const string Main = "main.bt.json";

        protected static readonly Key<int> Ammo = Key.Int("ammo");

        private Map given = new();

        /// <summary>What the test's nodes and handlers have noted, and the faults of its worlds.</summary>
        protected List<string> Seen { get; } = new();

        /// <summary>What the tests give back, for TypeScript to judge.</summary>
        protected Map Results { get; private set; } = new();

        public static Map RunAll(Map given)
        {
            var (results, failures, count) = (new Map(), new List<string>(), 0);
            foreach (var suite in typeof(Tests).Assembly.GetTypes().Where(it => it.BaseType == typeof(Tests)))
            {
                foreach (var test in suite.GetMethods().Where(it => it.DeclaringType == suite))
                {
                    var fresh = (Tests)Activator.CreateInstance(suite)!;
                    (fresh.given, fresh.Results, count) = (given, results, count + 1);
                    try
                    {
                        test.Invoke(fresh, null);
                    }
                    catch (Exception thrown)
                    {
                        failures.Add($"{test.Name}: {thrown.InnerException}");
                    }
                }
            }
            (results["failures"], results["count"]) = (failures, count);
            return results;
        }

        protected static void Equal<T>(T wanted, T got)
        {
            if (!Equals(wanted, got)) throw new Exception($"Wanted <{wanted}>, and got <{got}>.");
        }

        protected static T Throws<T>(string words, Action action) where T : Exception
        {
            try
            {
                action();
            }
            catch (T thrown)
            {
                return thrown.Message.Contains(words)
                    ? thrown
                    : throw new Exception($"Wanted <{words}> in <{thrown.Message}>.");
            }
            throw new Exception($"Nothing was thrown that says <{words}>.");
        }

        protected static void Step(World world, int count = 1)
        {
            for (int i = 0; i < count; i++) world.Step(0.25);
        }

        protected byte[] Bytes(string name) => (byte[])given[name]!;

        protected World WorldOf(string pack, Code? code = null)
        {
            var world = new World(new Pack(Bytes(pack), code));
            world.Faulted += fault => Seen.Add(fault.Message);
            return world;
        }

        /// <summary>Holds what has been noted since the last call.</summary>
        protected void Saw(params string[] wanted)
        {
            Equal(string.Join(" | ", wanted), string.Join(" | ", Seen));
            Seen.Clear();
        }
    }
}
