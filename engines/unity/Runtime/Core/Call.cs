#nullable enable
using System;
using System.Collections.Generic;

namespace Espalier
{
    /// <summary>
    /// The agent that a node's code is called for. It cannot outlive the call: to keep the agent, keep <c>Agent</c>.
    /// Key names mean what they mean in the node's own tree.
    /// </summary>
    public readonly ref struct Call
    {
        private readonly Run run;

        internal Call(Run run) => this.run = run;

        /// <summary>A handle that may be kept.</summary>
        public Agent Agent => run.Agent;
        /// <inheritdoc cref="Agent.Entity"/>
        public Entity Entity => new(run.Record.Entity);
        /// <inheritdoc cref="Agent.Clock"/>
        public double Clock => run.Clock;
        /// <summary>The seconds that this turn covers.</summary>
        public double Dt => run.Dt;
        /// <summary>The node that is being called.</summary>
        public NodeInfo Node => run.Node!;

        /// <summary>This agent's value of a number that the node has declared with <c>Params.Variable</c>.</summary>
        public ref double this[Variable variable]
        {
            get
            {
                int index = variable.Index;
                if (index >= 0 && index < run.Node!.Variables.Length) return ref run.State(run.Node, index).Number;
                throw new ArgumentException("The node has not declared this variable. Take it from Params.Variable.");
            }
        }

        /// <summary>A task or a service has a bound number as it was on entry, and a condition as it is now.</summary>
        public double Get(Number number) => run.Amount(number);
        /// <inheritdoc cref="Agent.Get{T}(Key{T})"/>
        public T Get<T>(Key<T> key) => key.Get(run);
        /// <inheritdoc cref="Agent.Get{T}(ListKey{T}, List{T})"/>
        public List<T> Get<T>(ListKey<T> key, List<T>? into = null) => key.Get(run, into);
        /// <inheritdoc cref="Agent.Set{T}(Key{T}, T)"/>
        public void Set<T>(Key<T> key, T value) => key.Set(run, value);
        /// <inheritdoc cref="Agent.Set{T}(ListKey{T}, IReadOnlyList{T})"/>
        public void Set<T>(ListKey<T> key, IReadOnlyList<T> items) => key.Set(run, items);
        /// <inheritdoc cref="Agent.Has"/>
        public bool Has(Key key) => key.IsHeld(run);
        /// <inheritdoc cref="Agent.IsSet"/>
        public bool IsSet(Key key) => run.IsSet(key.Id);
        /// <inheritdoc cref="Agent.Clear"/>
        public void Clear(Key key) => run.Clear(key.Id);
        /// <inheritdoc cref="Agent.Send"/>
        public void Send(string eventName) => run.Send(eventName);
        /// <summary>Raises <c>World.Signalled</c>.</summary>
        public void Emit(string signal) => run.Emit(signal);
        /// <summary>Tells the debugger, and raises <c>World.Logged</c>.</summary>
        public void Log(string message, LogLevel level = LogLevel.Info) => run.Log(message, level);
        /// <summary>From 0 up to but not including 1, from the agent's seeded generator.</summary>
        public double Random() => run.Random();
        /// <summary>For a task to return: a failure, with a clause that the debugger puts after "because".</summary>
        public Status Fail(string because) => run.Fail(because);
    }

    /// <summary>
    /// A numeric parameter, which a designer may have bound to a key. <c>Call.Get</c> gives its value.
    /// </summary>
    public readonly struct Number
    {
        internal Number(double constant, Binding? binding = null, string? name = null) =>
            (Constant, Binding, Name) = (constant, binding, name);

        internal double Constant { get; }
        internal Binding? Binding { get; }
        internal string? Name { get; }
    }

    /// <summary>A number that a node keeps for each agent, and that saves hold. It is <c>call[variable]</c>.</summary>
    public readonly struct Variable
    {
        private readonly int indexPlusOne;

        internal Variable(int index) => indexPlusOne = index + 1;

        internal int Index => indexPlusOne - 1;
    }
}
