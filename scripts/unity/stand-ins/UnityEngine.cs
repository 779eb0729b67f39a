// Stands in for as much of UnityEngine as the package and its tests use, with the signatures of Unity's reference.
// It acts only on what Unity documents: OnEnable and OnDisable, and that a destroyed object equals null.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace UnityEngine
{
    /// <summary>Unity has no such class. The tests play the engine's part through it.</summary>
    public static class StandIn
    {
        public static readonly List<Object> Objects = new();
        public static readonly List<string> Console = new();
        /// <summary>Told the ends and the layers of each line cast. It says whether the line is blocked.</summary>
        public static Func<string, bool> Blocks = _ => false;

        public static void Send(object target, string message)
        {
            const BindingFlags any = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;
            target.GetType().GetMethod(message, any)?.Invoke(target, null);
        }
    }

    public class Object
    {
        private static int count;
        private string label = "";
        private bool isDestroyed;

        public Object() => StandIn.Objects.Add(this);

        /// <summary>Unity keeps this to itself. Each import of one asset has the same.</summary>
        public int StandInId { get; set; } = ++count;

        public string name
        {
            get => Alive(this is Component part ? part.gameObject.name : label);
            set => label = value;
        }

        public static bool operator ==(Object x, Object y) =>
            x is null || y is null ? (x ?? y)?.isDestroyed ?? true : x.StandInId == y.StandInId;
        public static bool operator !=(Object x, Object y) => !(x == y);
        public override bool Equals(object other) => this == other as Object;
        public override int GetHashCode() => StandInId;

        public static T FindAnyObjectByType<T>() where T : Object =>
            StandIn.Objects.OfType<T>()
                .FirstOrDefault(it => it is not Component part || part.gameObject.activeInHierarchy);

        public static void DestroyImmediate(Object obj)
        {
            var thing = (GameObject)obj;
            thing.SetActive(false);
            foreach (var each in thing.Parts.Append<Object>(thing))
            {
                each.isDestroyed = true;
                StandIn.Objects.Remove(each);
            }
        }

        internal T Alive<T>(T value) =>
            isDestroyed ? throw new InvalidOperationException("It has been destroyed.") : value;
    }

    public sealed class GameObject : Object
    {
        internal readonly List<Component> Parts = new();
        private bool isActive = true;

        public GameObject(string name) => (this.name, _) = (name, AddComponent<Transform>());

        public bool activeInHierarchy => Alive(isActive);
        public Transform transform => Alive((Transform)Parts[0]);

        public static GameObject CreatePrimitive(PrimitiveType type) => new(type.ToString());

        public T AddComponent<T>() where T : Component
        {
            var part = Activator.CreateInstance<T>();
            part.Owner = this;
            Parts.Add(part);
            if (isActive) StandIn.Send(part, "OnEnable");
            return part;
        }

        public bool TryGetComponent<T>(out T component) =>
            (component = Alive(Parts).OfType<T>().FirstOrDefault()) != null;

        public void SetActive(bool value)
        {
            if (isActive == value) return;
            isActive = value;
            foreach (var part in Parts.ToArray()) StandIn.Send(part, value ? "OnEnable" : "OnDisable");
        }
    }

    public class Component : Object
    {
        internal GameObject Owner;

        public GameObject gameObject => Alive(Owner);

        /// <summary>No stand-in has a parent.</summary>
        public T GetComponentInParent<T>() => gameObject.TryGetComponent(out T found) ? found : default;
    }

    public class Transform : Component
    {
        public Vector3 position { get; set; }
    }

    public class Behaviour : Component
    {
        public bool isActiveAndEnabled => gameObject.activeInHierarchy;
    }

    public class MonoBehaviour : Behaviour { }

    public class ScriptableObject : Object
    {
        public static T CreateInstance<T>() where T : ScriptableObject => Activator.CreateInstance<T>();
    }

    public static class Resources
    {
        public static T[] FindObjectsOfTypeAll<T>() where T : Object => StandIn.Objects.OfType<T>().ToArray();
    }

    public struct Vector2
    {
        public float x, y;

        public static implicit operator Vector2(Vector3 v) => new() { x = v.x, y = v.y };
    }

    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);

        public static Vector3 MoveTowards(Vector3 current, Vector3 target, float maxDistanceDelta)
        {
            var (dx, dy, dz) = (target.x - current.x, target.y - current.y, target.z - current.z);
            float share = maxDistanceDelta / MathF.Sqrt(dx * dx + dy * dy + dz * dz);
            return share < 1 ? new(current.x + dx * share, current.y + dy * share, current.z + dz * share) : target;
        }

        public override string ToString() => $"{x} {y} {z}";
    }

    public struct Mathf
    {
        public static float Sin(float f) => MathF.Sin(f);
    }

    public struct LayerMask
    {
        public int value { get; set; }

        public static implicit operator int(LayerMask mask) => mask.value;
    }

    public class Physics
    {
        public static bool Linecast(
            Vector3 start, Vector3 end, int layerMask, QueryTriggerInteraction queryTriggerInteraction) =>
            StandIn.Blocks($"{start} to {end} in {layerMask}");
    }

    public class Physics2D
    {
        public static RaycastHit2D Linecast(Vector2 start, Vector2 end, int layerMask) =>
            new(StandIn.Blocks($"{start.x} {start.y} to {end.x} {end.y} in {layerMask}"));
    }

    public struct RaycastHit2D
    {
        internal RaycastHit2D(bool hits) => collider = hits ? new Collider2D() : null;

        public Collider2D collider { get; }
    }

    public class Collider2D : Behaviour { }

    /// <summary>Only the tests may set these, and those of <c>Application</c>.</summary>
    public class Time
    {
        public static float deltaTime { get; set; }
        public static float time { get; set; }
    }

    public class Application
    {
        public static bool isPlaying { get; set; }
        public static RuntimePlatform platform { get; set; }
        public static string productName => "Stand-in";
    }

    public class Debug
    {
        public static void Log(object message, Object context) => StandIn.Console.Add($"{message}");
        public static void LogWarning(object message, Object context) => StandIn.Console.Add($"Warning: {message}");
        public static void LogError(object message, Object context) => StandIn.Console.Add($"Error: {message}");
    }

    public class GUIContent
    {
        public GUIContent(string text) => this.text = text;

        public string text { get; }
    }

    public struct Rect { }
    public enum PrimitiveType { Sphere, Capsule }
    public enum QueryTriggerInteraction { Ignore }
    public enum RuntimePlatform { LinuxEditor, WebGLPlayer }

    public abstract class PropertyAttribute : Attribute { }
    public sealed class SerializeField : Attribute { }
    public sealed class HideInInspector : Attribute { }
    public sealed class DisallowMultipleComponent : Attribute { }
    public sealed class AddComponentMenu : Attribute { public AddComponentMenu(string menuName) { } }
    public class HeaderAttribute : PropertyAttribute { public HeaderAttribute(string header) { } }
    public class TooltipAttribute : PropertyAttribute { public TooltipAttribute(string tooltip) { } }
    public sealed class MinAttribute : PropertyAttribute { public MinAttribute(float min) { } }
}

namespace UnityEngine.Events
{
    public delegate void UnityAction<T0>(T0 arg0);

    public class UnityEvent<T0>
    {
        private UnityAction<T0> calls;

        public void AddListener(UnityAction<T0> call) => calls += call;
        public void Invoke(T0 arg0) => calls?.Invoke(arg0);
    }
}
