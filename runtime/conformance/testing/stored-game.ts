/** The code of the game whose pack and save are in `fixtures`. */
export function withStoredCode(source) {
  return source
    .action('Work', {
      state: { done: 0 },
      tick: (agent, { state }) => (agent.log(`${++state.done}`), 'running'),
    })
    .condition('Gate', { state: { asked: 0 }, test: (_, { state }) => ++state.asked < 9 })
    .service('Look', {
      state: { looks: 0 },
      run: (agent, { state, elapsed }) => agent.log(`${++state.looks} ${elapsed}`),
    });
}
