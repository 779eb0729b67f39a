#nullable enable
using System;
using System.IO;
using UnityEditor;

namespace Espalier
{
    /// <summary>An item in the world component's menu, which describes the game's nodes to the Espalier app.</summary>
    internal static class NodeTypesMenu
    {
        private const string Ending = ".nodes.json";

        [MenuItem("CONTEXT/EspalierWorld/Write Node Types...")]
        internal static void Write(MenuCommand command)
        {
            string json = ((EspalierWorld)command.context).MakeCode().ToNodesJson();
            string path = EditorUtility.SaveFilePanel("Write into the Espalier project", "", $"game{Ending}", "json");
            if (path == "") return;
            if (!path.EndsWith(Ending, StringComparison.Ordinal))
            {
                EditorUtility.DisplayDialog("Nothing was written", $"The file's name must end in {Ending}.", "OK");
                return;
            }
            File.WriteAllText(path, json);
            AssetDatabase.Refresh();
        }
    }
}
