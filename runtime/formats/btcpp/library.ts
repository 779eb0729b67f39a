/** The library's own nodes, which some tools list too. */
export const LIBRARY =
  /^((Async|Reactive)?(Sequence|Fallback)|Parallel(All)?|IfThenElse|WhileDoElse|Switch\d|TryCatch|Inverter|(Force|Always)(Success|Failure)|Repeat|RetryUntilSuccessful|KeepRunningUntilFailure|Timeout|Delay|Sleep|RunOnce|Precondition|BlackboardCheck\w+|Script(Condition)?|(Set|Unset)Blackboard)$/;
