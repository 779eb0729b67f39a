// The game's code as nodes. Whatever that code throws fails its node, and no more.
#nullable enable
using System;

namespace Espalier
{
    /// <summary>Its state begins with the game's own numbers.</summary>
    internal abstract class GameBehaviour : Node
    {
        protected GameBehaviour(Site site) => (Variables, Size) = (site.Variables.ToArray(), site.Variables.Count);

        protected static Status RefuseAnswer(Run run, Status answer) =>
            run.Fault($"{run.Node!.Type} answered {(int)answer}, which is no status.");

        protected void ResetVariables(Run run)
        {
            for (int i = 0; i < Variables.Length; i++) run.State(this, i).Number = Variables[i].Start;
        }
    }

    internal sealed class GameTask : GameBehaviour
    {
        private readonly TaskNode code;

        public GameTask(Site site, TaskNode code) : base(site) => this.code = code;

        public override void Enter(Run run)
        {
            ResetVariables(run);
            try
            {
                code.Enter(new Call(run));
            }
            catch (Exception thrown)
            {
                run.Blame(thrown);
                run.HasFailedEntry = true;
            }
        }

        public override Status Tick(Run run)
        {
            if (run.HasFailedEntry)
            {
                run.HasFailedEntry = false;
                return Status.Failure;
            }
            try
            {
                var answer = code.Tick(new Call(run));
                return answer is >= Status.Running and <= Status.Failure ? answer : RefuseAnswer(run, answer);
            }
            catch (Exception thrown)
            {
                return run.Blame(thrown);
            }
        }

        public override void Exit(Run run, Ending ending)
        {
            try
            {
                code.Exit(new Call(run), ending);
            }
            catch (Exception thrown)
            {
                run.Blame(thrown);
            }
        }
    }

    /// <summary>
    /// After its numbers, if it has any, comes a cell that says that they have had their starting values.
    /// </summary>
    internal sealed class GameCondition : GameBehaviour
    {
        private readonly ConditionNode code;

        public GameCondition(Site site, ConditionNode code) : base(site)
        {
            this.code = code;
            if (Size > 0) Size++;
        }

        public override bool Test(Run run)
        {
            if (Size > 0 && !run.State(this, Variables.Length).Flag)
            {
                run.State(this, Variables.Length).Flag = true;
                ResetVariables(run);
            }
            try
            {
                return code.Test(new Call(run));
            }
            catch (Exception thrown)
            {
                run.Blame(thrown);
                // It refuses, whether or not it is inverted.
                return Invert;
            }
        }
    }

    internal sealed class GameService : GameBehaviour
    {
        private readonly ServiceNode code;
        private readonly int ran;

        public GameService(Site site, ServiceNode code) : base(site) =>
            (this.code, ran) = (code, Keep("ran", Form.Number));

        public override void Enter(Run run)
        {
            ResetVariables(run);
            run.State(this, ran).Number = run.Clock;
            try
            {
                code.Enter(new Call(run));
            }
            catch (Exception thrown)
            {
                run.Blame(thrown);
            }
        }

        public override void Serve(Run run)
        {
            try
            {
                code.Run(new Call(run), run.Clock - run.State(this, ran).Number);
            }
            catch (Exception thrown)
            {
                run.Blame(thrown);
            }
            run.State(this, ran).Number = run.Clock;
        }

        public override void Exit(Run run, Ending ending)
        {
            try
            {
                code.Exit(new Call(run), ending);
            }
            catch (Exception thrown)
            {
                run.Blame(thrown);
            }
        }
    }
}
