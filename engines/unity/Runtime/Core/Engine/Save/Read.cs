#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace Espalier
{
    /// <summary>Builds a saved world in an empty one, so that a refusal leaves the game's own as it was.</summary>
    internal sealed class SaveReader
    {
        private readonly Engine engine, draft;
        private readonly Addresses addresses = new();
        private readonly List<FoundTree> trees = new();
        private readonly SavedKeys keys;
        private readonly List<Agent> tuned = new(), swapped = new(), missing = new();
        /// <summary>What reaches other members of a squad, and so waits until all are there.</summary>
        private readonly List<(Record Record, Action<Run> Conclude)> afterwards = new();

        private SaveReader(Engine engine, Data save)
        {
            this.engine = engine;
            draft = new Engine(engine.Pack)
            {
                Seed = (uint)save["seed"].Whole(1L << 32),
                Steps = save["steps"].Whole(1L << 53),
                Time = save["time"].Number(),
                FirstSlot = save["turn"].Index(Roster.MaxSlots + 1),
                Roster = RosterOf(save),
            };
            keys = new SavedKeys(save["keys"]);
            foreach (var tree in save["trees"].List())
            {
                trees.Add(new FoundTree(tree, engine.Pack.Edition, trees, addresses));
            }
            foreach (var agent in save["agents"].List()) ReadAgent(agent);
            foreach (var (record, conclude) in afterwards)
            {
                using var run = draft.Visit(record);
                conclude(run);
            }
        }

        public static Changes Load(Engine engine, byte[] bytes)
        {
            SaveReader reader;
            try
            {
                reader = new SaveReader(engine, SealedFile.Open(bytes, "save"));
            }
            catch (DamageException damage)
            {
                throw damage.IsNewer
                    ? new EspalierException("newer-save",
                        $"The save is too new. {damage.Message} Load it with the version of the game that saved it.")
                    : new EspalierException("damaged-save",
                        $"The save is damaged. {damage.Message} Load an earlier one, and store saves as binary.");
            }
            engine.Replace(reader.draft);
            return new Changes(reader.tuned, reader.swapped, reader.missing);
        }

        /// <summary>Every slot, with the free ones in their order.</summary>
        private static Roster RosterOf(Data save)
        {
            var agents = save["agents"].List(Roster.MaxSlots);
            var free = save["free"].List(Roster.MaxSlots - agents.Length);
            var roster = new Roster(agents.Length + free.Length);
            var taken = new HashSet<int>();
            foreach (var id in agents.Select(it => it["id"]).Concat(free))
            {
                int slot = Roster.SlotOf(id.Index(Roster.MaxIds));
                id.Must(slot < roster.Slots && taken.Add(slot), "the only one in its slot, with no slot left out");
            }
            foreach (var id in free) roster.Free.Enqueue(id.Index(Roster.MaxIds));
            return roster;
        }

        private FoundTree TreeAt(Data place) => trees[place.Index(trees.Count)];

        private Record RecordOf(Data agent, FoundTree own)
        {
            var record = draft.Roster.Put(agent["id"].Index(Roster.MaxIds), own.Tree!);
            record.Entity = (int)agent["entity"].Whole(1L << 31);
            record.Random = (uint)agent["random"].Whole(1L << 32);
            record.Clock = agent["clock"].Number();
            record.Interval = agent["interval"].NumberOr(0);
            record.LastTurn = agent["lastTurn"].NumberOr(draft.Time);
            record.Presets = own.Presets;
            agent["interval"].Must(record.Interval >= 0, "0 or more");
            agent["lastTurn"].Must(record.LastTurn <= draft.Time, "no later than the world's time");
            record.Mark(Phase.Paused, agent["paused"].Flag());
            // One that a budget has left behind is owed time, as after an interval.
            record.Mark(Phase.Paced, record.Is(Phase.Paused) || record.Interval > 0 || record.LastTurn < draft.Time);
            return record;
        }

        private void ReadAgent(Data agent)
        {
            var instances = agent["instances"].List().Select(it => (Found: TreeAt(it["tree"]), it)).ToList();
            agent["instances"].Must(
                instances.Count > 0 && !instances[0].Found.IsNested, "a list that begins with the agent's own tree");
            var own = instances[0].Found;
            using var run = draft.Visit(RecordOf(agent, own));
            run.Equip(own.Tree!);
            if (instances.TrueForAll(it => it.Found.Fits)) CarryOn(run, agent, own, instances);
            else StartOver(run, agent, own);
            if (agent["squad"].TextOrNull() is not { } squad) return;
            agent["squad"].Must(squad != "", "a name");
            run.JoinSquad(squad);
        }

        private void CarryOn(Run run, Data agent, FoundTree own, List<(FoundTree, Data)> instances)
        {
            keys.Restore(run, agent);
            InstanceReader.Read(run, addresses, instances, 0);
            agent["instances"].Must(instances.Count == 0, "each run by a task of the one above it");
            if (agent["stopped"].Flag()) run.Record.Mark(Phase.Stopped, true);
            var entered = agent["entered"].ListOrNone().Select(TreeAt).Where(it => it.Fits).ToList();
            bool areOwn = entered.TrueForAll(it => it.IsNested && it.Tree!.Family == own.Tree!.Family);
            agent["entered"].Must(areOwn, "dynamic subtrees of the agent's own tree");
            run.Record.Entered = entered.ConvertAll(it => it.Tree!);
            var changed = entered.Prepend(own).Where(it => it.IsTuned).ToList();
            if (changed.Count == 0) return;
            tuned.Add(new Agent(engine, run.Record.Id));
            afterwards.Add((run.Record, it => changed.ForEach(tree => it.WriteStarts(tree.NewStarts))));
        }

        private void StartOver(Run run, Data agent, FoundTree own)
        {
            keys.Carry(run, agent);
            (own.IsMissing ? missing : swapped).Add(new Agent(engine, run.Record.Id));
            afterwards.Add((run.Record, RejoinSquad));

            void RejoinSquad(Run it)
            {
                if (it.Record.Squad == null) return;
                foreach (var (key, value, _) in keys.ValuesOf(agent))
                {
                    if (key.Role == KeyRole.Token && value != null) it.TouchTag(key);
                }
                it.AdoptKeys();
            }
        }
    }
}
