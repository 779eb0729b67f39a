using System.Runtime.CompilerServices;

[assembly: InternalsVisibleTo("Espalier.Unity.Editor")]
