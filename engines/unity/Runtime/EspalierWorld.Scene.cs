#nullable enable
using UnityEngine;

namespace Espalier
{
    /// <summary>The two axes of Unity's that a tree's <c>vec2</c> means. A <c>vec3</c>'s Z is the third.</summary>
    public enum GroundPlane
    {
        /// <summary>For a 3D game, in which Y is up.</summary>
        XZ,
        /// <summary>For a 2D game.</summary>
        XY,
    }

    // What a scene's objects and vectors are to the trees.
    public partial class EspalierWorld
    {
        [Header("Scene")]
        [Tooltip("XZ for a 3D game, and XY for a 2D one. It is the plane of the trees' vec2, and chooses the physics.")]
        public GroundPlane ground;
        [Tooltip("The layers that block visible(). Keep the agents' own colliders out of them.")]
        public LayerMask walls;

        private EntityTable entities = new();

        /// <summary>What this world's trees know an object as. A null or destroyed one is no entity.</summary>
        public Entity EntityOf(GameObject? thing) => entities.EntityOf(thing);

        /// <summary>Null for no entity, and for an object that has been destroyed.</summary>
        public GameObject? ObjectOf(Entity entity) => entities.ObjectOf(entity);

        /// <summary>A tree's point in Unity's axes.</summary>
        public Vector3 ToVector(Vec3 point) => ground == GroundPlane.XZ
            ? new Vector3((float)point.X, (float)point.Z, (float)point.Y)
            : new Vector3((float)point.X, (float)point.Y, (float)point.Z);

        /// <summary>A tree's point on the ground, at a height of 0.</summary>
        public Vector3 ToVector(Vec2 point) => ToVector(new Vec3(point.X, point.Y, 0));

        /// <summary>Unity's point in the trees' axes.</summary>
        public Vec3 ToVec3(Vector3 point) =>
            ground == GroundPlane.XZ ? new Vec3(point.x, point.z, point.y) : new Vec3(point.x, point.y, point.z);

        /// <summary>Unity's point in the trees' axes, without its height.</summary>
        public Vec2 ToVec2(Vector3 point) => new(point.x, ToVec3(point).Y);

        /// <summary>The same key, read and written as an object of this world. Make it once, and keep it.</summary>
        public Key<GameObject?> AsObject(Key<Entity> key) => key.As(ObjectOf, EntityOf);

        /// <summary>The same key, read and written as Unity's vector. Make it once, and keep it.</summary>
        public Key<Vector3> AsVector(Key<Vec3> key) => key.As<Vector3>(ToVector, ToVec3);

        /// <inheritdoc cref="AsVector(Key{Vec3})"/>
        public Key<Vector3> AsVector(Key<Vec2> key) => key.As<Vector3>(ToVector, ToVec2);

        /// <summary>Where an object is, for <c>distance</c> and the like. An inactive one is nowhere.</summary>
        protected virtual Vector3? PositionOf(GameObject thing) =>
            thing.activeInHierarchy ? thing.transform.position : null;

        /// <summary>Whether nothing blocks the line between two points, for <c>visible</c>.</summary>
        protected virtual bool IsClear(Vector3 from, Vector3 to) => ground == GroundPlane.XZ
            ? !Physics.Linecast(from, to, walls, QueryTriggerInteraction.Ignore)
            : Physics2D.Linecast(from, to, walls).collider == null;

        private Vec3? Locate(Entity entity) =>
            ObjectOf(entity) is { } thing && PositionOf(thing) is { } position ? ToVec3(position) : null;
    }
}
