#nullable enable
using System;
using UnityEngine;

namespace Espalier
{
    // The link to the debugger. Its fields are in every build, since Unity needs the same serialized fields in all.
    public partial class EspalierWorld
    {
        [Header("Debugger")]
        [Tooltip("Dials the Espalier app on this computer, in the editor and in development builds.")]
        public bool link = true;
        [Tooltip("The one on which the app listens.")]
        public ushort port = 7439;
        [Tooltip("The first step waits up to so many seconds for the app, so that a breakpoint can hit on it."), Min(0)]
        public float wait;
        [Tooltip("Each agent keeps so many of its latest events, so that one picked late has a past. Try 200."), Min(0)]
        public int past;
        [Tooltip("Objects that run no tree, such as the player, which the debugger offers as a key's value.")]
        public GameObject[] bystanders = Array.Empty<GameObject>();

#if ESPALIER_LINK || UNITY_EDITOR || DEVELOPMENT_BUILD
        private Link? openLink;

        /// <summary>Whether the debugger holds the AI. A game may want to freeze the rest as well.</summary>
        public bool IsHeld => openLink?.IsHeld ?? false;

        partial void OpenLink(World world)
        {
            // A page in a browser has no sockets.
            if (!link || Application.platform == RuntimePlatform.WebGLPlayer) return;
            if (port == 0)
            {
                Complain("The link's port must be from 1 to 65535.", this);
                return;
            }
            openLink = new Link(world, new LinkOptions
            {
                Name = Application.productName,
                Port = port,
                Wait = wait,
                Past = past,
                NameOf = entity => ObjectOf(entity)?.name,
                Bystanders = () => Array.ConvertAll(bystanders, EntityOf),
            });
        }

        partial void PollLink() => openLink?.Poll();

        partial void ForgetLink() => openLink = null;
#else
        /// <summary>Always false, since this build has no link.</summary>
        public bool IsHeld => false;
#endif
    }
}
