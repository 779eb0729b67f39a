#nullable enable
using Espalier;
using UnityEngine;

namespace EspalierSamples
{
    /// <summary>
    /// Add this to an empty object, and give it chase.pack. It makes a ball that swings to and fro, and a capsule that
    /// follows the ball while it is near. This folder is an Espalier project: open it in the app to debug the capsule.
    /// </summary>
    public sealed class Chase : ChaseWorld
    {
        private GameObject? ball;

        protected override void Update()
        {
            if (ball != null && !IsHeld) ball.transform.position = new Vector3(8 * Mathf.Sin(Time.time), 0, 0);
            base.Update();
        }

        private void Start()
        {
            ball = GameObject.CreatePrimitive(PrimitiveType.Sphere);
            bystanders = new[] { ball };

            // An agent reads its fields when it is enabled. In a prefab, you would choose them in the inspector.
            var capsule = GameObject.CreatePrimitive(PrimitiveType.Capsule);
            capsule.SetActive(false);
            var chaser = capsule.AddComponent<EspalierAgent>();
            (chaser.world, chaser.tree, chaser.presets) = (this, "chaser.bt.json", new[] { "Eager" });
            capsule.SetActive(true);
            chaser.Agent.Set(AsObject(Key.Entity("prey")), ball);
        }
    }
}
