#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Espalier
{
    /// <summary>
    /// A menu of trees, or of the chosen tree's presets. They are those of the agent's world, or else of all the
    /// project's packs, since a prefab has no world.
    /// </summary>
    [CustomPropertyDrawer(typeof(PickedAttribute))]
    internal sealed class PickedDrawer : PropertyDrawer
    {
        /// <summary>To read a pack is too slow for each repaint.</summary>
        private static readonly Dictionary<string, KeyValuePair<string, IReadOnlyList<string>>[]> TreesByPath = new();

        public override void OnGUI(Rect position, SerializedProperty property, GUIContent label)
        {
            var agent = (EspalierAgent)property.serializedObject.targetObject;
            var trees = TreesIn(agent.world != null ? AssetDatabase.GetAssetPath(agent.world.pack) : "");
            var offered = ((PickedAttribute)attribute).From == Choices.Trees
                ? trees.Select(it => it.Key)
                : trees.Where(it => it.Key == agent.tree).SelectMany(it => it.Value);
            var names = offered.Distinct().OrderBy(it => it, StringComparer.Ordinal).ToList();
            var shown = names.ConvertAll(it => new GUIContent(it));
            string current = property.stringValue;
            if (!names.Contains(current))
            {
                names.Insert(0, current);
                shown.Insert(0, new GUIContent(current == "" ? "None" : $"{current} (missing)"));
            }

            label = EditorGUI.BeginProperty(position, label, property);
            EditorGUI.BeginChangeCheck();
            int picked = EditorGUI.Popup(position, label, names.IndexOf(current), shown.ToArray());
            if (EditorGUI.EndChangeCheck()) property.stringValue = names[picked];
            EditorGUI.EndProperty();
        }

        internal static void ForgetPacks() => TreesByPath.Clear();

        /// <summary>The empty path stands for all packs.</summary>
        private static KeyValuePair<string, IReadOnlyList<string>>[] TreesIn(string path)
        {
            if (TreesByPath.TryGetValue(path, out var known)) return known;
            if (path == "")
            {
                return TreesByPath[path] = AssetDatabase.FindAssets($"t:{nameof(EspalierPack)}")
                    .Select(guid => AssetDatabase.GUIDToAssetPath(guid))
                    .Where(it => it != "").SelectMany(TreesIn).ToArray();
            }
            var trees = Array.Empty<KeyValuePair<string, IReadOnlyList<string>>>();
            try
            {
                var pack = AssetDatabase.LoadAssetAtPath<EspalierPack>(path);
                if (pack != null) trees = Pack.ListTrees(pack.Bytes).ToArray();
            }
            catch (EspalierException)
            {
                // The importer has said what is wrong with it.
            }
            return TreesByPath[path] = trees;
        }
    }
}
