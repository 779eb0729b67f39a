#nullable enable
using System;

namespace Espalier
{
    internal sealed class UtilitySelector : Node
    {
        private readonly Number period, commitment, retry;
        private readonly (Weight Weight, Factors Factors)[] options;
        private readonly int scored, failed, isOut;

        public UtilitySelector(Site site)
        {
            (period, commitment, retry) = (site.Number("interval"), site.Number("commitment"), site.Number("retry"));
            options = Array.ConvertAll(site.Children, it => (new Weight(site, it), new Factors(site, it["scores"])));
            IsPassive = true;
            scored = Keep("scored", Form.Number);
            failed = Keep("failed", Form.Number, options.Length);
            isOut = Keep("out", Form.Flag, options.Length);
        }

        public override Status Tick(Run run)
        {
            if (run.OnlyRunning(this) is not { } running) return EnterBest(run, Choose(run, Nowhere));
            if (run.Clock >= NextScoring(run) && !run.IsHeld(this))
            {
                for (int i = 0; i < options.Length; i++)
                {
                    double letIn = run.State(this, failed + i).Number + (run.Amount(retry) - Run.TimerSlack);
                    if (run.Clock >= letIn) run.State(this, isOut + i).Flag = false;
                }
                int best = Choose(run, run.Current(this));
                if (best != run.Current(this))
                {
                    run.Interrupt(running, this);
                    return EnterBest(run, best);
                }
            }
            return Resume(run, run.TickNode(running));
        }

        public override Status Resume(Run run, Status answer) =>
            GoesOn(run, answer) ? EnterBest(run, Choose(run, Nowhere)) : answer;

        public override void Restart(Run run) => Array.Clear(run.Instance.Cells, StateAt + isOut, options.Length);

        private double NextScoring(Run run) => run.State(this, scored).Number + (run.Amount(period) - Run.TimerSlack);

        /// <summary>Takes the current child's answer, and says whether another is to be tried.</summary>
        private bool GoesOn(Run run, Status answer)
        {
            if (answer == Status.Running) run.WakeAt(NextScoring(run));
            if (answer != Status.Failure) return false;
            run.State(this, isOut + run.Current(this)).Flag = true;
            run.State(this, failed + run.Current(this)).Number = run.Clock;
            return true;
        }

        /// <summary>Enters <c>best</c>, and goes on to the best of the rest for as long as they fail.</summary>
        private Status EnterBest(Run run, int best)
        {
            for (; best != Nowhere; best = Choose(run, Nowhere))
            {
                var answer = run.TickChild(this, best);
                if (!GoesOn(run, answer)) return answer;
            }
            return Status.Failure;
        }

        private double ScoreOf(Run run, int i, bool isCommitted, Scored? told)
        {
            bool hasFailed = run.State(this, isOut + i).Flag;
            var refusal = hasFailed || isCommitted ? null : run.RefusalIn(Children[i], false);
            if (told != null) (told.IsOut, told.RefusedBy) = (hasFailed, refusal);
            if (hasFailed || refusal != null) return 0;
            double weight = options[i].Weight.Now(run);
            run.Node = this;
            double score = options[i].Factors.Apply(run, weight, told);
            if (isCommitted) score *= 1 + run.Amount(commitment);
            if (double.IsNaN(score) || score == 0) score = 0;
            if (told != null) (told.Score, told.Weight) = (score, weight);
            return score;
        }

        /// <summary>
        /// Scores the children and gives the best. <c>running</c> is the one that has the commitment.
        /// </summary>
        private int Choose(Run run, int running)
        {
            var scoring = run.IsTraced ? new Scoring() : null;
            var (best, bestScore) = (Nowhere, 0.0);
            for (int i = 0; i < options.Length; i++)
            {
                double score = ScoreOf(run, i, i == running, scoring?.Next());
                if (score > bestScore || (i == running && score == bestScore && bestScore > 0))
                {
                    (best, bestScore) = (i, score);
                }
            }
            run.State(this, scored).Number = run.Clock;
            scoring?.Trace(run, this, running, best);
            return best;
        }
    }
}
