#nullable enable
using System;
using System.Collections.Generic;

namespace Espalier
{
    /// <summary>
    /// What a pack's nodes may run, besides <c>Fail</c>, which is a plain <c>Node</c>. docs/nodes.md gives each one's
    /// rule.
    /// </summary>
    internal static class Operations
    {
        private const Status Success = Status.Success, Failure = Status.Failure;

        public static readonly Dictionary<string, (NodeKind Kind, Func<Site, Node> Make)> All = new()
        {
            ["Sequence"] = (NodeKind.Composite, _ => new InOrder(Success)),
            ["Selector"] = (NodeKind.Composite, _ => new InOrder(Failure)),
            ["ReactiveSequence"] = (NodeKind.Composite, _ => new FromTheStart(Success)),
            ["Priority"] = (NodeKind.Composite, _ => new FromTheStart(Failure)),
            ["RandomSequence"] = (NodeKind.Composite, site => new InRandomOrder(site, Success)),
            ["RandomSelector"] = (NodeKind.Composite, site => new InRandomOrder(site, Failure)),
            ["Parallel"] = (NodeKind.Composite, site => new Parallel(site)),
            ["SimpleParallel"] = (NodeKind.Composite, site => new SimpleParallel(site)),
            ["Switch"] = (NodeKind.Composite, _ => new Switch()),
            ["StateMachine"] = (NodeKind.Composite, site => new StateMachine(site)),
            ["UtilitySelector"] = (NodeKind.Composite, site => new UtilitySelector(site)),

            ["PassThrough"] = (NodeKind.Decorator, _ => new Rewrite(Success, Failure)),
            ["Inverter"] = (NodeKind.Decorator, _ => new Rewrite(Failure, Success)),
            ["ForceSuccess"] = (NodeKind.Decorator, _ => new Rewrite(Success, Success)),
            ["ForceFailure"] = (NodeKind.Decorator, _ => new Rewrite(Failure, Failure)),
            ["Loop"] = (NodeKind.Decorator, site => new Loop(site)),
            ["UntilSuccess"] = (NodeKind.Decorator, site => new UntilSuccess(site)),
            ["UntilFailure"] = (NodeKind.Decorator, _ => new UntilFailure()),
            ["ForEach"] = (NodeKind.Decorator, site => new ForEach(site)),
            ["Repeater"] = (NodeKind.Decorator, site => new Repeater(site)),
            ["TimeLimit"] = (NodeKind.Decorator, site => new TimeLimit(site)),
            ["Uninterruptible"] = (NodeKind.Decorator, site => new Uninterruptible(site)),

            ["Blackboard"] = (NodeKind.Condition, site => new Comparison(site, hasTwoKeys: false)),
            ["CompareKeys"] = (NodeKind.Condition, site => new Comparison(site, hasTwoKeys: true)),
            ["Condition"] = (NodeKind.Condition, site => new ExpressionHolds(site)),
            ["Cooldown"] = (NodeKind.Condition, site => new Cooldown(site)),
            ["RandomChance"] = (NodeKind.Condition, site => new RandomChance(site)),
            ["Token"] = (NodeKind.Condition, site => new Token(site)),
            ["IsAtLocation"] = (NodeKind.Condition, site => new IsAtLocation(site)),
            ["InCone"] = (NodeKind.Condition, site => new InCone(site)),

            ["Finish"] = (NodeKind.Task, site => new Answer(site.Result())),
            ["Idle"] = (NodeKind.Task, _ => new Answer(Status.Running)),
            ["Check"] = (NodeKind.Task, site => new Check(site, Failure)),
            ["WaitUntil"] = (NodeKind.Task, site => new Check(site, Status.Running)),
            ["Wait"] = (NodeKind.Task, site => new Wait(site)),
            ["RandomWait"] = (NodeKind.Task, site => new RandomWait(site)),
            ["WaitForEvent"] = (NodeKind.Task, site => new WaitForEvent(site)),
            ["SendEvent"] = (NodeKind.Task, site => new SendEvent(site)),
            ["EmitSignal"] = (NodeKind.Task, site => new EmitSignal(site)),
            ["Log"] = (NodeKind.Task, site => new Log(site)),
            ["SetKey"] = (NodeKind.Task, site => new SetKey(site)),
            ["ClearKey"] = (NodeKind.Task, site => new ClearKey(site)),
            ["AddItem"] = (NodeKind.Task, site => new AddItem(site)),
            ["RemoveItem"] = (NodeKind.Task, site => new RemoveItem(site)),
            ["PickBest"] = (NodeKind.Task, site => new PickBest(site)),
            ["DynamicSubtree"] = (NodeKind.Task, site => new DynamicSubtree(site)),

            ["UpdateKey"] = (NodeKind.Service, site => new UpdateKey(site)),
            ["KeepBest"] = (NodeKind.Service, site => new KeepBest(site)),
        };
    }
}
