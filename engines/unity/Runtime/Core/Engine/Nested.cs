#nullable enable
using System.Collections.Generic;

namespace Espalier
{
    /// <summary>The instances of dynamic subtrees.</summary>
    internal static class Nested
    {
        /// <summary>Gives a task an instance of the tree at a normalised path, or reports why it cannot.</summary>
        public static void OpenNested(this Run run, Node caller, string path)
        {
            var linked = Linker.Nest(caller, path);
            if (linked.Tree is not { } inner)
            {
                run.Fault(linked.Problem!.Message, linked.Problem.InnerException);
                return;
            }
            foreach (var key in inner.Keys)
            {
                if (run.AsHeld(key) is not { } held) continue;
                if (key.IsOpen) run.Reach(key);
                if (!key.Type.IsTyped() || held.Typed.IsSameAs(key.Typed)) continue;
                run.Fault(Slot.ClashWords(key.Name, key.Typed, inner.Path, held, "on the blackboard"));
                return;
            }
            foreach (var key in inner.Keys)
            {
                if (key.IsOpen) run.BringIn(key);
            }
            var entered = run.Record.Entered ??= new List<Template>();
            if (!entered.Contains(inner)) entered.Add(inner);
            run.AddInstance(caller, inner);
        }

        public static Instance AddInstance(this Run run, Node caller, Template inner)
        {
            var instance = inner.Spares.Count > 0 ? inner.Spares.Pop() : new Instance(inner);
            instance.Reset(inner);
            run.ObjectOf(caller) = instance;
            return instance;
        }

        /// <summary>Aborts and frees the task's instance, if it has one.</summary>
        public static void CloseNested(this Run run, Node caller)
        {
            if (run.NestedIn(caller) is { } inner)
            {
                using (run.Within(inner)) run.Interrupt(inner.Tree.Top!, caller);
                foreach (var key in inner.Tree.Keys)
                {
                    if (key.IsPrivate) run.Drop(key);
                }
                run.ObjectOf(caller) = null;
                inner.Tree.Spares.Push(inner);
            }
            run.Node = caller;
        }

        private static void BringIn(this Run run, Slot key)
        {
            var own = run.Reach(key);
            if (!key.Type.IsTyped()) return;
            if (!own.Type.IsTyped())
            {
                run.TakeUp(key, key.Typed);
                if (key.IsPrivate) run.Reset(key, key.StartOperand);
                else if (key.StartOperand is { } start) run.Put(key, start);
            }
            if (!key.IsSquad || own.IsSquad) return;
            own.IsSquad = true;
            run.AdoptKey(own);
        }
    }
}
