#nullable enable

namespace Espalier
{
    /// <summary>What Pick Best and Keep Best share.</summary>
    internal sealed class Best
    {
        private readonly Slot list, into;
        private readonly Expression? filter;
        private readonly Factors factors;

        public Best(Site site)
        {
            list = site.Key("list", KeyTypes.IsList);
            (into, filter) = (site.Into(list), site.OptionalCode("where", Allowed.Item));
            factors = new Factors(site, site["scores"], Allowed.Item);
        }

        public int Count(Run run) => run.Fetch(list).Count;

        /// <summary>Writes the best item, or unsets the key and gives false.</summary>
        public bool Write(Run run)
        {
            var scoring = run.IsTraced ? new Scoring() : null;
            var (best, bestScore, bestItem) = (Node.Nowhere, 0.0, default(Operand));
            for (int i = 0; i < Count(run); i++)
            {
                var told = scoring?.Next();
                run.Item = run.Fetch(list)[i];
                bool isOut = filter != null && !run.Holds(filter);
                double score = isOut ? 0 : factors.Apply(run, 1, told);
                if (told != null) (told.Score, told.Weight, told.IsOut) = (score, 1, isOut);
                if (score > bestScore) (best, bestScore, bestItem) = (i, score, run.Item);
            }
            scoring?.Trace(run, run.Node!, Node.Nowhere, best);
            if (best == Node.Nowhere) run.Unset(into);
            else run.Put(into, bestItem);
            return best != Node.Nowhere;
        }
    }
}
