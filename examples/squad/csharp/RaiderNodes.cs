// The code of the node types in ai/game.nodes.json. One object serves all raiders at one node of the tree.
using System;
using System.Threading;
using System.Threading.Tasks;
using Ai;
using Espalier;

namespace Squad
{
    internal static class RaiderNodes
    {
        public static Code For(Field field) => new Code()
            .Add(Nodes.FindEnemy, given => new FindEnemy(new(given), field))
            .Add(Nodes.Approach, given => new Approach(new(given), field))
            .Add(Nodes.Strike, given => new Strike(new(given), field))
            .Add(Nodes.Unshielded, given => new Unshielded(new(given), field));
    }

    internal sealed class FindEnemy : ServiceNode
    {
        private const double Sight = 12;

        private readonly FindEnemyParams given;
        private readonly Field field;

        public FindEnemy(FindEnemyParams given, Field field) => (this.given, this.field) = (given, field);

        public override void Run(Call call, double elapsed)
        {
            if (field.Find(call.Entity)!.DistanceTo(field.Player) > Sight) call.Clear(given.Into);
            else call.Set(given.Into, field.Player.Entity);
        }
    }

    internal sealed class Approach : TaskNode
    {
        private readonly ApproachParams given;
        private readonly Field field;

        public Approach(ApproachParams given, Field field) => (this.given, this.field) = (given, field);

        public override Status Tick(Call call)
        {
            if (field.Find(call.Get(given.Target)) is not { } target) return call.Fail("it had nobody to approach");
            var raider = field.Find(call.Entity)!;
            double left = raider.DistanceTo(target) - call.Get(given.Within), stride = call.Get(given.Speed) * call.Dt;
            raider.MoveTowards(target, Math.Clamp(left, 0, stride));
            return left > stride || given.Follow ? Status.Running : Status.Success;
        }
    }

    internal sealed class Strike : AsyncTaskNode
    {
        private readonly StrikeParams given;
        private readonly Field field;

        public Strike(StrikeParams given, Field field) => (this.given, this.field) = (given, field);

        public override async Task<Status> RunAsync(Job job, CancellationToken cancellationToken)
        {
            var raider = field.Find(job.Entity)!;
            raider.WindUp = (field.Time, job.Get(given.Seconds));
            try
            {
                // It goes by the agent's clock, so a breakpoint holds the blow. An abort makes it throw.
                await job.Delay(job.Get(given.Seconds));
            }
            finally
            {
                raider.WindUp = null;
            }
            if (field.Find(job.Get(given.Target)) is not { } target || raider.DistanceTo(target) > job.Get(given.Range))
            {
                return job.Fail("its target was out of range");
            }
            if (target == field.Player) field.HurtPlayer(job.Get(given.Damage));
            return Status.Success;
        }
    }

    internal sealed class Unshielded : ConditionNode
    {
        private readonly UnshieldedParams given;
        private readonly Field field;

        public Unshielded(UnshieldedParams given, Field field) => (this.given, this.field) = (given, field);

        public override bool Test(Call call) => call.Get(given.Target) != field.Player.Entity || !field.IsShielded;
    }
}
