#nullable enable

namespace Espalier
{
    /// <summary>
    /// A service that works out expressions, in which <c>dt</c> is the time since it last ran. It keeps that clock
    /// whether or not they ask, so that a tuned expression needs no other layout.
    /// </summary>
    internal abstract class Evaluating : Node
    {
        protected Evaluating() => Keep("ran", Form.Number);

        public sealed override void Enter(Run run) => run.State(this).Number = run.Clock;

        public sealed override void Serve(Run run)
        {
            run.LastRun = run.State(this).Number;
            Work(run);
            run.LastRun = null;
            Enter(run);
        }

        protected abstract void Work(Run run);
    }

    internal sealed class UpdateKey : Evaluating
    {
        private readonly Slot key;
        private readonly Expression expression;

        public UpdateKey(Site site)
        {
            key = site.Key("key");
            expression = site.Code(site["expression"], Allowed.Draws, key);
        }

        protected override void Work(Run run) => run.Put(key, run.Evaluate(expression));
    }

    internal sealed class KeepBest : Evaluating
    {
        private readonly Best best;

        public KeepBest(Site site) => best = new Best(site);

        protected override void Work(Run run) => best.Write(run);
    }
}
