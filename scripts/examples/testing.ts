import { expect } from 'vitest';

/** Plays a game from `driveSquad`, and ends it. The squad takes turns, throws spears, gets angry, and goes on from a save. */
export async function expectSquadToPlay(game) {
  try {
    const start = await game.until(({ raiders }) => raiders.some(({ task }) => task === 'Swing'));
    expect(start.raiders.map(({ token }) => token)).toEqual([true, true, false, false, false]);
    await game.ask('save');
    const isSpent = ({ raiders }) => raiders[2].spears === 2;
    const first = await game.until(isSpent);
    expect(first.health).toBeLessThan(100);
    expect(await game.ask('load')).toMatchObject({ time: start.time, health: 100 });
    expect((await game.until(isSpent)).health).toBe(first.health);
    await game.until(({ raiders }) => raiders.some(({ task }) => task === 'Swing'));
    expect((await game.ask('hit')).raiders.map(({ angry }) => angry)).toEqual(Array(5).fill(true));
  } finally {
    game.end();
  }
}
