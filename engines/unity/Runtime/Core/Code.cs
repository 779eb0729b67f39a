#nullable enable
using System;
using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;

namespace Espalier
{
    /// <summary>
    /// The game's code for one node of a tree. The one object serves all agents, so what differs between them is a
    /// <c>Variable</c> or a key. An exception is a fault of that node: a task fails, a condition refuses, and the step
    /// goes on.
    /// </summary>
    public abstract class GameNode
    {
        private protected GameNode() { }

        internal abstract NodeKind Kind { get; }
        internal abstract Node ToNode(Site site);
    }

    /// <summary>A task that is ticked at each of its agent's turns.</summary>
    public abstract class TaskNode : GameNode
    {
        internal sealed override NodeKind Kind => NodeKind.Task;

        /// <summary>Called just ahead of the first tick.</summary>
        public virtual void Enter(Call call) { }
        /// <summary>Does this turn's work.</summary>
        public abstract Status Tick(Call call);
        /// <summary>Called once for each entry, unless a load replaces the world.</summary>
        public virtual void Exit(Call call, Ending ending) { }

        internal sealed override Node ToNode(Site site) => new GameTask(site, this);
    }

    /// <summary>
    /// A task that awaits. Unlike the others it allocates on each entry, and after a load it is started again.
    /// </summary>
    public abstract class AsyncTaskNode : GameNode
    {
        internal sealed override NodeKind Kind => NodeKind.Task;

        /// <summary>
        /// Called on entry. What follows an <c>await</c> runs on the world's thread, in this agent's turn.
        /// The token is cancelled if the task is cut short.
        /// </summary>
        public abstract Task<Status> RunAsync(Job job, CancellationToken cancellationToken);

        internal sealed override Node ToNode(Site site) => new GameAsyncTask(site, this);
    }

    /// <summary>
    /// A condition. It observes the keys that its parameters name, and those given to <c>Params.Observe</c>.
    /// </summary>
    public abstract class ConditionNode : GameNode
    {
        internal sealed override NodeKind Kind => NodeKind.Condition;

        /// <summary>Whether it passes.</summary>
        public abstract bool Test(Call call);

        internal sealed override Node ToNode(Site site) => new GameCondition(site, this);
    }

    /// <summary>A service.</summary>
    public abstract class ServiceNode : GameNode
    {
        internal sealed override NodeKind Kind => NodeKind.Service;

        /// <summary>Called just ahead of the first run.</summary>
        public virtual void Enter(Call call) { }
        /// <summary><c>elapsed</c> is the seconds since it last ran, or 0 on entry.</summary>
        public abstract void Run(Call call, double elapsed);
        /// <summary>Called once for each entry, unless a load replaces the world.</summary>
        public virtual void Exit(Call call, Ending ending) { }

        internal sealed override Node ToNode(Site site) => new GameService(site, this);
    }

    /// <inheritdoc cref="TaskNode.Tick"/>
    public delegate Status TaskTick(Call call);

    /// <inheritdoc cref="ConditionNode.Test"/>
    public delegate bool ConditionTest(Call call);

    /// <inheritdoc cref="ServiceNode.Run"/>
    public delegate void ServiceRun(Call call, double elapsed);

    /// <summary>Says which code plays each of the game's node types.</summary>
    public sealed class Code
    {
        /// <summary>
        /// Lets a pack open although some of its types have no code. Only their trees are then refused.
        /// </summary>
        public bool AllowsMissing { get; set; }

        internal SortedDictionary<string, Func<Params, GameNode>> Makers { get; } = new(StringComparer.Ordinal);

        /// <summary>
        /// Gives a type a class. <c>make</c> is called for each node of that type, as its tree is linked.
        /// </summary>
        public Code Add(string type, Func<Params, GameNode> make)
        {
            if (Makers.ContainsKey(type)) throw new ArgumentException($"\"{type}\" has code already.", nameof(type));
            Makers.Add(type, make ?? throw new ArgumentNullException(nameof(make)));
            return this;
        }

        /// <summary>A task with no parameters or variables.</summary>
        public Code AddTask(string type, TaskTick tick) => Add(type, _ => new PlainTask(tick));

        /// <summary>An <c>AsyncTaskNode</c> with no parameters.</summary>
        public Code AddAsyncTask(string type, Func<Job, CancellationToken, Task<Status>> run) =>
            Add(type, _ => new PlainAsyncTask(run));

        /// <summary>A condition with no parameters or variables, which observes these keys.</summary>
        public Code AddCondition(string type, ConditionTest test, params Key[] observed) =>
            Add(type, given => new PlainCondition(given, test, observed));

        /// <summary>A service with no parameters or variables.</summary>
        public Code AddService(string type, ServiceRun run) => Add(type, _ => new PlainService(run));

        /// <summary>
        /// The text of a <c>*.nodes.json</c> file that describes these types to the editor. It makes one object of
        /// each, and notes what that asks of its <c>Params</c>.
        /// </summary>
        public string ToNodesJson() => NodesFile.Write(Makers);

        private sealed class PlainTask : TaskNode
        {
            private readonly TaskTick tick;
            public PlainTask(TaskTick tick) => this.tick = tick;
            public override Status Tick(Call call) => tick(call);
        }

        private sealed class PlainAsyncTask : AsyncTaskNode
        {
            private readonly Func<Job, CancellationToken, Task<Status>> run;
            public PlainAsyncTask(Func<Job, CancellationToken, Task<Status>> run) => this.run = run;
            public override Task<Status> RunAsync(Job job, CancellationToken cancellationToken) =>
                run(job, cancellationToken);
        }

        private sealed class PlainCondition : ConditionNode
        {
            private readonly ConditionTest test;

            public PlainCondition(Params given, ConditionTest test, Key[] observed)
            {
                this.test = test;
                foreach (var key in observed) given.Observe(key);
            }

            public override bool Test(Call call) => test(call);
        }

        private sealed class PlainService : ServiceNode
        {
            private readonly ServiceRun run;
            public PlainService(ServiceRun run) => this.run = run;
            public override void Run(Call call, double elapsed) => run(call, elapsed);
        }
    }
}
