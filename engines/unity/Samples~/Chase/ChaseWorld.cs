#nullable enable
using Espalier;
using UnityEngine;

namespace EspalierSamples
{
    public class ChaseWorld : EspalierWorld
    {
        protected override void AddNodes(Code code) => code.Add("Follow", given => new Follow(given, this));
    }

    public sealed class Follow : TaskNode
    {
        private readonly EspalierWorld world;
        private readonly Key<GameObject?> target;
        private readonly Number speed;

        public Follow(Params given, EspalierWorld world)
        {
            this.world = world;
            target = world.AsObject(given.Key("target", Key.Entity));
            speed = given.Number("speed", byDefault: 3, min: 0, unit: "m/s");
        }

        public override Status Tick(Call call)
        {
            GameObject? self = world.ObjectOf(call.Entity), goal = call.Get(target);
            if (self == null || goal == null) return call.Fail("its target was gone");
            float stride = (float)(call.Get(speed) * call.Dt);
            self.transform.position = Vector3.MoveTowards(self.transform.position, goal.transform.position, stride);
            return Status.Running;
        }
    }
}
