#nullable enable
using System;
using System.IO;
using UnityEditor;
using UnityEditor.AssetImporters;
using UnityEngine;

namespace Espalier
{
    [ScriptedImporter(1, "pack")]
    internal sealed class PackImporter : ScriptedImporter
    {
        /// <summary>A damaged file still makes an asset, so that scenes keep their references to it.</summary>
        public override void OnImportAsset(AssetImportContext ctx)
        {
            var pack = EspalierPack.From(File.ReadAllBytes(ctx.assetPath));
            ctx.AddObjectToAsset("pack", pack);
            ctx.SetMainObject(pack);
            try
            {
                Pack.ListTrees(pack.Bytes);
            }
            catch (EspalierException refusal)
            {
                ctx.LogImportError($"Espalier, in {ctx.assetPath}: {refusal.Message}");
            }
        }
    }

    /// <summary>Hands a pack that has been imported again to the inspector, and to the worlds that play it.</summary>
    internal sealed class PackReloader : AssetPostprocessor
    {
        internal static void OnPostprocessAllAssets(
            string[] importedAssets, string[] deletedAssets, string[] movedAssets, string[] movedFromAssetPaths)
        {
            PickedDrawer.ForgetPacks();
            if (!Application.isPlaying) return;
            foreach (string path in importedAssets)
            {
                if (!path.EndsWith(".pack", StringComparison.OrdinalIgnoreCase)) continue;
                var pack = AssetDatabase.LoadAssetAtPath<EspalierPack>(path);
                if (pack == null) continue;
                foreach (var world in Resources.FindObjectsOfTypeAll<EspalierWorld>())
                {
                    // The earlier import's object compares equal to this one, but may hold the old bytes.
                    if (!world.isActiveAndEnabled || world.pack != pack) continue;
                    world.pack = pack;
                    world.Reload();
                }
            }
        }
    }
}
