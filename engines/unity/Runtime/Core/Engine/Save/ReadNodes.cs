#nullable enable
using System.Collections.Generic;
using System.Linq;

namespace Espalier
{
    /// <summary>
    /// Fills one of an agent's instances, and those under it. It goes down from the top, so that nodes can only be left
    /// running as the engine itself might have left them. The agent's keys must be in place.
    /// </summary>
    internal sealed class InstanceReader
    {
        private readonly Run run;
        private readonly Addresses addresses;
        private readonly List<(FoundTree Found, Data Saved)> unread;
        private readonly FoundTree found;
        private readonly Data saved;
        private int reached;

        private InstanceReader(Run run, Addresses addresses, List<(FoundTree, Data)> unread, int place)
        {
            (this.run, this.addresses, this.unread) = (run, addresses, unread);
            (found, saved) = unread[place];
            unread.RemoveAt(place);
        }

        /// <summary>
        /// Reads the instance at this place into the one in hand. It takes from the list each that it reads.
        /// </summary>
        public static void Read(Run run, Addresses addresses, List<(FoundTree, Data)> unread, int place) =>
            new InstanceReader(run, addresses, unread, place).ReadInstance();

        private void ReadInstance()
        {
            if (run.Tree.Top is { } top) ReadRunning(top);
            if (reached > 0) ReadObservers(run.Tree.Top!);
            var running = saved["running"];
            running.Must(reached == (running.Exists ? running.Map().Names.Count : 0), "nodes that can run together");
            foreach (var node in run.Tree.Nodes.Where(it => it.RemembersLast || (it.IsCondition && it.Size > 0)))
            {
                var kept = Find("lasting", node);
                if (kept.Exists && node.IsCondition) run.ReadFields(node, kept);
                else if (kept.Maybe("last").Exists)
                {
                    run.At(node.LastAt).Whole = kept["last"].Index(node.Children.Length) + 1;
                }
            }
        }

        private Data Find(string list, Node node) => saved[list].Maybe(addresses.Of(node));

        private void ReadObservers(Node top)
        {
            foreach (var node in top.Observers)
            {
                var state = Find("observers", node);
                if (node.AnswerAt != Node.Nowhere) run.At(node.AnswerAt).Flag = state.Maybe("passed").Flag();
                if (node.WaitAt != Node.Nowhere) run.At(node.WaitAt).Flag = state.Maybe("waits").Flag();
                if (state.Maybe("retest").Flag() || found.Retests.Contains(node))
                {
                    (run.Record.Retests ??= new List<Node>()).Add(node);
                }
            }
        }

        private void ReadRunning(Node node)
        {
            while (node.IsCondition) node = node.Child;
            var state = Find("running", node);
            if (!state.Exists) return;
            bool entersAgain = node.IsLatent || (node.Operation == null && !state["vars"].Exists);
            run.At(node.FlagAt).Flags = entersAgain ? NodeFlags.IsRunning | NodeFlags.EntersAgain : NodeFlags.IsRunning;
            ReadState(node, state);
            foreach (var service in node.Services) ReadState(service, Find("running", service));
            foreach (var child in node.Children) ReadObservers(child);
            if (node.CurrentAt == Node.Nowhere)
            {
                foreach (var child in node.Children) ReadRunning(child);
            }
            else
            {
                run.Current(node) = state["child"].Exists ? state["child"].Index(node.Children.Length) : 0;
                ReadRunning(node.Children[run.Current(node)]);
            }
            if (node.Nests) ReadNested(node);
        }

        private void ReadState(Node node, Data state)
        {
            reached++;
            run.ReadFields(node, state);
            foreach (var binding in node.Bindings) run.At(binding.At).Number = state["bound"][binding.Name].AnyNumber();
            if (node.IsService) run.At(node.NextRunAt).Number = state["next"].AnyNumber();
            if (node.Timing is ({ Binding: null } length, int dueAt) && state["seconds"].Exists)
            {
                run.At(dueAt).Number += length.Constant - state["seconds"].Number();
            }
        }

        private void ReadNested(Node caller)
        {
            int place = unread.FindIndex(it => it.Found.Tree!.Caller == caller);
            if (place < 0) return;
            var tree = unread[place].Found.Tree!;
            foreach (var key in tree.Keys.Where(it => it.IsOpen))
            {
                if (run.Reach(key).Typed.IsSameAs(key.Typed) || !key.Type.IsTyped()) continue;
                throw unread[place].Saved.Refusal($"of an agent with the key \"{key.Name}\"");
            }
            using (run.Within(run.AddInstance(caller, tree))) Read(run, addresses, unread, place);
        }
    }
}
