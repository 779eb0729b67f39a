// Stands in for as much of UnityEditor as the package uses, with the signatures of Unity's reference.
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using Object = UnityEngine.Object;

namespace UnityEditor
{
    /// <summary>Unity has no such class. The tests play the editor's and the user's parts through it.</summary>
    public static class EditorStandIn
    {
        public static readonly Dictionary<string, Object> Assets = new();
        /// <summary>
        /// Is shown a menu's items and its chosen one. It gives the place that the user picks, if any.
        /// </summary>
        public static Func<string[], int, int?> Pick;
        /// <summary>What the user answers to a dialog for saving.</summary>
        public static string PathToSave;
    }

    public sealed class AssetDatabase
    {
        public static T LoadAssetAtPath<T>(string assetPath) where T : Object =>
            EditorStandIn.Assets.GetValueOrDefault(assetPath) as T;
        public static string GetAssetPath(Object assetObject) =>
            EditorStandIn.Assets.FirstOrDefault(it => it.Value == assetObject).Key ?? "";
        public static string[] FindAssets(string filter) =>
            EditorStandIn.Assets.Where(it => filter == $"t:{it.Value.GetType().Name}")
                .Select(it => $"guid {it.Key}").ToArray();
        public static string GUIDToAssetPath(string guid) => guid["guid ".Length..];
        public static void Refresh() { }
    }

    public class AssetPostprocessor { }

    public class EditorUtility
    {
        public static string SaveFilePanel(string title, string directory, string defaultName, string extension) =>
            EditorStandIn.PathToSave;

        public static bool DisplayDialog(string title, string message, string ok)
        {
            StandIn.Console.Add($"{title}: {message}");
            return true;
        }
    }

    public sealed class EditorGUI
    {
        private static bool hasChanged;

        public static GUIContent BeginProperty(Rect totalPosition, GUIContent label, SerializedProperty property) =>
            label;
        public static void EndProperty() { }
        public static void BeginChangeCheck() => hasChanged = false;
        public static bool EndChangeCheck() => hasChanged;

        public static int Popup(Rect position, GUIContent label, int selectedIndex, GUIContent[] displayedOptions)
        {
            int? picked = EditorStandIn.Pick(Array.ConvertAll(displayedOptions, it => it.text), selectedIndex);
            hasChanged = picked != null;
            return picked ?? selectedIndex;
        }
    }

    public class SerializedObject
    {
        public SerializedObject(Object obj) => targetObject = obj;

        public Object targetObject { get; }
    }

    public class SerializedProperty
    {
        public SerializedObject serializedObject { get; set; }
        public string stringValue { get; set; }
    }

    public abstract class PropertyDrawer
    {
        public PropertyAttribute attribute { get; set; }

        public virtual void OnGUI(Rect position, SerializedProperty property, GUIContent label) { }
    }

    public sealed class MenuCommand
    {
        public Object context;

        public MenuCommand(Object inContext) => context = inContext;
    }

    public sealed class MenuItem : Attribute { public MenuItem(string itemName) { } }
    public sealed class CustomPropertyDrawer : Attribute { public CustomPropertyDrawer(Type type) { } }
}

namespace UnityEditor.AssetImporters
{
    public class AssetImportContext
    {
        public string assetPath { get; set; }
        public Object mainObject { get; private set; }

        public void AddObjectToAsset(string identifier, Object obj) { }
        public void SetMainObject(Object obj) => mainObject = obj;
        public void LogImportError(string msg, Object obj = null) => Debug.LogError(msg, obj);
    }

    public abstract class ScriptedImporter
    {
        public abstract void OnImportAsset(AssetImportContext ctx);
    }

    public class ScriptedImporterAttribute : Attribute { public ScriptedImporterAttribute(int version, string ext) { } }
}
