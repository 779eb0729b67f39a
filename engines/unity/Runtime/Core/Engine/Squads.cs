#nullable enable
using System.Collections.Generic;

namespace Espalier
{
    /// <summary>It exists for as long as it has a member.</summary>
    internal sealed class Squad
    {
        public Squad(string name) => Name = name;

        public string Name { get; }
        /// <summary>In the order in which they step.</summary>
        public List<Record> Members { get; } = new();
        /// <summary>How many members hold each tag.</summary>
        public Dictionary<KeyName, int> Holders { get; } = new();

        public int HoldersOf(Slot tag) => Holders.TryGetValue(tag.Id, out int count) ? count : 0;

        public void CountHolder(Slot tag, int change) => Holders[tag.Id] = HoldersOf(tag) + change;
    }

    /// <summary>
    /// Each member keeps its own copy of a squad key, so reading one costs what any key does. A change is copied to the
    /// others at once. A tag is a key that counts the agent's running Tokens, and is unset with none.
    /// </summary>
    internal static class Squads
    {
        private static readonly List<Record> Nobody = new();

        /// <summary>Makes a change to one of the agent's squad keys for the other members too.</summary>
        public static void ShareKey(this Run run, Slot key)
        {
            foreach (var record in run.Members())
            {
                using var member = run.Engine.Visit(record);
                if (record != run.Record && member.Counterpart(key) is { } theirs) Copy(run, key, member, theirs);
            }
        }

        /// <summary>Gives one of the agent's squad keys the squad's value, if another member has that key.</summary>
        public static void AdoptKey(this Run run, Slot key)
        {
            foreach (var record in run.Members())
            {
                using var member = run.Engine.Visit(record);
                if (record == run.Record || member.Counterpart(key) is not { } theirs) continue;
                Copy(member, theirs, run, key);
                return;
            }
        }

        public static void AdoptKeys(this Run run)
        {
            foreach (var key in run.KeysHeld())
            {
                if (key.IsSquad) run.AdoptKey(key);
            }
        }

        /// <summary>Makes it a member with the holds that it has, and tells nobody.</summary>
        public static void JoinSquad(this Run run, string name)
        {
            if (!run.Engine.Squads.TryGetValue(name, out var squad)) run.Engine.Squads[name] = squad = new Squad(name);
            run.Record.AddInOrder(squad.Members);
            run.Record.Squad = squad;
            run.CountHolds(squad, 1);
        }

        /// <summary>Undoes <c>JoinSquad</c>.</summary>
        public static void LeaveSquad(this Run run)
        {
            if (run.Record.Squad is not { } squad) return;
            run.CountHolds(squad, -1);
            run.Record.Squad = null;
            squad.Members.Remove(run.Record);
            if (squad.Members.Count == 0) run.Engine.Squads.Remove(squad.Name);
        }

        /// <summary>Moves the agent to a squad, or with null out of its own, with its keys and its holds.</summary>
        public static void ChangeSquad(this Run run, string? name)
        {
            if (run.Record.Squad?.Name != name)
            {
                run.TouchTags();
                run.LeaveSquad();
                if (name != null) run.JoinSquad(name);
                run.TouchTags();
                run.AdoptKeys();
            }
            foreach (var watcher in run.Engine.Watchers) watcher.ChangedSquad(run.Record);
        }

        /// <summary>Counts a tag as changed for the agent and its whole squad.</summary>
        public static void TouchTag(this Run run, Slot tag)
        {
            if (run.Counterpart(tag) is { } own) run.Touch(own);
            foreach (var record in run.Members())
            {
                using var member = run.Engine.Visit(record);
                if (member.Counterpart(tag) is { } theirs) member.Touch(theirs);
            }
        }

        /// <summary>A Token is entered (1) or exited (-1).</summary>
        public static void ChangeHold(this Run run, Slot tag, int change)
        {
            bool wasHeld = run.IsSet(tag);
            double count = run.NumberIn(tag) + change;
            run.Reset(tag, count == 0 ? null : new Operand(count));
            if (run.IsSet(tag) != wasHeld) run.Record.Squad?.CountHolder(tag, wasHeld ? -1 : 1);
            run.TouchTag(tag);
        }

        public static int OtherHolders(this Run run, Slot tag) =>
            run.Record.Squad is { } squad ? squad.HoldersOf(tag) - (run.IsSet(tag) ? 1 : 0) : 0;

        /// <summary>Their ids, for a debugger.</summary>
        public static List<int> OtherHoldersOf(this Run run, Slot tag)
        {
            var ids = new List<int>();
            foreach (var record in run.Members())
            {
                using var member = run.Engine.Visit(record);
                if (record != run.Record && member.Counterpart(tag) is { } theirs && member.IsSet(theirs))
                {
                    ids.Add(record.Id);
                }
            }
            return ids;
        }

        private static List<Record> Members(this Run run) => run.Record.Squad?.Members ?? Nobody;

        /// <summary>Members may run different trees, which lay their keys out differently.</summary>
        private static Slot? Counterpart(this Run member, Slot key) =>
            member.HeldKey(key.Id) is { } theirs &&
            (key.Role == KeyRole.Token || (theirs.IsSquad && theirs.Typed.IsSameAs(key.Typed))) ? theirs : null;

        private static void Copy(Run from, Slot key, Run to, Slot theirs)
        {
            to.IsAlone = true;
            if (from.IsSet(key)) to.Put(theirs, from.Fetch(key));
            else to.Unset(theirs);
            to.IsAlone = false;
        }

        private static void CountHolds(this Run run, Squad squad, int change)
        {
            foreach (var key in run.KeysHeld())
            {
                if (key.Role == KeyRole.Token && run.IsSet(key)) squad.CountHolder(key, change);
            }
        }

        /// <summary>
        /// All its own tags change, since it will be counting other holders. Those that it holds change for the squad.
        /// </summary>
        private static void TouchTags(this Run run)
        {
            foreach (var key in run.KeysHeld())
            {
                if (key.Role != KeyRole.Token) continue;
                if (run.IsSet(key)) run.TouchTag(key);
                else run.Touch(key);
            }
        }
    }
}
