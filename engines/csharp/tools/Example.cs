// The manual's examples, which the tests run.
namespace Espalier.Tools
{
    // One object serves all agents, so what differs between them is a Variable or a key.
    internal sealed class Reload : TaskNode
    {
        private readonly Number rounds;
        private readonly Key<int> into;
        private readonly Variable loaded;

        public Reload(Params given)
        {
            rounds = given.Int("rounds", byDefault: 6, min: 1);
            into = given.Key("into", Key.Int, KeyAccess.Write);
            loaded = given.Variable("loaded");
        }

        public override Status Tick(Call call)
        {
            call.Set(into, (int)++call[loaded]);
            return call[loaded] < call.Get(rounds) ? Status.Running : Status.Success;
        }
    }

    internal static class Example
    {
        private static readonly Key<int> Ammo = Key.Int("ammo");

        public static int Play(byte[] bytes)
        {
            var code = new Code()
                .Add("Reload", given => new Reload(given))
                .AddAsyncTask("Plan", async (job, cancellationToken) =>
                {
                    await job.Delay(0.5);
                    return job.Get(Ammo) > 0 ? Status.Success : job.Fail("it had no ammo");
                });
            using var world = new World(new Pack(bytes, code));
            Agent soldier = world.Spawn("main.bt.json");
            for (int frame = 0; frame < 60; frame++) world.Step(1.0 / 60);
            return soldier.Get(Ammo);
        }
    }
}
